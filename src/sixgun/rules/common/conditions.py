"""Conditions: a few words on a fighter, for some rounds or until removed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from sixgun.core.errors import SixgunError
from sixgun.core.fields import Field, Flag, Kind, KindSpec, Maybe, Number, Text, read_fields
from sixgun.core.story import Told, line
from sixgun.core.text import counted
from sixgun.rules.common.events import Audience, Event
from sixgun.rules.common.fight import MOST_ROUNDS, AnyFight
from sixgun.rules.common.fighter import Condition, Fighter, Status

MOST_CONDITIONS = 20

CONDITION_FIELDS = (
    Field("name", Text(), "Condition"),
    Field("rounds", Maybe(Number(1, MOST_ROUNDS)), "Rounds"),
    Field("secret", Flag(), "Secret"),
)


class ConditionKind(Kind[Condition]):
    """The words alone, or `{ name = "on fire", rounds = 3, secret = true }`."""

    def read(self, raw: object) -> Condition:
        given = read_fields(CONDITION_FIELDS, raw if isinstance(raw, Mapping) else {"name": raw})
        if "name" not in given:
            raise SixgunError('needs a name, such as name = "on fire".').plainly("needs a name.")
        return Condition(**given)

    def write(self, value: Condition) -> object:
        given = {key: each for key, each in vars(value).items() if each}
        return given if len(given) > 1 else value.name

    def show(self, value: Condition) -> str:
        return in_words(value)

    def describe(self) -> KindSpec:
        return {"kind": "condition", "fields": [field.describe() for field in CONDITION_FIELDS]}


def in_words(condition: Condition) -> str:
    """`on fire (2 rounds)`."""
    return condition.name + (f" ({counted(condition.rounds, 'round')})" if condition.rounds else "")


def shown(fighter: Fighter, referee: bool, numbers: bool = True) -> list[Condition]:
    """What a card lists: his conditions, and for one who knows his numbers, his modifiers."""
    everything = (*fighter.conditions, *(fighter.modifier_notes() if numbers else ()))
    return [each for each in everything if referee or not each.secret]


def count_down(fight: AnyFight) -> list[Event]:
    """At a round's end. Gives the telling of those that have run out."""
    ended: list[Event] = []
    for fighter in [each for each in fight.fighters.values() if each.conditions]:
        for condition in fighter.conditions:
            if condition.rounds == 1:
                fighter = fighter.without_condition(condition.name)
                if fighter.status != Status.DEAD:
                    ended.append(ConditionEnded(fighter, condition))
        left = (
            replace(each, rounds=each.rounds and each.rounds - 1) for each in fighter.conditions
        )
        fight.put(fighter.but(conditions=tuple(left)))
    return ended


@dataclass
class ConditionEnded(Event):
    fighter: Fighter
    condition: Condition

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.referee or (to.sees(self.fighter) and not self.condition.secret):
            cue = to.cue("condition_ends", [self.fighter], condition=self.condition.name)
            yield line(f'{self.fighter.name}: "{self.condition.name}" ends.', "plain", cue)
