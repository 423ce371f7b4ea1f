"""Ten times the trials should take about ten times as long, and no more memory.

Each run is a new process, timed in CPU seconds. Memory is the whole process's peak, which this
script can read on Linux and macOS only.
"""

import json
import os
import resource
import subprocess
import sys
import time
import timeit

from odds_speed import arizona_scene, odd_scene, scene_of

import sixgun
from sixgun.odds.standoff import known_aims, shot_chances

MOST_TIME_RATIO, MOST_MEMORY_RATIO, MOST_MEGABYTES = 12, 1.1, 300


def crowd():
    return scene_of("arizona", [{"side": f"side {n % 2}", "hp": 4 + n % 5} for n in range(200)])


WORK = {
    "odd 4 v 4": (odd_scene, 500_000),
    "arizona 4 v 4": (arizona_scene, 200_000),
    "arizona 100 v 100": (crowd, 4_500),
}


def measure_here(name, trials):
    scene, start = WORK[name][0](), time.process_time()
    sixgun.chances(scene, trials=int(trials), seed=1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 2 ** (20 if sys.platform == "darwin" else 10)
    print(json.dumps([time.process_time() - start, megabytes]))


def measure_afresh(name, trials):
    command = [sys.executable, __file__, name, str(trials)]
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, env=one_thread))


def ring_seconds(people):
    ring = [{"dex": 8 + n % 11, "target": str((n + 1) % people)} for n in range(people)]
    fight = scene_of("odd", ring, opening="standoff").start
    times = timeit.repeat(
        lambda: shot_chances(fight, known_aims(fight)), timer=time.process_time, number=20
    )
    return min(times) / 20


def main():
    holds = True
    for name, (_, trials) in WORK.items():
        (short, small), (long, large) = (measure_afresh(name, n) for n in (trials, 10 * trials))
        print(
            f"{name:18} {trials:,} fights {short:.2f} s, {small:.0f} MB; "
            f"ten times as many {long:.2f} s ({long / short:.1f}x), {large:.0f} MB"
        )
        holds &= long <= MOST_TIME_RATIO * short
        holds &= large <= min(MOST_MEGABYTES, MOST_MEMORY_RATIO * small)
    few, many = ring_seconds(20), ring_seconds(200)
    print(
        f"standoff ring of 20 {1000 * few:.2f} ms; of 200 {1000 * many:.2f} ms ({many / few:.1f}x)"
    )
    holds &= many <= MOST_TIME_RATIO * few
    print("Holds" if holds else "MISSED")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(measure_here(*sys.argv[1:]) if sys.argv[1:] else main())
