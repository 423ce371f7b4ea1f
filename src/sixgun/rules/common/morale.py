"""When morale is checked, and by whom. Each game has its own triggers and its own roll."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sixgun.core.dice import Dice
from sixgun.core.errors import SixgunError
from sixgun.core.story import Told, line
from sixgun.core.text import listed
from sixgun.rules.common.events import Audience, Beat, Event
from sixgun.rules.common.fight import F, Fight, H
from sixgun.rules.common.fighter import Fighter, Status

HALF_LOST, CALLED_FOR = "half lost", "called for"

# Given the one who rolls and the trigger: whether the nerve holds, and the sum.
Nerve = Callable[[F, str, Dice], tuple[bool, str]]


@dataclass
class MoraleChecked(Event):
    leader: Fighter
    trigger: str
    holds: bool
    sum: str
    named: Sequence[Fighter] = ()  # if it is for a few whom the referee named, and not a side

    def tell(self, to: Audience) -> Iterator[Told]:
        rolled = f": {self.leader.name} rolls {self.sum}" if to.knows(self.leader) else ""
        kind, side = "nerve_holds" if self.holds else "nerve_breaks", self.leader.side
        if self.named:
            whom = listed(each.name for each in self.named if to.sees(each))
            breaks, cue = "breaks. Hands go up", to.cue(kind, self.named)
        else:
            whom = f"{side} ({self.trigger})"
            breaks, cue = "breaks, and the side yields", to.cue(kind, side=side)
        if whom:
            text = f"Morale for {whom}{rolled}. The nerve {'holds' if self.holds else breaks}."
            yield line(text, "plain" if self.holds else "ruling", cue)


class MoraleCall(NamedTuple):
    """A check that the referee calls for."""

    who: str  # a side; or, with `members`, the one who rolls
    members: Sequence[str] = ()
    modifier: int = 0  # above 0 helps them


def losses(members: Sequence[Fighter]) -> int:
    return sum(not member.standing for member in members)


def half_lost(members: Sequence[Fighter]) -> bool:
    return 2 * losses(members) >= len(members)


def check_morale(
    fight: Fight[F, H],
    dice: Dice,
    triggers: Callable[[Sequence[F]], list[str]],
    nerve: Nerve[F],
) -> Iterator[Beat]:
    """At a round's end: once for each trigger, for each side that has no player."""
    for side, everyone in fight.sides().items():
        members = [member for member in everyone if member.counts and not member.hidden]
        if not members or any(member.player for member in members):
            continue
        for trigger in triggers(members):
            untried = (side, trigger) not in fight.tested and not fight.decided_in_sight
            if untried and any(can_break(fight[member.id]) for member in members):
                fight.tested += ((side, trigger),)
                yield [try_nerve(fight, side, trigger, dice, nerve)]


def can_break(fighter: Fighter) -> bool:
    """The hidden and the mindless neither check morale nor yield to it."""
    return fighter.in_fight and not (fighter.hidden or fighter.mindless)


def can_be_called(fighter: Fighter) -> bool:
    """The referee may name anyone who is there on his feet, and has a mind."""
    return fighter.standing and fighter.arrives is None and not fighter.mindless


def try_nerve(fight: Fight[F, H], side: str, trigger: str, dice: Dice, nerve: Nerve[F]) -> Event:
    """The side's first standing fighter rolls for all of it."""
    members = [each for each in fight.fighters.values() if each.side == side and can_break(each)]
    if not members:
        raise SixgunError(
            f"Nobody of {side} is standing in sight to check morale. "
            "Bystanders and the mindless never do."
        )
    return _stand_or_yield(fight, members, trigger, nerve(members[0], trigger, dice))


def call_morale(
    fight: Fight[F, H], call: MoraleCall, dice: Dice, nerve: Nerve[F], score: str
) -> Event:
    """`score` names the fighter's figure that `nerve` rolls against, which the modifier moves."""

    def modified(leader: F, trigger: str, dice: Dice) -> tuple[bool, str]:
        usual = getattr(leader, score)
        holds, rolled = nerve(leader.but(**{score: usual + call.modifier}), trigger, dice)
        return holds, rolled + (f" ({usual} {call.modifier:+})" if call.modifier else "")

    if not call.members:
        return try_nerve(fight, call.who, CALLED_FOR, dice, modified)
    named = [fight[who] for who in call.members]
    members = [fight[call.who], *(each for each in named if each.id != call.who)]
    rolled = modified(members[0], CALLED_FOR, dice)
    return replace(_stand_or_yield(fight, members, CALLED_FOR, rolled), named=named)


def _stand_or_yield(
    fight: Fight[F, H], members: Sequence[F], trigger: str, rolled: tuple[bool, str]
) -> MoraleChecked:
    holds, worked_out = rolled
    for member in () if holds else members:
        if member.standing:
            fight.put(member.but(status=Status.YIELDED, fled=False))
    return MoraleChecked(members[0], trigger, holds, worked_out)
