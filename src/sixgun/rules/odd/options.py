"""What an `odd` fighter can choose in a round, and what he does left to himself."""

from collections.abc import Iterator
from functools import partial

from sixgun.rules.common.choices import (
    ATTACK,
    GO,
    PASS,
    Choice,
    Option,
    elsewhere,
    others,
    peaceful_options,
)
from sixgun.rules.odd.fighter import OddFight, OddFighter


def options(fight: OddFight, fighter: OddFighter) -> Iterator[Option]:
    places = elsewhere(fight, fighter)
    check = partial(would_see, fight, fighter) if fight.places else None
    if targets := others(fight, fighter):
        for slot in fighter.ready_slots():
            yield Option(ATTACK, slot, targets, places=places, check=check)
    if places:
        yield Option(GO, places=places)
    yield from peaceful_options(fight, fighter)


def would_see(fight: OddFight, fighter: OddFighter, choice: Choice) -> bool:
    """Whether he sees his target, from the place that he goes to first."""
    if choice.place in fight.places:
        fighter = fighter.moved_to(fight.places[choice.place].spot)
    return choice.target is None or fight.sees(fighter, fight[choice.target])


def usual_attack(fight: OddFight, fighter: OddFighter, target: str | None) -> Choice:
    if not (target and fighter.weapons):
        return Choice(PASS)
    place = None if fight.sees(fighter, fight[target]) else fight[target].place
    return Choice(ATTACK, 0, target, place=place)
