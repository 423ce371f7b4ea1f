"""How long `sixgun run` takes on a small scene, beside a Python that does nothing.

Runs are interleaved and the quickest of each is kept, so that a busy machine slows both alike.
"""

import subprocess
import sys
import time
from pathlib import Path

MOST_ON_AN_EXAMPLE, MOST_ON_A_FILE = 15, 20
REPEATS = 20

BARE = ("-c", "pass")
RUN = ("-m", "sixgun", "run")
TARGETS = {
    (*RUN, "standoff", "--seed", "1"): MOST_ON_AN_EXAMPLE,
    (*RUN, "ok-corral", "--seed", "1"): MOST_ON_AN_EXAMPLE,
    (*RUN, "ok-corral", "--seed", "1", "--json"): MOST_ON_AN_EXAMPLE,
    # A file of the user's own also loads the library that tells its encoding.
    (*RUN, str(Path(__file__).parents[1] / "tests/cases/duel-tie.toml")): MOST_ON_A_FILE,
}


def seconds(arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main():
    best = dict.fromkeys([BARE, *TARGETS], float("inf"))
    for _ in range(REPEATS):
        for arguments in best:
            best[arguments] = min(best[arguments], seconds(arguments))
    for arguments, taken in best.items():
        command = " ".join(arguments)[-42:]
        print(f"python {command:42} {taken * 1000:6.1f} ms {taken / best[BARE]:5.1f}x")
    holds = all(best[run] <= most * best[BARE] for run, most in TARGETS.items())
    targets = f"At most {MOST_ON_AN_EXAMPLE}x on an example, and {MOST_ON_A_FILE}x on a file"
    print(f"{targets}: {'holds' if holds else 'MISSED'}")
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
