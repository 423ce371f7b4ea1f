"""How long `sixgun run` takes on a small scene, beside a Python that does nothing.

Runs are interleaved and the quickest of each is kept, so that a busy machine slows both alike.
"""

import subprocess
import sys
import time
from pathlib import Path

MOST_RATIO = 15
REPEATS = 20

BARE = ("-c", "pass")
RUNS = [
    ("-m", "sixgun", "run", "standoff", "--seed", "1"),
    ("-m", "sixgun", "run", "ok-corral", "--seed", "1"),
    ("-m", "sixgun", "run", "ok-corral", "--seed", "1", "--json"),
    # A file of the user's own also loads the library that tells its encoding.
    ("-m", "sixgun", "run", str(Path(__file__).parents[1] / "tests/cases/duel-tie.toml")),
]


def seconds(arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main():
    best = dict.fromkeys([BARE, *RUNS], float("inf"))
    for _ in range(REPEATS):
        for arguments in best:
            best[arguments] = min(best[arguments], seconds(arguments))
    for arguments, taken in best.items():
        command = " ".join(arguments)[-42:]
        print(f"python {command:42} {taken * 1000:6.1f} ms {taken / best[BARE]:5.1f}x")
    holds = max(best.values()) <= MOST_RATIO * best[BARE]
    print(f"At most {MOST_RATIO}x: {'holds' if holds else 'MISSED'}")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
