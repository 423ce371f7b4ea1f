"""The `sensible` tactics: whom a man takes on, with what, and from where.

He goes by what he can see, and never by anyone's hp or choice. Each game says what a weapon
promises. The judgements are plain functions of a few facts, so the odds can make tables of them.
"""

from collections.abc import Callable, Sequence
from enum import IntEnum
from math import ceil
from typing import Any, NamedTuple
from zlib import crc32

from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Weapon
from sixgun.rules.common.places import ARMS_REACH, enclosed

LONG_FIGHT = 10  # from this round on, he sees to it that the fight ends
COVER_WORTH = 0.15  # what each point of cover adds to a place's appeal
RUNAWAY = 0.25  # what a shot at a man who is fleeing is worth, beside one at a man who fights
FAR_OFF = 4  # a place that is more moves away than this is no worse for it


class Prospect(NamedTuple):
    """What one of his weapons promises against a man."""

    harm: int = 0  # to be expected of one attack, in hundredths of a point
    slot: int = 0
    loaded: bool = True
    stance: str | None = None
    wasteful: bool = False  # it is at the very end of its range

    @property
    def rank(self) -> float:
        """Any loaded weapon that serves comes before an empty one."""
        return self.harm if self.loaded else self.harm / (self.harm + 1)


class Wits(NamedTuple):
    """What each game adds."""

    prospect: Callable[[Any, int, Any, float, int], Prospect]  # man, slot, house, yards, cover
    stride: Callable[[Any], float]
    move_cost: float  # what each move on the way takes off a place's appeal
    gang_up: bool = False  # among equal shots, a side picks the same man, and not each the nearest

    def best(self, man: Fighter, house: object, yards: float, cover: int, blast: bool) -> Prospect:
        """Of all his weapons; without `blast`, dynamite aside."""
        slots = (n for n, weapon in enumerate(man.weapons) if blast or not weapon.thrown)
        prospects = (self.prospect(man, slot, house, yards, cover) for slot in slots)
        return max(prospects, key=lambda each: each.rank, default=Prospect())


class Need(IntEnum):
    """What he would move for."""

    NOTHING, COVER, RANGE, A_SHOT = range(4)


class Deed(IntEnum):
    """To attack is to reload, if the weapon is empty."""

    WAIT, ATTACK, GO, CLOSE_IN, FLEE = range(5)


class Intent(NamedTuple):
    deed: Deed
    target: str | None = None
    weapon: Prospect = Prospect()
    place: str | None = None


def need(shot: Prospect, can_move: bool, settled: bool) -> Need:
    """He is settled in cover, indoors, or with his enemy beside him."""
    if not can_move or (settled and shot.harm):
        return Need.NOTHING
    return Need.A_SHOT if not shot.harm else Need.RANGE if shot.wasteful else Need.COVER


def appeal(need: Need, shot: Prospect, cover: int, moves: int, move_cost: float) -> int:
    """What a place is worth, from which he would have this shot. It is measured as harm is."""
    if need == Need.COVER and not (cover and moves <= 1):
        return 0
    if need != Need.A_SHOT and shot.wasteful:
        return 0
    return ceil(shot.harm * (1 + cover * COVER_WORTH) / (1 + moves * move_cost))


def deed(need: Need, has_shot: bool, has_place: bool, gives_way: bool, indoors: bool) -> Deed:
    """`indoors` is said of his target, whom he would lose sight of from open ground."""
    if has_place and not gives_way:
        return Deed.GO
    if not has_place and (need == Need.A_SHOT or (need == Need.RANGE and not indoors)):
        return Deed.CLOSE_IN
    return Deed.ATTACK if has_shot else Deed.WAIT


def gives_way(round_: int, comes_first: bool) -> bool:
    """Two who stalk each other could circle for ever, so in the end they move by turns."""
    return round_ >= LONG_FIGHT and comes_first == (round_ % 2 == 0)


def grudge(holder: str, enemy: Fighter) -> int:
    """A man's or a side's. It settles ties, or whoever is listed first would always be hit."""
    return crc32(f"{holder}|{enemy.name}".encode())


def is_shielded(fight: AnyFight, fighter: Fighter, target: Fighter) -> bool:
    """Whether the target holds in front of him a friend, or someone who has no part in it."""
    hostage = fight.shield_of(target) if target.captive else None
    return hostage is not None and (hostage.side == fighter.side or not hostage.counts)


def may_blast(fight: AnyFight, fighter: Fighter, target: Fighter) -> bool:
    """Whether dynamite would catch nobody but enemies."""
    if fight.measures and fight.yards(fighter, target) <= ARMS_REACH:
        return False
    place = fight.spot(target).place
    return place is None or not any(
        each.id not in (fighter.id, target.id)
        and fight.spot(each).place is place
        and each.exposed
        and (each.side == fighter.side or not each.counts)
        for each in fight.fighters.values()
    )


def dares(fight: AnyFight, fighter: Fighter, weapon: Weapon, target: Fighter) -> bool:
    """He looks again when his turn comes."""
    safe = not weapon.thrown or may_blast(fight, fighter, target)
    return safe and not is_shielded(fight, fighter, target)


class Sense:
    """One man's look round, for the round of this number."""

    def __init__(self, fight: AnyFight, fighter: Fighter, wits: Wits, round_: int) -> None:
        self.fight, self.fighter, self.wits, self.round = fight, fighter, wits, round_
        self._has_dynamite = any(each.thrown for each in fighter.weapons)
        self._prospects: dict[tuple[float, int, bool], Prospect] = {}

    def intent(self) -> Intent:
        fight, he = self.fight, self.fighter
        marks = [each for each in self._marks() if not is_shielded(fight, he, each)]
        if not (fair := [each for each in marks if self._close_up(each).harm]):
            useless = marks and he.ready_slots() and self.round >= LONG_FIGHT and not he.stays
            return Intent(Deed.FLEE if useless else Deed.WAIT)
        target = max(fair, key=self._preference)
        shot, here = self._shot(he, target), fight.spot(he)
        in_cover = (here.place and here.place.cover) or getattr(he, "cover", 0)
        settled = bool(in_cover) or enclosed(here) or fight.shot_range(he, target) <= ARMS_REACH
        wants = need(shot, not he.stays and self.wits.stride(he) > 0, settled)
        place = self._best_place(wants, shot, target) if wants else None
        first = next(who for who in fight.fighters if who in (he.id, target.id))
        yields = here.place is not None and gives_way(self.round, first == he.id)
        does = deed(wants, shot.harm > 0, place is not None, yields, enclosed(fight.spot(target)))
        if does == Deed.GO and place:
            there = he.moved_to(fight.places[place].spot)
            return Intent(does, target.id, self._shot(there, target), place)
        return Intent(does, target.id, self._close_up(target) if does == Deed.CLOSE_IN else shot)

    def _marks(self) -> Sequence[Fighter]:
        """His own target; or else the enemies beside him; or else all of them."""
        fight, he = self.fight, self.fighter
        own = fight[he.target] if he.target and fight.stands(he.target) else None
        if own and (not he.stays or self._shot(he, own).harm):
            return [own]
        enemies = fight.enemies(he.side)
        return [fight[who] for who in fight.within(he, enemies, ARMS_REACH) or enemies]

    def _best_place(self, wants: Need, shot: Prospect, target: Fighter) -> str | None:
        """Of those that no enemy holds, and that are no more moves away than his target."""
        fight, he, stride = self.fight, self.fighter, self.wits.stride(self.fighter)
        holders = (he, target, *map(fight.fighters.__getitem__, fight.enemies(he.side)))
        held = {place.name for each in holders if (place := fight.spot(each).place)}
        most = ceil(fight.yards(he, target) / stride)
        best, to_beat = None, shot.harm if wants == Need.COVER else 0
        for place in (p for p in fight.places.values() if not (p.hidden or p.name in held)):
            there = he.moved_to(place.spot)
            if (moves := ceil(fight.yards(he, there) / stride)) <= most:
                facts = self._shot(there, target), place.cover, min(moves, FAR_OFF)
                if (worth := appeal(wants, *facts, self.wits.move_cost)) > to_beat:
                    best, to_beat = place.name, worth
        return best

    def _preference(self, enemy: Fighter) -> tuple[float, ...]:
        he = self.fighter
        worth = self._shot(he, enemy).rank * (RUNAWAY if enemy.fleeing else 1)
        agreed = grudge(he.side, enemy) if worth and self.wits.gang_up else 0
        return worth, agreed, -self.fight.yards(he, enemy), grudge(he.name, enemy)

    def _shot(self, he: Fighter, target: Fighter) -> Prospect:
        fight = self.fight
        return self._prospect(he, target, fight.shot_range(he, target), fight.cover(he, target))

    def _close_up(self, target: Fighter) -> Prospect:
        return self._prospect(self.fighter, target, ARMS_REACH, 0)

    def _prospect(self, he: Fighter, target: Fighter, yards: float, cover: int) -> Prospect:
        facts = yards, cover, self._has_dynamite and may_blast(self.fight, he, target)
        if facts not in self._prospects:
            self._prospects[facts] = self.wits.best(he, self.fight.house, *facts)
        return self._prospects[facts]
