"""Laying hands on someone or something: a weapon, a hostage, a fallen friend or a horse."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from sixgun.rules.common.actions import AnyAction, register
from sixgun.rules.common.choices import Choice, Option
from sixgun.rules.common.events import Did, Event, came_to_nothing
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.sheet import MOST_BACKUPS
from sixgun.rules.common.targets import known_to


class AtHand(AnyAction):
    """An action on someone at hand. In `odd`, and in the calm, he first steps over."""

    in_the_calm = True
    too_late: ClassVar[str]  # what is told if it can no longer be done, with `{}` for the other

    def can(self, fight: AnyFight, fighter: Fighter, other: Fighter) -> bool:
        raise NotImplementedError

    def lay_hands(self, fight: AnyFight, fighter: Fighter, other: Fighter, choice: Choice) -> Event:
        raise NotImplementedError

    def _possible(self, fight: AnyFight, fighter: Fighter, other: Fighter) -> bool:
        there = not other.fled and fight.at_hand(fighter, other)
        return there and self.can(fight, fighter, other)

    def offers(self, fight: AnyFight, fighter: Fighter) -> Iterator[Option]:
        found = [each for each in known_to(fight, fighter) if self._possible(fight, fighter, each)]
        found.sort(key=lambda each: (each.standing, fight.yards(fighter, each)))
        if found:
            yield Option(self.name, targets=tuple(each.id for each in found))

    def do(self, fight: AnyFight, fighter: Fighter, choice: Choice) -> list[Event]:
        other = fight[choice.target or ""]
        if not self._possible(fight, fighter, other):
            return [came_to_nothing(fighter, self.too_late, other)]
        if fight.places:
            fighter = fight.put(fighter.moved_to(fight.spot(other)).but(heading=None))
        return [self.lay_hands(fight, fighter, other, choice)]


@register
class Take(AtHand):
    name = "take"
    phrase = "take a weapon from {target}"
    too_late = "can take nothing from {}."

    def offers(self, fight: AnyFight, fighter: Fighter) -> Iterator[Option]:
        for option in super().offers(fight, fighter):
            had = (fight[who] for who in option.targets)
            items = {f.id: tuple(f.weapons[n].name for n in _loose(f, fighter)) for f in had}
            yield replace(option, items=items)

    def can(self, fight: AnyFight, fighter: Fighter, other: Fighter) -> bool:
        return (
            fighter.has_a_hand
            and len(fighter.backup) < MOST_BACKUPS
            and bool(_loose(other, fighter))
        )

    def lay_hands(self, fight: AnyFight, fighter: Fighter, other: Fighter, choice: Choice) -> Event:
        named = (n for n in _loose(other, fighter) if choice.item in (None, other.weapons[n].name))
        if (slot := next(named, None)) is None:
            return came_to_nothing(fighter, f"is too late for {{}}'s {choice.item}.", other)
        weapon = other.weapons[slot]
        fight.put(other.without_weapon(slot))
        taker = fight.put(fighter.with_weapon(weapon))
        return Did(taker, f"takes {{}}'s {weapon.name}.", other, says="takes", weapon=weapon.name)


def _loose(owner: Fighter, taker: Fighter) -> list[int]:
    """The slots of the weapons that can be had from him, the one in his hand first."""
    slots = [n for n, weapon in enumerate(owner.weapons) if not weapon.natural]
    if not owner.standing:
        return sorted(slots, key=lambda n: n != owner.in_use)
    is_a_friend = owner.side == taker.side and not owner.mount
    return [n for n in slots if n != owner.in_use] if is_a_friend else []


@register
class Grab(AtHand):
    name = "grab"
    too_late = "cannot get hold of {}."

    def can(self, fight: AnyFight, fighter: Fighter, other: Fighter) -> bool:
        free = fighter.has_a_hand and not (fighter.captive or fight.leader_of(fighter))
        return free and can_be_held(other) and not (other.captive or fight.leader_of(other))

    def lay_hands(self, fight: AnyFight, fighter: Fighter, other: Fighter, choice: Choice) -> Event:
        fight.seat(other, None)
        holder = fight.put(fighter.with_captive(other.id))
        if other.status == Status.DOWN:
            return Did(holder, "takes hold of {}, to drag along.", other, says="drags")
        return Did(holder, "grabs {} as a shield.", other, says="grabs")


def can_be_held(other: Fighter) -> bool:
    """A bystander, or someone who is down or has surrendered."""
    return other.exposed and not (other.in_fight or other.mount)


@register
class Mount(AtHand):
    name = "mount"
    too_late = "cannot get onto {}."

    def can(self, fight: AnyFight, fighter: Fighter, other: Fighter) -> bool:
        afoot = not (fighter.rides or fighter.mount or fight.leader_of(fighter))
        return afoot and can_be_ridden(other) and not fight.leader_of(other)

    def lay_hands(self, fight: AnyFight, fighter: Fighter, other: Fighter, choice: Choice) -> Event:
        return Did(fight.seat(fighter, other.id), "swings up onto {}.", other, says="mounts")


def can_be_ridden(horse: Fighter) -> bool:
    return horse.mount and horse.standing and horse.bystander and horse.arrives is None


@register
class LetGo(AnyAction):
    name = "let go"
    free = in_the_calm = True

    def offers(self, fight: AnyFight, fighter: Fighter) -> Iterator[Option]:
        if fighter.captive:
            yield Option(self.name)

    def do(self, fight: AnyFight, fighter: Fighter, choice: Choice) -> list[Event]:
        fight.put(fighter.with_captive(None))
        held = fight.fighters.get(fighter.captive or "")
        return [Did(fighter, "lets go of {}.", held, says="lets_go")] if held else []


@register
class GetDown(AnyAction):
    name = "get down"
    free = in_the_calm = True

    def offers(self, fight: AnyFight, fighter: Fighter) -> Iterator[Option]:
        if fighter.rides:
            yield Option(self.name)

    def do(self, fight: AnyFight, fighter: Fighter, choice: Choice) -> list[Event]:
        fight.seat(fighter, None)
        horse = fight.fighters.get(fighter.rides or "")
        return [Did(fighter, "gets down from {}.", horse, says="gets_down")] if horse else []
