"""Fleeing: at once, or under fire to the nearest exit where the scene has one."""

from collections.abc import Iterable
from itertools import count

from sixgun.core.text import fold
from sixgun.rules.common import places
from sixgun.rules.common.actions import AnyAction, register
from sixgun.rules.common.choices import FLEE, Choice
from sixgun.rules.common.events import Did, Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.place_changes import advanced, set_place
from sixgun.rules.common.places import Place, Spot, towards
from sixgun.rules.common.sheet import MOST_YARDS

FAR_OFF = 60  # yards to the exit that a pursuit adds: three rounds at the usual move
FACING = 10  # yards to the enemy, where nothing says


@register
class Flee(AnyAction):
    name = FLEE
    has_stance = moves = gives_up = True

    def do(self, fight: AnyFight, fighter: Fighter, choice: Choice) -> list[Event]:
        way_out = nearest_exit(fight, fighter)
        if way_out is None:
            return [Did(_gone(fight, fighter), "flees.", says="flees")]
        if fight.spot(fighter).place is way_out:
            fight.put(fighter.but(fleeing=True))
            return []
        yards = fighter.run(places.yards(fight.spot(fighter), way_out.spot))
        runner = fight.put(advanced(fight, fighter, way_out, yards).but(fleeing=True))
        return [Did(runner, f"runs for {way_out.name}.", says="runs_for", place=way_out.name)]

    def repeats(self, fighter: Fighter, choice: Choice) -> bool:
        return fighter.fleeing

    def waits_for_leave(self, fighter: Fighter) -> bool:
        return fighter.player and not fighter.fleeing


def nearest_exit(fight: AnyFight, fighter: Fighter) -> Place | None:
    """A player character knows of no hidden way out."""
    known = (p for p in fight.places.values() if p.exit and not (p.hidden and fighter.player))
    return min(known, key=lambda p: places.yards(fight.spot(fighter), p.spot), default=None)


def get_away(fight: AnyFight, runners: Iterable[str]) -> list[Event]:
    """Those who were fleeing, and stand at an exit, have fled."""
    return [
        Did(_gone(fight, each), "gets away.", says="gets_away", place=each.place)
        for each in map(fight.fighters.__getitem__, runners)
        if each.fleeing and each.standing and (place := fight.spot(each).place) and place.exit
    ]


def _gone(fight: AnyFight, fighter: Fighter) -> Fighter:
    gone: Fighter = fight.put(fighter.but(status=Status.YIELDED, fled=True, fleeing=False))
    return gone


def pursue(fight: AnyFight, runner: Fighter) -> None:
    """Add an exit far off, straight away from the nearest enemy."""
    if not fight.places:
        _lay_out(fight, runner)
    runner = fight[runner.id]
    here = fight.spot(runner)
    enemy = next((fight[e] for e in fight.nearest(runner, fight.enemies(runner.side))), runner)
    at = [
        max(-MOST_YARDS, min(MOST_YARDS, round(n)))
        for n in towards(here, fight.spot(enemy), -FAR_OFF)
    ]
    names = (f"Open country {n}" if n > 1 else "Open country" for n in count(1))
    name = next(each for each in names if fold(each) not in map(fold, fight.places))
    set_place(fight, {"name": name, "at": at, "exit": True})


def _lay_out(fight: AnyFight, runner: Fighter) -> None:
    """A chase needs ground. Her side is at one place, and the others as far off as they were."""
    others = (each for each in fight.fighters.values() if each.side != runner.side)
    apart = {each.id: fight.yards(runner, each) if fight.measures else FACING for each in others}
    set_place(fight, {"name": "The fight"})
    for who, yards in apart.items():
        fight.put(fight[who].moved_to(Spot(None, (yards, 0))))
