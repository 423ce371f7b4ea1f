"""Morale in a batch of fights. The triggers and the roll are each game's own."""

from collections.abc import Callable, Sequence
from typing import Generic

import numpy as np

from sixgun.odds.batch import Batch
from sixgun.odds.dice import bar
from sixgun.odds.lookup import Flags, Lookup, Numbering, Numbers, every_outcome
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
        self.due = Lookup(self._due, range(len(cast) + 1), range(len(cast) + 1), (0, 1))

    def bits(self, triggers: Sequence[str]) -> int:
        return sum(1 << self.names.number(each) for each in set(triggers))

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
        for side, tested in enumerate(self.tested):
            if not len(fighters := np.flatnonzero((batch.side == side) & ~batch.hidden)):
                continue
            slots = fighters[:, None] * batch.size + fights
            members = batch.aside[slots] == 0
            standing = members & batch.stands[slots]
            first_hp = hp(fighters[members.argmax(0)] * batch.size + fights)
            due = tables.due(members.sum(0), standing.sum(0), (first_hp > 0).astype(np.intp))
            due *= standing.any(0) & ~(members & self.players[fighters]).any(0)
            for bit in (1 << nth for nth in range(len(tables.names))):
                if (shaken := due & bit & ~tested[fights] != 0).any():
                    tested[self._try_nerve(tables, fighters, fights[shaken])] |= bit

    def _try_nerve(self, tables: MoraleTables[F], fighters: Numbers, fights: Numbers) -> Numbers:
        """The first who can break rolls for them all. Gives the fights in which he did."""
        batch = self.batch
        slots = fighters[:, None] * batch.size + fights
        can_break = batch.stands[slots] & (batch.aside[slots] == 0) & self.minded[fighters]
        rolls = can_break.any(0) & batch.undecided(fights, in_sight=True)
        breaks = rolls & batch.dice.fails(tables.bars[fighters[can_break.argmax(0)]])
        batch.put_out(slots[can_break & breaks])
        return np.asarray(fights[rolls])
