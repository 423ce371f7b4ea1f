"""What a tap costs with 200 scenes on the shelf, beside the same tap with none.

A tap is a command saved to disk, and then the referee's, the table's and a player's views. Both
campaigns play the bank job with the same seed, taking turns tap by tap so that a busy machine
slows both alike. An edit of a prepared scene is timed too, with 1 scene and with 200.
"""

import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from sixgun.reading.scenes import scene_keys
from sixgun.referee.commands import EditShelved, EndScene, OpenScene, Resolve, SetScene, ShelveScene
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_TABLE

SHELVED = 200
MOST_RATIO = 1.5
TAPS, EDITS = 300, 30
SCENE = dict(scene_keys("bank-job"))


def next_command(desk):
    scene = desk.game.open_scene
    if scene is None:
        return OpenScene(scene=SCENE, seed=desk.history.last)
    return Resolve(pace="beat") if scene.under_way or scene.fight.goes_on(5) else EndScene()


def tap(desk, command, name):
    """Seconds on the clock, which include waiting for the disk, and seconds of CPU."""
    clock, cpu = time.perf_counter(), time.process_time()
    desk.do(command, tap=name)
    for viewer in ((), (THE_TABLE,), (desk.seat("Josie Vane"),)):
        desk.view(*viewer)
    return time.perf_counter() - clock, time.process_time() - cpu


def main(folder):
    times = defaultdict(list)
    with Desk(folder / "bare") as bare, Desk(folder / "full") as full:
        desks = {"bare": bare, "full": full}
        for nth in range(SHELVED):
            full.do(ShelveScene(name=f"Scene {nth}", scene=SCENE))
        for nth in range(TAPS):
            for shelf, desk in desks.items():
                times["tap", shelf].append(tap(desk, next_command(desk), f"tap {nth}"))
        bare.do(ShelveScene(name="Scene 0", scene=SCENE))
        for nth in range(EDITS):
            edit = EditShelved(name="Scene 0", commands=[SetScene(values={"note": f"Take {nth}"})])
            for shelf, desk in desks.items():
                times["edit", shelf].append(tap(desk, edit, f"edit {nth}"))

    print(f"{'median ms':12}{'bare':>8}{'full':>8}{'ratio':>8}")
    ratios = {}
    for work in ("tap", "edit"):
        for nth, kind in enumerate(("clock", "CPU")):
            few, many = (median(each[nth] for each in times[work, shelf]) for shelf in desks)
            ratios[work, kind] = many / few
            print(f"{work:5}{kind:7}{few * 1000:8.2f}{many * 1000:8.2f}{many / few:8.2f}")
    holds = max(ratios["tap", "clock"], ratios["tap", "CPU"]) <= MOST_RATIO
    print(f"A tap at most {MOST_RATIO}x: {'holds' if holds else 'MISSED'}")
    return 0 if holds else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(main(Path(name)))
