"""What a step costs in a campaign of 10,000 steps, beside the same step in a new campaign.

A step is a command saved to disk, and then the referee's and the table's views. Both campaigns
play the same scene with the same seed, taking turns step by step so that a busy machine slows
both alike. Undo and opening the file are timed too, for the record.
"""

import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from sixgun.reading.scenes import scene_keys
from sixgun.referee.commands import EndScene, OpenScene, Resolve
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_TABLE

LONG = 10_000
MOST_RATIO = 1.5
SCENES = 12
SCENE = scene_keys("ok-corral")


def next_command(desk, seed):
    scene = desk.game.open_scene
    if scene is None:
        return OpenScene(scene=SCENE, seed=seed)
    return Resolve(pace="beat") if scene.under_way or scene.fight.goes_on() else EndScene()


def lengthen(path):
    with Desk(path) as desk:
        while desk.history.last < LONG or desk.game.open_scene:
            desk.do(next_command(desk, desk.history.last))


def timed(work, *arguments):
    """Seconds on the clock, which include waiting for the disk, and seconds of CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    work(*arguments)
    return time.perf_counter() - clock, time.process_time() - cpu


def step(desk, seed):
    desk.do(next_command(desk, seed))
    desk.view()
    desk.view(THE_TABLE)


def undo(desk):
    desk.undo()
    desk.view()


def main(folder):
    lengthen(folder / "long")
    times = defaultdict(list)
    for seed in range(SCENES):
        paths = {"new": folder / f"new {seed}", "long": folder / "long"}
        with Desk(paths["new"]) as new, Desk(paths["long"]) as long:
            desks = {"new": new, "long": long}
            while not new.history.last or new.game.open_scene:
                for age, desk in desks.items():
                    times["step", age].append(timed(step, desk, seed))
            for age, desk in desks.items():
                times["undo", age].append(timed(undo, desk))
                step(desk, seed)
                times["open", age].append(timed(lambda path: Desk(path).close(), paths[age]))

    print(f"{'median ms':12}{'new':>8}{'long':>8}{'ratio':>8}")
    ratios = {}
    for work in ("step", "undo", "open"):
        for nth, kind in enumerate(("clock", "CPU")):
            new, long = (median(each[nth] for each in times[work, age]) for age in ("new", "long"))
            ratios[work, kind] = long / new
            print(f"{work:5}{kind:7}{new * 1000:8.2f}{long * 1000:8.2f}{long / new:8.2f}")
    size = (folder / "long").stat().st_size / 1e6
    print(f"{len(times['step', 'new'])} steps of each. The long campaign is {size:.0f} MB.")
    holds = max(ratios["step", "clock"], ratios["step", "CPU"]) <= MOST_RATIO
    print(f"A step at most {MOST_RATIO}x: {'holds' if holds else 'MISSED'}")
    return 0 if holds else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(main(Path(name)))
