"""Whom and where a fighter can name."""

from collections.abc import Iterator

from sixgun.rules.common.choices import Choice
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter


def known_to(fight: AnyFight, fighter: Fighter) -> Iterator[Fighter]:
    """Everyone else who is on the scene and not hidden."""
    return (each for each in fight.fighters.values() if each.id != fighter.id and not each.unseen)


def others(fight: AnyFight, fighter: Fighter) -> tuple[str, ...]:
    """Whom he could name as a target, the likeliest first: enemies, onlookers, and friends."""
    found = [each for each in known_to(fight, fighter) if each.standing]
    found = list(filter(fight.takes_part, found)) if fight.facing else found
    found.sort(key=lambda each: (each.side == fighter.side, not each.counts))
    return tuple(each.id for each in found)


def elsewhere(fight: AnyFight, fighter: Fighter) -> tuple[str, ...]:
    """The places that he could go to."""
    here = fight.spot(fighter).place
    return tuple(name for name, place in fight.places.items() if place is not here)


def targets_of(fighter: Fighter, choice: Choice) -> tuple[str, ...]:
    """Whom an attack goes to. The referee's word comes before his own."""
    return fighter.aimed_at or ((choice.target,) if choice.target else ())
