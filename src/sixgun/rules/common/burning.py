"""Conditions that deal damage as each round ends, such as being on fire."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sixgun.core.dice import Dice
from sixgun.core.notation import MOST_DICE
from sixgun.core.story import Told, line
from sixgun.core.text import listed
from sixgun.rules.common.amounts import roll_amount
from sixgun.rules.common.condition import Condition
from sixgun.rules.common.conditions import of_his_place
from sixgun.rules.common.events import Audience, Beat, Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter

DealDamage = Callable[[Any, str, int, Dice], Iterator[Beat]]


def burn(fight: AnyFight, hurt: DealDamage, dice: Dice) -> Iterator[Beat]:
    """All that one fighter's conditions deal is one hit."""
    anywhere = fight.survey.has_conditions
    for who in [each.id for each in fight.fighters.values() if anywhere or each.conditions]:
        fighter = fight[who]
        if not fighter.exposed:
            continue
        borne = (*fighter.conditions, *of_his_place(fight, fighter))
        causes = [each for each in borne if each.damage]
        rolled = [
            roll_amount(each.damage or 0, who, "damage taken", dice, first=nth * MOST_DICE)
            for nth, each in enumerate(causes)
        ]
        if damage := sum(amount for amount, _ in rolled):
            told: list[Event] = [Burned(fighter, causes, "".join(s for _, s in rolled))]
            for beat in hurt(fight, who, damage, dice):
                yield [*told, *beat]
                told = []


@dataclass
class Burned(Event):
    fighter: Fighter
    causes: Sequence[Condition]
    sums: str

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.sees(self.fighter):
            known = listed(each.name for each in self.causes if to.referee or not each.secret)
            why = f": {known}" if known else ""
            text = f"{self.fighter.name} suffers{why}{self.sums}."  # the hit tells the damage
            cues = [to.cue("suffers", [self.fighter], condition=known)] if known else []
            yield line(text, "plain", *cues, aloud="")
