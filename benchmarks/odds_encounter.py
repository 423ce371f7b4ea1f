"""The odds of a real encounter: their speed beside 0.2.0's played rules, and their memory.

Times are CPU seconds. Memory is the whole process's peak, which this script can read on Linux and
macOS only.
"""

import resource
import sys
import time
from itertools import product

from released import BANK_JOB, installed, played_rules

import sixgun
from sixgun.odds import estimator
from sixgun.odds.fairer import AIMS, Balancer
from sixgun.odds.played import UnkeyedDice, play
from sixgun.odds.tally import Tally

LEAST_RATIO, MOST_MEGABYTES, MOST_SECONDS = 100, 300, 5
PLAYED_FIGHTS, REPEATS = 150, 3


def least_time(work):
    """The quickest of a few runs, and what the work gave."""
    times = []
    for _ in range(REPEATS):
        start, result = time.process_time(), work()
        times.append(time.process_time() - start)
    return min(times), result


def played(scene, fights, rounds):
    tally, dice = Tally(), UnkeyedDice(1)
    for _ in range(fights):
        tally.add(play(scene.rules, scene.start, rounds, dice))
    return tally


def bank_job(release, label, source):
    scene, slow, fast = sixgun.load_scene(source), [], []
    with played_rules(release, release / BANK_JOB) as seconds_each:
        for _ in range(REPEATS):
            slow.append(seconds_each(PLAYED_FIGHTS))
            start, chances = time.process_time(), sixgun.chances(scene, seed=1)
            fast.append(time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 2 ** (20 if sys.platform == "darwin" else 10)
    ratio = min(slow) / (min(fast) / chances.trials)
    print(
        f"{label}: {ratio:.0f}x; {chances.trials:,} simulated in {min(fast):.2f} s and "
        f"{megabytes:.0f} MB; 0.2.0 plays one in {1000 * min(slow):.1f} ms"
    )
    return ratio >= LEAST_RATIO and megabytes < MOST_MEGABYTES and "fell back" not in chances.method


def fairer():
    scene = sixgun.load_scene("bank-job")
    seconds = [least_time(lambda a=aim: list(Balancer(scene, a).offers()))[0] for aim in AIMS]
    print(f"make it fairer: {min(seconds):.1f} to {max(seconds):.1f} s")
    return max(seconds) <= MOST_SECONDS


def town(rules, people):
    """Fifty places along two streets. Every third has cover, and every fifth is indoors."""
    places = [
        {"name": f"Place {n}", "at": [6 * (n // 2), 14 * (n % 2)], "cover": 2 * (n % 3 == 0)}
        | ({"sees": [f"Place {n + 1}"]} if n % 5 == 0 else {})
        for n in range(50)
    ]
    fighters = [
        {"name": str(n), "side": f"side {n % 2}", "place": f"Place {n * 7 % 50}"}
        for n in range(people)
    ]
    return sixgun.load_scene({"rules": rules, "place": places, "fighter": fighters})


def crowd(rules, people):
    """The first round, in which everyone stands. A simulation is timed over a million turns."""
    scene = town(rules, people)
    fast, _ = least_time(lambda: sixgun.chances(scene, 1, 10**6 // people, seed=1))
    slow, tally = least_time(lambda: played(scene, 2000 // people, rounds=1))
    slow *= 10**6 / tally.turns
    print(f"{rules}, {people} among 50 places: {fast:.2f} µs a turn, {slow / fast:.0f}x")


if __name__ == "__main__":
    with installed() as release:
        scenes = {"0.2.0's bank job": release / BANK_JOB, "with sense and morale": "bank-job"}
        holds = all([*(bank_job(release, *each) for each in scenes.items()), fairer()])
    for rules, people in product(estimator.GAMES, (20, 200)):
        crowd(rules, people)
    print("Holds" if holds else "MISSED")
    sys.exit(0 if holds else 1)
