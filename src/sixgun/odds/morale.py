"""Morale in a batch of fights. The triggers and the roll are each game's own."""

from collections.abc import Callable, Sequence
from typing import Generic

import numpy as np

from sixgun.odds.batch import Batch
from sixgun.odds.dice import bar
from sixgun.odds.lookup import Flags, Lookup, Numbering, Numbers, every_outcome, unique
from sixgun.rules.common.fight import F
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.morale import Nerve


def chance_of_holding(leader: F, nerve: Nerve[F]) -> float:
    return sum(p for (holds, _), p in every_outcome(lambda dice: nerve(leader, "", dice)) if holds)


class MoraleTables(Generic[F]):
    """Each fighter's chance of holding, and the triggers that are due, with a bit for each."""

    def __init__(
        self, cast: Sequence[F], triggers: Callable[[Sequence[F]], list[str]], nerve: Nerve[F]
    ) -> None:
        self._model, self._triggers, self.names = cast[0], triggers, Numbering[str]()
        self.bars = np.array([bar(chance_of_holding(each, nerve)) for each in cast], np.uint32)
        self._due(2, 0, 0)  # so that they are numbered in the order in which they are checked
        self.due = Lookup(self._due, range(len(cast) + 1), range(len(cast) + 1), (0, 1))

    def bits(self, triggers: Sequence[str]) -> int:
        return sum(1 << self.names.number(each) for each in dict.fromkeys(triggers))

    def _due(self, members: int, standing: int, first_hp: int) -> int:
        up = self._model.but(status=Status.STANDING, hp=first_hp)
        side = [up] * standing + [up.but(status=Status.DOWN)] * (members - standing)
        return self.bits(self._triggers(side)) if side else 0


class Morale(Generic[F]):
    """Remembers which triggers each side has tested. With no tables, morale is off."""

    def __init__(self, batch: Batch, tables: MoraleTables[F] | None) -> None:
        self.batch, self.tables = batch, tables
        self.players = np.array([[each.player] for each in batch.cast])
        self.minded = np.array([[not each.mindless] for each in batch.cast])
        self.tested = np.zeros((len(batch.sides), batch.size), np.intp)
        for side, trigger in batch.fight.tested:
            if tables and side in batch.sides:
                self.tested[batch.sides.index(side)] |= tables.bits([trigger])

    def check(self, going_on: Flags, hp: Callable[[Numbers], Numbers]) -> None:
        """At a round's end. `hp` gives the hit points in some slots."""
        batch, tables = self.batch, self.tables
        if tables is None:
            return
        fights = np.flatnonzero(going_on & ~batch.stalled)
        for turn in batch.side_order():
            sides = turn.take(fights, mode="clip")
            for side in unique(sides).tolist():
                self._check_side(tables, side, fights[sides == side], hp)

    def _check_side(
        self, tables: MoraleTables[F], side: int, fights: Numbers, hp: Callable[[Numbers], Numbers]
    ) -> None:
        batch, tested = self.batch, self.tested[side]
        fighters = np.flatnonzero(batch.side == side)
        slots = fighters[:, None] * batch.size + fights
        members = (batch.aside[slots] == 0) & ~batch.hidden[slots]
        standing = members & batch.stands[slots]
        first_hp = hp(fighters[members.argmax(0)] * batch.size + fights)
        due = tables.due(members.sum(0), standing.sum(0), (first_hp > 0).astype(np.intp))
        due *= standing.any(0) & ~(members & self.players[fighters]).any(0)
        for nth, trigger in enumerate(tables.names):
            if (shaken := due & 1 << nth & ~tested[fights] != 0).any():
                tested[self._try_nerve(tables, fighters, fights[shaken], trigger)] |= 1 << nth

    def _try_nerve(
        self, tables: MoraleTables[F], fighters: Numbers, fights: Numbers, trigger: str
    ) -> Numbers:
        """The first who can break rolls for them all. Gives the fights in which he did."""
        batch = self.batch
        slots = fighters[:, None] * batch.size + fights
        can_break = batch.stands[slots] & (batch.aside[slots] == 0) & self.minded[fighters]
        can_break &= ~batch.hidden[slots]
        rolls = can_break.any(0) & batch.undecided(fights, in_sight=True)
        leaders = fighters[can_break.argmax(0)]
        fails = batch.dice.fails(tables.bars[leaders], leaders * batch.size + fights, trigger)
        breaks = rolls & fails
        batch.put_out(slots[can_break & breaks])
        return np.asarray(fights[rolls])
