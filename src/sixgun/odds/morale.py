"""Morale in many fights at once. The triggers and the roll are each game's own."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic

import numpy as np

from sixgun.odds.batch import Batch
from sixgun.odds.dice import bar
from sixgun.odds.lookup import Flags, Numbers, every_outcome
from sixgun.rules.common.fight import F, Fight
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.morale import Nerve

Triggers = Callable[[Sequence[F]], list[str]]


def shakable_sides(fight: Fight[F, Any]) -> Iterator[list[F]]:
    """The members in sight of each side that checks morale."""
    for everyone in fight.sides().values():
        members = [member for member in everyone if not member.hidden]
        if fight.house.morale and members and not any(each.player for each in everyone):
            yield members


def chance_of_holding(leader: F, nerve: Nerve[F]) -> float:
    return sum(p for (holds, _), p in every_outcome(lambda dice: nerve(leader, "", dice)) if holds)


class SideMorale(Generic[F]):
    """When one side checks its morale, and each member's chance of holding it."""

    def __init__(
        self, fight: Fight[F, Any], members: list[F], triggers: Triggers[F], nerve: Nerve[F]
    ) -> None:
        self.ids = [member.id for member in members]
        self.bars = np.array([bar(chance_of_holding(each, nerve)) for each in members], np.uint32)
        # For each trigger yet to be tested: whether it is due, by losses and by having no hp.
        self.due: dict[str, Flags] = {}
        for spent in (0, 1):
            up = members[0].but(status=Status.STANDING, hp=1 - spent)
            down = up.but(status=Status.DOWN)
            for lost in range(len(members)):
                for trigger in triggers([up] * (len(members) - lost) + [down] * lost):
                    if (up.side, trigger) not in fight.tested:
                        due = self.due.setdefault(trigger, np.zeros((len(members) + 1, 2), bool))
                        due[lost, spent] = True


class Morale:
    """Remembers which triggers have been tested in each of a batch's fights."""

    def __init__(self, batch: Batch, sides: Sequence[SideMorale[F]]) -> None:
        self.batch = batch
        self.checks = [
            (np.array([batch.numbers[who] for who in side.ids]), side, due)
            for side in sides
            for due in side.due.values()
        ]
        self.untested = np.ones((len(self.checks), batch.size), bool)

    def check(self, fights: Numbers, hp: Callable[[Numbers], Numbers]) -> None:
        """At a round's end. `hp` gives the hit points in some slots."""
        batch = self.batch
        for (members, side, due), untested in zip(self.checks, self.untested, strict=True):
            slots = members[:, None] * batch.size + fights
            lost = len(members) - batch.stands[slots].sum(0)
            shaken = due[lost, (hp(slots[0]) == 0).astype(int)] & untested[fights]
            tested = fights[shaken & batch.undecided()[fights]]
            untested[tested] = False
            slots = members[:, None] * batch.size + tested
            stands = batch.stands[slots]
            breaks = batch.dice.fails(side.bars[stands.argmax(0)])
            batch.put_out(slots[stands & breaks])
