"""Many copies of one fight, played side by side: who is in each, and who has won."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sixgun.odds.dice import BatchDice
from sixgun.odds.hiding import Hiding
from sixgun.odds.lookup import Flags, Numbers, Scalar, unique
from sixgun.odds.support import Unsupported
from sixgun.odds.tally import (
    DEAD,
    DEATH_IN_THE_PARTY,
    LIVES_AND_WINS,
    NO_WINNER,
    OUT,
    WINS,
    Fate,
    Tally,
    party,
)
from sixgun.rules.common.fight import ORDINARY, AnyFight
from sixgun.rules.common.fighter import Fighter

# A set of fighters for each fight: one column a fight, one bit a fighter, eight to a row.
Sets = NDArray[np.uint8]

ALL = slice(None)


def as_sets(flags: ArrayLike) -> Sets:
    return np.packbits(np.asarray(flags, bool), axis=0, bitorder="little")


def as_flags(sets: Sets, fighters: int) -> Flags:
    return np.unpackbits(sets, axis=0, count=fighters, bitorder="little").view(bool)


def in_turn(victims: Numbers) -> Iterator[Numbers]:
    """The places of each victim's first hit, then of each one's second, and so on."""
    left = np.arange(len(victims))
    while len(left):
        first = np.unique(victims[left], return_index=True)[1]
        yield left[first]
        left = np.delete(left, first)


class Batch:
    """Fighters are numbered in scene order, and one more number stands for nobody.

    What differs from fight to fight is kept in flat arrays with a *slot* for each fighter in
    each fight: `fighter * size + fight`.
    """

    def __init__(self, fight: AnyFight, size: int, dice: BatchDice) -> None:
        self.fight, self.size, self.dice, self.tally = fight, size, dice, Tally(size)
        self.cast: Sequence[Fighter] = list(fight.fighters.values())
        cast = self.cast
        if any(each.standing and each.heading and (each.bystander or each.waits) for each in cast):
            raise Unsupported("a bystander is on his way to a place")
        if fight.stage != ORDINARY and any(each.plan for each in cast):
            raise Unsupported("someone has an unusual plan for the opening")
        self.nobody = len(cast)
        self.numbers = {who: number for number, who in enumerate(fight.fighters)}
        self.sides = list(fight.sides())
        self.side = np.array([self.sides.index(each.side) for each in cast])
        self.moment, self.round = fight.moment, fight.round  # of what is being played
        self.flees_at = np.array([-1 if each.flees_at is None else each.flees_at for each in cast])
        self.fleeing: Flags = self.slots([each.fleeing for each in cast])
        self.has_orders = any(each.heading or each.flees_at is not None for each in cast)
        self.has_orders |= any(each.fleeing for each in cast)
        self.has_orders |= any(each.exit for each in fight.places.values())

        self.rivals = as_sets(self.side[:, None] != self.side)
        self.anyone_hides = any(each.hidden for each in cast)
        self.hiding = Hiding(fight, size, self.slots)
        self.hidden = self.hiding.men
        self.in_sight = as_sets([[not each.hidden] for each in cast]).repeat(size, axis=1)
        self._members = as_sets(self.side[:, None] == np.arange(len(self.sides)))
        self._bit = (1 << np.arange(len(cast)) % 8).astype(np.uint8)
        self.anyone_waits = any(each.waits for each in cast)
        self.may_stall = any(each.stays or not each.weapon for each in cast)

        self.stands: Flags = self.slots([fight.stands(each.id) for each in cast])
        self.fighting = as_sets([[each.in_fight] for each in cast]).repeat(size, axis=1)
        self._waiting = as_sets([[each.waits] for each in cast]).repeat(size, axis=1)
        self._to_come: Flags = self.slots([each.standing and bool(each.arrives) for each in cast])
        # How many things keep each one from counting as one of his side.
        reasons = [each.bystander + each.waits + bool(each.arrives) for each in cast]
        self.aside: Numbers = self.slots(np.array(reasons, np.int8))
        self.anyone_aside = any(reasons)
        self.stalled = np.zeros(size, bool)

    def slots(self, values: ArrayLike) -> NDArray[Any]:
        """Each fighter's value in every fight. Nobody's is 0."""
        each = np.asarray(values)
        slots = np.zeros((len(each) + 1) * self.size, each.dtype)
        if each.any():  # memory that is never written to costs nothing
            self.rows(slots)[:] = each[:, None]
        return slots

    def rows(self, slots: NDArray[Scalar]) -> NDArray[Scalar]:
        """The same slots, with a row for each fighter."""
        return slots.reshape(-1, self.size)[:-1]

    def split(self, slots: Numbers) -> tuple[Numbers, Numbers]:
        """The fighter and the fight of each slot."""
        fighters = slots // self.size
        return fighters, slots - fighters * self.size

    # Who is in the fight

    def in_fight(self, fights: Flags | bool = True) -> Numbers:
        return np.flatnonzero(self.rows(self.stands) & (self.rows(self.aside) == 0) & fights)

    def foes(self, fighters: Numbers, fights: Numbers) -> Sets:
        """Those of other sides who are in the fight, hidden or not."""
        return self.fighting.take(fights, axis=1) & self.rivals.take(fighters, axis=1)

    def seen(self, sets: Sets, fights: Numbers | slice) -> Sets:
        """The sets without those who are hidden."""
        return sets & self.in_sight[:, fights] if self.anyone_hides else sets

    def fired(self, slots: Numbers) -> None:
        if self.anyone_hides:
            self.hiding.fired(slots)

    def reveal(self) -> None:
        """As an opening or a round ends, a hidden man who has attacked is seen."""
        if self.anyone_hides:
            self.hiding.reveal()
            self.in_sight = as_sets(~self.rows(self.hidden))

    def side_order(self) -> Numbers:
        """Rows of sides, in the order of their first fighters, hidden aside."""
        if not self.anyone_hides:
            return np.arange(len(self.sides))[:, None]
        firsts = np.empty((len(self.sides), self.size), np.intp)
        for side, row in enumerate(firsts):
            members = np.flatnonzero(self.side == side)
            row[:] = members[self.rows(self.hidden)[members].argmin(0)]
        return np.argsort(firsts, axis=0)

    def put_out(self, slots: Numbers) -> None:
        """Take these out of the fight. No slot may be given twice, here or below."""
        self.stands[slots] = False
        self._remove(self.fighting, slots)

    def _bits(self, slots: Numbers) -> tuple[Numbers, Sets]:
        fighters, fights = self.split(slots)
        cells = fights if len(self.fighting) == 1 else (fighters >> 3) * self.size + fights
        return cells, self._bit.take(fighters)

    def _remove(self, sets: Sets, slots: Numbers) -> None:
        cells, bits = self._bits(slots)
        np.subtract.at(sets.reshape(-1), cells, bits & sets.take(cells))

    def _bring_in(self, slots: Numbers) -> None:
        self.aside[slots] -= 1
        joining = slots[self.stands[slots] & (self.aside[slots] == 0)]
        np.add.at(self.fighting.reshape(-1), *self._bits(joining))

    def rouse(self, attacked: Numbers) -> None:
        """Those who wait are in the fight once they or their side are attacked."""
        if self.anyone_waits:
            fighters, fights = self.split(attacked)
            due = self._waiting.take(fights, axis=1) & ~self.rivals.take(fighters, axis=1)
            some = due.any(0)
            waiters, places = as_flags(due[:, some], self.nobody).nonzero()
            roused = unique(waiters * self.size + fights[some][places])
            self._remove(self._waiting, roused)
            self._bring_in(roused)

    # The course of the fight

    def rounds(self, last: int) -> Iterator[Flags]:
        """Begins each round, and gives the fights in which it is played."""
        first = self.fight.round + 1
        due = [max(first, each.arrives) if each.arrives else 0 for each in self.cast]
        for number in range(first, last + 1 if self.fight.fight_on else first):
            going_on = self.undecided() & ~self.stalled
            if not going_on.any():
                return
            self.moment, self.round = f"round {number}", number
            if self.may_stall:
                self.stalled |= going_on & ~self.rows(self._to_come).any(0)
            for fighter in (each for each, its in enumerate(due) if its == number):
                slots = fighter * self.size + np.flatnonzero(going_on)
                self.stands[slots], self._to_come[slots] = self._to_come[slots], False
                self._bring_in(slots)
            yield going_on

    def stir(self, fights: Numbers) -> None:
        """Mark these fights as not stalled: a round counts as stalled until someone acts."""
        if self.may_stall:
            self.stalled[fights] = False

    def _sides_in(self, sets: Sets) -> Flags:
        """A row for each side: whether it has anyone in each fight's set."""
        return np.asarray((sets[:, None] & self._members[:, :, None]).any(0))

    def undecided(self, fights: Numbers | slice = ALL, *, in_sight: bool = False) -> Flags:
        """For each fight, whether more than one side is in it."""
        fighting = self.fighting[:, fights]
        sides = self._sides_in(self.seen(fighting, fights) if in_sight else fighting)
        return np.asarray(sides.sum(0, dtype=np.uint8) > 1)

    def count(self, fate: str, happened: Flags) -> None:
        for fighter, row in zip(self.cast, self.rows(happened), strict=True):
            self.tally.counts[fate, fighter.name] = int(np.count_nonzero(row))

    def finish(self, dead: Flags) -> Tally:
        """Count all that has happened, in fights that end as these stand."""
        wins = self._sides_in(self.fighting) & ~self.undecided()
        sides = zip(self.sides, wins, strict=True)
        won = Counter[Fate]({(WINS, side): int(np.count_nonzero(row)) for side, row in sides})
        self.tally.counts.update({**won, NO_WINNER: self.size - won.total()})
        self.count(OUT, ~(self.stands | self._to_come))
        self.count(DEAD, dead)
        ours = [self.numbers[each.id] for each in party(self.fight)]
        self.tally.counts[DEATH_IN_THE_PARTY] = int(self.rows(dead)[ours].any(0).sum())
        self.count(LIVES_AND_WINS, ~dead & wins[[*self.side, 0]].ravel())
        return self.tally
