"""Morale in a batch of fights. The triggers and the roll are each game's own."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, Generic

import numpy as np

from sixgun.odds.batch import Batch
from sixgun.odds.dice import Rolls, bar
from sixgun.odds.lookup import Flags, Lookup, Numbering, Numbers, every_outcome, unique
from sixgun.rules.common.fight import F
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.morale import Nerve
from sixgun.rules.common.scene import MOST_FIGHTERS


@lru_cache(MOST_FIGHTERS)
def chance_of_holding(leader: Fighter, nerve: Nerve[Any]) -> float:
    return sum(p for (holds, _), p in every_outcome(lambda dice: nerve(leader, "", dice)) if holds)


def _due(
    model: Fighter,
    triggers: Callable[[Sequence[Any]], list[str]],
    names: Numbering[str],
    members: int,
    standing: int,
    first_hp: int,
) -> int:
    up = model.but(status=Status.STANDING, hp=first_hp)
    side = [up] * standing + [up.but(status=Status.DOWN)] * (members - standing)
    return sum(1 << names.number(each) for each in triggers(side)) if side else 0


class Morale(Generic[F]):
    """Remembers which triggers each side has tested, with a bit for each trigger."""

    def __init__(
        self, batch: Batch, triggers: Callable[[Sequence[F]], list[str]], nerve: Nerve[F]
    ) -> None:
        self.batch, self._nerve, self.names = batch, nerve, Numbering[str]()
        counts, due = range(len(batch.cast) + 1), partial(_due, batch.cast[0], triggers, self.names)
        due(2, 0, 0)  # so that they are numbered in the order in which they are checked
        self.due = Lookup(due, counts, counts, (0, 1))
        self.players = np.array([[each.player] for each in batch.cast])
        self.minded = np.array([[not each.mindless] for each in batch.cast])
        self.tested = np.zeros((len(batch.sides), batch.size), np.intp)
        for side, trigger in batch.fight.tested:
            if side in batch.sides:
                self.tested[batch.sides.index(side)] |= 1 << self.names.number(trigger)

    @cached_property
    def bars(self) -> Rolls:
        chances = (chance_of_holding(each, self._nerve) for each in self.batch.cast)
        return np.array([*map(bar, chances)], np.uint32)

    def check(self, going_on: Flags, hp: Callable[[Numbers], Numbers]) -> None:
        """At a round's end. `hp` gives the hit points in some slots."""
        batch = self.batch
        if not batch.fight.house.morale:
            return
        fights = np.flatnonzero(going_on & ~batch.stalled)
        for turn in batch.side_order():
            sides = turn.take(fights, mode="clip")
            for side in unique(sides).tolist():
                self._check_side(side, fights[sides == side], hp)

    def _check_side(self, side: int, fights: Numbers, hp: Callable[[Numbers], Numbers]) -> None:
        batch, tested = self.batch, self.tested[side]
        fighters = np.flatnonzero(batch.side == side)
        slots = fighters[:, None] * batch.size + fights
        members = (batch.aside[slots] == 0) & ~batch.hidden[slots]
        standing = members & batch.stands[slots]
        first_hp = hp(fighters[members.argmax(0)] * batch.size + fights)
        due = self.due(members.sum(0), standing.sum(0), (first_hp > 0).astype(np.intp))
        due *= standing.any(0) & ~(members & self.players[fighters]).any(0)
        for nth, trigger in enumerate(self.names):
            if (shaken := due & 1 << nth & ~tested[fights] != 0).any():
                tested[self._try_nerve(fighters, fights[shaken], trigger)] |= 1 << nth

    def _try_nerve(self, fighters: Numbers, fights: Numbers, trigger: str) -> Numbers:
        """The first who can break rolls for them all. Gives the fights in which he did."""
        batch = self.batch
        slots = fighters[:, None] * batch.size + fights
        can_break = batch.stands[slots] & (batch.aside[slots] == 0) & self.minded[fighters]
        can_break &= ~batch.hidden[slots]
        rolls = can_break.any(0) & batch.undecided(fights, in_sight=True)
        leaders = fighters[can_break.argmax(0)]
        fails = batch.dice.fails(self.bars[leaders], leaders * batch.size + fights, trigger)
        breaks = rolls & fails
        batch.put_out(slots[can_break & breaks])
        return np.asarray(fights[rolls])
