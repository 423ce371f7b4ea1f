"""How much quicker Sixgun's odds are than the same odds programmed by hand or in a dice library.

Each figure is CPU time in a new process, so that no cache is warm. Imports and reading the scene
are not timed. The two are run by turns, the quickest of each is kept, and their answers must agree.

    python benchmarks/odds_speed.py [duel table standoff odd arizona]
"""

import json
import os
import subprocess
import sys
import time
from functools import partial
from typing import NamedTuple

import odds_models as models

import sixgun
from sixgun.odds import estimator  # noqa: F401 - `chances` would import it while being timed
from sixgun.odds.duel import duel_table
from sixgun.odds.standoff import known_aims, shot_chances

REPEATS = 3
SCORES = range(3, 19)
RING = (10, 14, 12, 16, 9, 13, 15, 11)
ODD_FIGHTS, ARIZONA_FIGHTS = 500_000, 200_000

# hp, STR, Armour, damage die
ODD_SIDES = (
    ((6, 11, 0, 6), (3, 10, 0, 8), (5, 13, 1, 6), (4, 9, 0, 6)),
    ((4, 12, 0, 6), (4, 12, 1, 8), (2, 8, 0, 6), (6, 14, 0, 6)),
)
# side, hp, AC, DEX, weapon
GUNMEN = (
    (0, 12, 9, 13, "revolver"),
    (0, 10, 8, 10, "long barrel revolver"),
    (0, 7, 9, 10, "revolver"),
    (0, 6, 9, 16, "derringer"),
    (1, 11, 9, 14, "revolver"),
    (1, 8, 7, 10, "cap and ball revolver"),
    (1, 9, 9, 13, "revolver"),
    (1, 7, 9, 8, "derringer"),
)
# speed, to hit at 10 yards, damage die, holds, reloads
GUNS = {
    "revolver": (1, 1, 6, 6, 3),
    "long barrel revolver": (0, 2, 6, 6, 3),
    "cap and ball revolver": (0, 1, 6, 6, 1),
    "derringer": (1, 0, 4, 2, 2),
}


def scene_of(rules, fighters, **keys):
    named = [{"name": str(nth), **fighter} for nth, fighter in enumerate(fighters)]
    return sixgun.load_scene({"rules": rules, "fighter": named, **keys})


# Each of these prepares some work, and gives a function that does it.


def our_duel():
    scene = scene_of("odd", [{"dex": 18}, {"dex": 18}], opening="duel")

    def work():
        duel = sixgun.chances(scene).duel
        return [duel.wins["0"].p, duel.both.p, duel.fumble.p, duel.damage["0"][24]]

    return work


def their_duel(pools):
    def work():
        wins, level = models.duels([18], pools)[18, 18]
        return [wins.sum(), level[1:].sum(), level[0], wins[24]]

    return work


def our_table():
    house = scene_of("odd", [{}, {}]).start.house
    return lambda: duel_table(SCORES, house).wins.ravel().tolist()


def their_table(pools):
    return lambda: [wins.sum() for wins, _ in models.duels(SCORES, pools).values()]


def our_standoff():
    ring = [{"dex": dex, "target": str((nth + 1) % 8)} for nth, dex in enumerate(RING)]
    fight = scene_of("odd", ring, opening="standoff").start
    return lambda: list(shot_chances(fight, known_aims(fight)).values())


def their_standoff():
    return lambda: models.standoff(RING, [(nth + 1) % 8 for nth in range(8)])


def odd_scene():
    fighters = [
        {"side": f"side {side}", "hp": hp, "str": strength, "armour": armour}
        | {"weapon": {"damage": f"d{die}"}}
        for side, members in enumerate(ODD_SIDES)
        for hp, strength, armour, die in members
    ]
    return scene_of("odd", fighters)


def arizona_scene():
    fighters = [
        {"side": f"side {side}", "hp": hp, "ac": ac, "dex": dex, "weapon": weapon}
        for side, hp, ac, dex, weapon in GUNMEN
    ]
    return scene_of("arizona", fighters)


def our_fights(make_scene, fights):
    scene = make_scene()
    return lambda: [sixgun.chances(scene, trials=fights).sides["side 0"].p]


def their_odd():
    return lambda: [models.odd_fights(ODD_SIDES, ODD_FIGHTS)]


def their_arizona():
    sheets = []
    for side, hp, ac, dex, weapon in GUNMEN:
        modifier, (speed, to_hit, *rest) = (dex >= 13) - (dex <= 8), GUNS[weapon]
        sheets.append((side, hp, ac, speed + modifier, to_hit + modifier, *rest))
    return lambda: [models.arizona_fights(sheets, ARIZONA_FIGHTS)]


class Race(NamedTuple):
    least_ratio: int
    tolerance: float
    runners: dict


def libraries(model):
    pools = {"icepool": models.icepool_pools, "dyce": models.dyce_pools}
    return {name: partial(model, each) for name, each in pools.items()}


RACES = {
    "duel": Race(50, 1e-9, {"sixgun": our_duel, **libraries(their_duel)}),
    "table": Race(100, 1e-9, {"sixgun": our_table, **libraries(their_table)}),
    "standoff": Race(200, 1e-9, {"sixgun": our_standoff, "icepool": their_standoff}),
    "odd": Race(
        18, 0.004, {"sixgun": partial(our_fights, odd_scene, ODD_FIGHTS), "loop": their_odd}
    ),
    "arizona": Race(
        12,
        0.0065,
        {"sixgun": partial(our_fights, arizona_scene, ARIZONA_FIGHTS), "loop": their_arizona},
    ),
}


def time_here(race, runner):
    work = RACES[race].runners[runner]()
    start = time.process_time()
    answer = work()
    print(json.dumps([time.process_time() - start, answer]))


def time_afresh(race, runner):
    # Idle BLAS threads spin for a while after NumPy is imported, and would count as CPU time.
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, __file__, "--here", race, runner]
    return json.loads(subprocess.check_output(command, env=one_thread))


def run_race(name):
    race = RACES[name]
    runs = [{each: time_afresh(name, each) for each in race.runners} for _ in range(REPEATS)]
    best = {each: min(run[each][0] for run in runs) for each in race.runners}
    gap = max(
        abs(ours - theirs)
        for run in runs
        for _, answer in run.values()
        for ours, theirs in zip(run["sixgun"][1], answer, strict=True)
    )
    ratio = min(taken for each, taken in best.items() if each != "sixgun") / best["sixgun"]
    holds = ratio >= race.least_ratio and gap <= race.tolerance
    times = ", ".join(f"{each} {1000 * taken:,.1f} ms" for each, taken in best.items())
    verdict = f"at least {race.least_ratio}x: {'holds' if holds else 'MISSED'}"
    print(f"{name:9}{ratio:7,.1f}x ({verdict})  {times}; answers within {gap:.1g}", flush=True)
    return holds


def main(arguments):
    if arguments[:1] == ["--here"]:
        return time_here(*arguments[1:])
    verdicts = [run_race(name) for name in arguments or RACES]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
