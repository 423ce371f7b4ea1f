"""Guns coming out, and going quiet again, at any time in a scene."""

from collections.abc import Sequence

from sixgun.core.errors import SixgunError
from sixgun.core.text import listed
from sixgun.rules.common.duel import duelists
from sixgun.rules.common.events import Announced, Did, Event
from sixgun.rules.common.fight import DUEL, ORDINARY, AnyFight
from sixgun.rules.common.fighter import Fighter


def cease_fire(fight: AnyFight) -> list[Event]:
    fight.start_afresh()
    fight.calm = True
    for each in list(fight.fighters.values()):
        fight.put(each.but(watching=None, fleeing=False, heading=None, acts=False, surprised=False))
    return [Announced("The guns fall silent")]


def call_opening(
    fight: AnyFight, opening: str, named: Sequence[Fighter], surprised: Sequence[Fighter]
) -> list[Event]:
    """Have a fight, a standoff or a duel come next: among those named, or else among all."""
    if absent := [each.name for each in named if not fight.stands(each.id)]:
        raise SixgunError(
            f"Only those who are there and standing can draw, and not {listed(absent)}."
        )
    if out := [each.name for each in surprised if not each.standing]:
        raise SixgunError(f"Only those who are standing can be surprised, and not {listed(out)}.")
    begun = fight.round > 0 or any(each.shots for each in fight.fighters.values())
    fighting = begun and fight.fight_on and not fight.calm
    # To bring more people into the fight after a standoff leaves its advantage as it was won.
    if not fight.stage == opening == ORDINARY or fight.duel_winners is not None:
        fight.start_afresh()
    fight.stage, fight.calm, fight.openings = opening, False, fight.openings + 1
    fight.fight_on = fighting or opening != DUEL
    for each in named:
        stays_out = each.bystander and (each.mount or opening != ORDINARY)
        fight.put(each.but(waits=False, bystander=stays_out))
    if opening != ORDINARY:
        _face_off(fight, tuple(each.id for each in named))
    caught = [fight.put(fight[each.id].but(surprised=True)) for each in surprised]
    told: list[Event] = [Announced("Guns come out")] if opening == ORDINARY else []
    return told + [Did(each, "is taken by surprise.", says="surprised") for each in caught]


def _face_off(fight: AnyFight, named: tuple[str, ...]) -> None:
    fight.facing = named
    if fight.stage == DUEL:
        fight.duelists = named or duelists(fight)
        if len(fight.duelists) != 2 or not all(map(fight.stands, fight.duelists)):
            raise SixgunError("A duel takes two who are standing. Name just those two.")
    elif len(fight.taking_part()) < 2:
        raise SixgunError("A standoff takes two or more. Name those who are in it.")
    # Whoever draws is no longer holding a shot for someone else.
    for who in fight.duelists if fight.stage == DUEL else [f.id for f in fight.taking_part()]:
        fight.put(fight[who].but(watching=None))
