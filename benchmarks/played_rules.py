"""The played rules with no story, beside 0.2.0's, on the bank job as 0.2.0 has it."""

import sys
from statistics import median

from released import BANK_JOB, ROOT, installed, played_rules

LEAST_RATIO = 2
FIGHTS, REPEATS = 60, 11

if __name__ == "__main__":
    with (
        installed() as release,
        played_rules(release, release / BANK_JOB) as then,
        played_rules(ROOT / "src", release / BANK_JOB) as now,
    ):
        times = [(then(FIGHTS), now(FIGHTS)) for _ in range(REPEATS)]
    ratio = median(before / after for before, after in times)
    before, after = map(median, zip(*times, strict=True))
    print(f"{1 / after:.0f} fights a second, and in 0.2.0 {1 / before:.0f}: {ratio:.2f}x")
    print("Holds" if ratio >= LEAST_RATIO else "MISSED")
    sys.exit(0 if ratio >= LEAST_RATIO else 1)
