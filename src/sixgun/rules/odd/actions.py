"""Attacking and going somewhere, as `odd` has them."""

from collections.abc import Iterator
from functools import partial

from sixgun.rules.common.actions import Action, Attacking, register
from sixgun.rules.common.choices import ATTACK, GO, PASS, Choice, Option
from sixgun.rules.common.events import Did, Event
from sixgun.rules.common.fighter import Weapon
from sixgun.rules.common.places import Spot
from sixgun.rules.common.targets import elsewhere, others
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.house import House

UNARMED = "unarmed"


@register
class MakeAttack(Attacking[OddFight, OddFighter]):
    """The round itself plays whatever `attacks`, since a side's attacks may count as one."""

    name, game = ATTACK, OddFight.game

    def offers(self, fight: OddFight, fighter: OddFighter) -> Iterator[Option]:
        check = partial(would_see, fight, fighter) if fight.places else None
        if targets := others(fight, fighter):
            for slot in fighter.ready_slots():
                yield Option(ATTACK, slot, targets, places=elsewhere(fight, fighter), check=check)


@register
class Go(Action[OddFight, OddFighter]):
    name, game = GO, OddFight.game
    phrase = "go to {place}"
    moves = in_the_calm = True

    def offers(self, fight: OddFight, fighter: OddFighter) -> Iterator[Option]:
        if places := elsewhere(fight, fighter):
            yield Option(GO, places=places)

    def do(self, fight: OddFight, fighter: OddFighter, choice: Choice) -> list[Event]:
        place = fight.places.get(choice.place or "")
        return [go(fight, fighter.id, place.spot)] if place else []


@register
class Punch(Attacking[OddFight, OddFighter]):
    """For someone who has no fists on his sheet."""

    name, game = "punch", OddFight.game

    def offers(self, fight: OddFight, fighter: OddFighter) -> Iterator[Option]:
        able = UNARMED in fight.house.weapons and not any(each.natural for each in fighter.weapons)
        seen = tuple(who for who in others(fight, fighter) if fight.sees(fighter, fight[who]))
        if able and seen:
            yield Option(self.name, targets=seen)

    def weapon(self, house: House, fighter: OddFighter, choice: Choice | Option) -> Weapon:
        return Weapon("fists", **house.weapons[UNARMED], kind=UNARMED)


def go(fight: OddFight, who: str, spot: Spot) -> Event:
    """Going somewhere is free, and comes before the attack."""
    fighter = fight.put(fight[who].moved_to(spot).but(heading=None))
    place = spot.place.name if spot.place else None
    what = f"goes to {place}." if place else "steps into the open."
    return Did(fighter, what, says="goes", place=place)


def would_see(fight: OddFight, fighter: OddFighter, choice: Choice) -> bool:
    """Whether he sees his target, from the place that he goes to first."""
    if choice.place in fight.places:
        fighter = fighter.moved_to(fight.places[choice.place].spot)
    return choice.target is None or fight.sees(fighter, fight[choice.target])


def usual_attack(fight: OddFight, fighter: OddFighter, target: str | None) -> Choice:
    if not (target and (ready := fighter.ready_slots())):
        return Choice(PASS)
    place = None if fight.sees(fighter, fight[target]) else fight[target].place
    return Choice(ATTACK, ready[0], target, place=place)
