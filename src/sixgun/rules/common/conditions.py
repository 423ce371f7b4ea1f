"""Conditions: a few words on a fighter or a place, for some rounds or until removed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from sixgun.core.errors import SixgunError
from sixgun.core.fields import Field, Flag, Kind, KindSpec, Maybe, Number, Text, read_fields
from sixgun.core.story import Told, line
from sixgun.core.text import counted, fold
from sixgun.rules.common.amounts import Amount
from sixgun.rules.common.condition import Condition
from sixgun.rules.common.events import Audience, Event
from sixgun.rules.common.fight import MOST_ROUNDS, AnyFight
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.places import Place

MOST_CONDITIONS = 20

CONDITION_FIELDS = (
    Field("name", Text(), "Condition"),
    Field("rounds", Maybe(Number(1, MOST_ROUNDS)), "Rounds"),
    Field("secret", Flag(), "Secret"),
    Field("damage", Maybe(Amount()), "Damage each round"),
    Field("for_scene", Flag(), "Ends with the scene"),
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
    """`on fire (2 rounds, d6 damage)`."""
    more = [counted(condition.rounds, "round")] if condition.rounds else []
    more += [f"{condition.damage} damage"] if condition.damage else []
    return condition.name + (f" ({', '.join(more)})" if more else "")


def without(conditions: Iterable[Condition], name: str) -> tuple[Condition, ...]:
    return tuple(each for each in conditions if fold(each.name) != fold(name))


def adding(conditions: Iterable[Condition], new: Condition, bearer: str) -> tuple[Condition, ...]:
    """With the new one in place of any of its name."""
    kept = without(conditions, new.name)
    if len(kept) >= MOST_CONDITIONS:
        raise SixgunError(f"{bearer} has {MOST_CONDITIONS} conditions, which is the most.")
    return (*kept, new)


def of_his_place(fight: AnyFight, fighter: Fighter) -> tuple[Condition, ...]:
    """Those that he bears only for being where he is."""
    place = fight.places.get(fighter.place or "")
    borne = place.conditions if place and fighter.present else ()
    for own in fighter.conditions if borne else ():
        borne = without(borne, own.name)
    return borne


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
        fight.put(fighter.but(conditions=_a_round_on(fighter.conditions)))
    for place in [each for each in fight.places.values() if each.conditions]:
        left = _a_round_on(place.conditions)
        fight.places = {**fight.places, place.name: replace(place, conditions=left)}
        ended += [PlaceCleared(place, each) for each in place.conditions if each.rounds == 1]
    return ended


def _a_round_on(conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    going_on = (each for each in conditions if each.rounds != 1)
    return tuple(replace(each, rounds=each.rounds and each.rounds - 1) for each in going_on)


@dataclass
class PlaceCleared(Event):
    place: Place
    condition: Condition

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.referee or not (self.condition.secret or self.place.hidden):
            cue = to.cue("condition_ends", place=self.place.name, condition=self.condition.name)
            yield line(f'{self.place.name}: "{self.condition.name}" ends.', "plain", cue)


@dataclass
class ConditionEnded(Event):
    fighter: Fighter
    condition: Condition

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.referee or (to.sees(self.fighter) and not self.condition.secret):
            cue = to.cue("condition_ends", [self.fighter], condition=self.condition.name)
            yield line(f'{self.fighter.name}: "{self.condition.name}" ends.', "plain", cue)
