"""When morale is checked, and by whom. Each game has its own triggers and its own roll."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sixgun.core.dice import Dice
from sixgun.core.errors import SixgunError
from sixgun.core.story import Told, line
from sixgun.rules.common.events import Audience, Beat, Event
from sixgun.rules.common.fight import F, Fight, H
from sixgun.rules.common.fighter import Fighter, Status

HALF_LOST = "half lost"

# Given the one who rolls and the trigger: whether the nerve holds, and the sum.
Nerve = Callable[[F, str, Dice], tuple[bool, str]]


@dataclass
class MoraleChecked(Event):
    leader: Fighter
    trigger: str
    holds: bool
    sum: str

    def tell(self, to: Audience) -> Iterator[Told]:
        rolled = f": {self.leader.name} rolls {self.sum}" if to.knows(self.leader) else ""
        outcome = "The nerve holds." if self.holds else "The nerve breaks, and the side yields."
        text = f"Morale for {self.leader.side} ({self.trigger}){rolled}. {outcome}"
        aloud = f"{self.leader.side}: the nerve {'holds' if self.holds else 'breaks. Hands go up'}."
        yield line(text, "plain" if self.holds else "ruling", aloud=aloud)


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


def try_nerve(fight: Fight[F, H], side: str, trigger: str, dice: Dice, nerve: Nerve[F]) -> Event:
    """The side's first standing fighter rolls for all of it."""
    members = [each for each in fight.fighters.values() if each.side == side and can_break(each)]
    if not members:
        raise SixgunError(
            f"Nobody of {side} is standing in sight to check morale. "
            "Bystanders and the mindless never do."
        )
    holds, rolled = nerve(members[0], trigger, dice)
    if not holds:
        for member in members:
            fight.put(member.but(status=Status.YIELDED, fled=False))
    return MoraleChecked(members[0], trigger, holds, rolled)
