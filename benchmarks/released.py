"""The played rules of this checkout and of 0.2.0, each timed in a process of its own.

0.2.0 is installed from this repository's history into a temporary folder. Run as a script, this
plays a scene's fights for each line of input, with whichever Sixgun is first on the path.
"""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent
RELEASE = "42700a4"
BANK_JOB = "sixgun/examples/bank-job.toml"


@contextmanager
def installed():
    """The folder that holds 0.2.0."""
    with TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "install", "-qq", "--no-deps", "--target", folder]
        subprocess.run([*pip, f"git+{ROOT.resolve().as_uri()}@{RELEASE}"], check=True)
        yield Path(folder)


@contextmanager
def played_rules(folder, scene):
    """A function that plays some fights, and gives the CPU seconds that each took."""
    with subprocess.Popen(
        [sys.executable, __file__, str(scene)],
        env=os.environ | {"PYTHONPATH": str(folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as player:

        def seconds_each(fights):
            print(fights, file=player.stdin, flush=True)
            return float(player.stdout.readline())

        yield seconds_each


if __name__ == "__main__":
    import sixgun
    from sixgun.odds.played import UnkeyedDice, play

    scene = sixgun.load_scene(sys.argv[1])
    for fights in map(int, sys.stdin):
        dice, start = UnkeyedDice(1), time.process_time()
        for _ in range(fights):
            play(scene.rules, scene.start, 100, dice)
        print((time.process_time() - start) / fights, flush=True)
