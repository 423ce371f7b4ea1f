"""The odds of a real encounter: their speed beside the played rules, and their memory.

Times are CPU seconds. Memory is the whole process's peak, which this script can read on Linux and
macOS only.
"""

import resource
import sys
import time
from itertools import product

import sixgun
from sixgun.odds import estimator
from sixgun.odds.played import UnkeyedDice, play
from sixgun.odds.tally import WINS, Tally

LEAST_RATIO, MOST_MEGABYTES = 30, 300
PLAYED_FIGHTS, REPEATS = 300, 3


def least_time(work):
    """The quickest of a few runs, and what the work gave."""
    times = []
    for _ in range(REPEATS):
        start, result = time.process_time(), work()
        times.append(time.process_time() - start)
    return min(times), result


def played(scene, fights=PLAYED_FIGHTS, rounds=100):
    tally, dice = Tally(), UnkeyedDice(1)
    for _ in range(fights):
        tally.add(play(scene.rules, scene.start, rounds, dice))
    return tally


def bank_job():
    scene = sixgun.load_scene("bank-job")
    fast, chances = least_time(lambda: sixgun.chances(scene, seed=1))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 2 ** (20 if sys.platform == "darwin" else 10)
    slow, tally = least_time(lambda: played(scene))
    ratio = (slow / tally.fights) / (fast / chances.trials)
    side, chance = next(iter(chances.sides.items()))
    share = sixgun.Chance.counted(tally.counts[WINS, side], tally.fights)
    print(
        f"bank job: {ratio:.0f}x; {chances.trials:,} simulated in {fast:.2f} s and "
        f"{megabytes:.0f} MB, {tally.fights} played in {slow:.2f} s; "
        f"{side} wins {chance.p:.1%} and {share.p:.1%}"
    )
    agree = abs(chance.p - share.p) < 2 * share.margin
    return ratio >= LEAST_RATIO and megabytes < MOST_MEGABYTES and agree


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
    holds = bank_job()
    for rules, people in product(estimator.GAMES, (20, 200)):
        crowd(rules, people)
    print("Holds" if holds else "MISSED")
    sys.exit(0 if holds else 1)
