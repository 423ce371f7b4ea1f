"""The events that put the referee's rulings into the story."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from sixgun.core.story import Told, line
from sixgun.core.text import listed
from sixgun.rules.common import conditions
from sixgun.rules.common.condition import Condition
from sixgun.rules.common.events import Audience, Event
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.places import Place
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.sheet import REFEREES_OWN

PLAIN_TO_SEE = ("status", "side", "crippled", "in_hand", "distance", "place")
TOLD_APART = ("conditions", "modifiers", "note")  # one by one, or (a note) not at all


@dataclass
class Ruled(Event):
    """A ruling in her words. Players hear it if they see all it is about, and any numbers."""

    text: str
    about: Sequence[Fighter] = ()
    reason: str = ""
    has_numbers: bool = False
    aloud: str | None = None  # if not the text; nothing is read out of one that has numbers

    def tell(self, to: Audience) -> Iterator[Told]:
        if all(map(to.knows if self.has_numbers else to.sees, self.about)):
            aloud = "" if self.has_numbers else self.text if self.aloud is None else self.aloud
            yield line(self.text + _because(self.reason, to), "ruling", aloud=aloud)


@dataclass
class ValuesSet(Event):
    before: Fighter
    fighter: Fighter
    changes: Mapping[str, tuple[str, object]]  # each key's label and new value
    reason: str

    def tell(self, to: Audience) -> Iterator[Told]:
        if not to.sees(self.fighter):
            return
        heard = (change for key, change in self.changes.items() if self._is_told(key, to))
        if values := changes_in_words(heard):
            text = f"The referee rules on {self.fighter.name}. {values}."
            now = self.fighter.state  # of all her bookkeeping, only this is worth reading out
            cues = [to.cue("is_now", [self.fighter], tags=[now or "standing"])]
            cues = cues if now != self.before.state else []
            yield line(text + _because(self.reason, to), "ruling", *cues, aloud="")
        yield from ConditionsChanged(self.before, self.fighter).tell(to)

    def _is_told(self, key: str, to: Audience) -> bool:
        if key in TOLD_APART:
            return False
        if key in REFEREES_OWN:
            return to.referee
        return key in PLAIN_TO_SEE or to.knows(self.fighter)


@dataclass
class ConditionsChanged(Event):
    before: Fighter
    after: Fighter

    def tell(self, to: Audience) -> Iterator[Told]:
        if not to.sees(self.after):
            return
        name, known = self.after.name, to.knows(self.after)
        was, now = (conditions.shown(each, to.referee, known) for each in (self.before, self.after))
        for each in now:
            if each not in was:
                secret = " Players do not know." if each.secret else ""
                yield self._line(f"{name}: {conditions.in_words(each)}.{secret}", each, to)
        for each in was:
            if all(other.name != each.name for other in now):
                yield self._line(f'{name}: "{each.name}" ends.', each, to, "condition_ends")

    def _line(self, text: str, which: Condition, to: Audience, kind: str = "condition") -> Told:
        """A modifier is a matter of sums, and is not read out."""
        if which not in (*self.before.conditions, *self.after.conditions):
            return line(text, "ruling", aloud="")
        return line(text, "ruling", to.cue(kind, [self.after], condition=which.name))


@dataclass
class PlaceConditionsChanged(Event):
    before: Place
    after: Place

    def tell(self, to: Audience) -> Iterator[Told]:
        if self.after.hidden and not to.referee:
            return
        name, was, now = self.after.name, self.before.conditions, self.after.conditions
        was, now = (tuple(c for c in each if to.referee or not c.secret) for each in (was, now))
        for each in (each for each in now if each not in was):
            secret = " Players do not know." if each.secret else ""
            cue = to.cue("condition", place=name, condition=each.name)
            yield line(f"{name}: {conditions.in_words(each)}.{secret}", "ruling", cue)
        for each in (each for each in was if conditions.without(now, each.name) == now):
            yield from conditions.PlaceCleared(self.after, each).tell(to)


@dataclass
class Healed(Event):
    before: Fighter
    after: Fighter
    amount: str
    reason: str

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.sees(self.after):
            figures = f": hp {self.before.hp} -> {self.after.hp}" if to.knows(self.after) else ""
            text = f"{self.after.name} is healed by {self.amount}{figures}."
            # What an NPC gained would tell the players how far he was from his full hp.
            gained = self.after.hp - self.before.hp
            figure = gained if self.after.player else self.amount.split()[0]
            cue = to.cue("healed", [self.after], figure=f"+{figure}" if gained > 0 else None)
            yield line(text + _because(self.reason, to), "ruling", cue)


@dataclass
class Put(Event):
    fighters: Sequence[Fighter]
    place: str | None

    def tell(self, to: Audience) -> Iterator[Told]:
        if names := [each.name for each in self.fighters if to.sees(each)]:
            where = f"at {self.place}" if self.place else "on open ground"
            text = f"{listed(names)} {'is' if len(names) == 1 else 'are'} now {where}."
            yield line(text, "ruling", to.cue("put", self.fighters, place=self.place))


@dataclass
class SceneChanged(Event):
    changes: Mapping[str, tuple[str, object]]  # each key's label and new value

    def tell(self, to: Audience) -> Iterator[Told]:
        seen = (each for key, each in self.changes.items() if to.referee or key in PLAIN_TO_SEE)
        if values := changes_in_words(seen):
            yield line(f"The referee changes the scene. {values}.", "ruling", aloud="")


@dataclass
class Rested(Event):
    rules: Rules
    before: Fighter
    after: Fighter
    in_sight: bool

    def tell(self, to: Audience) -> Iterator[Told]:
        if not (to.referee or (self.in_sight and to.sees(self.after))):
            return
        state = self.rules.numbers if to.knows(self.after) else self.rules.looks
        was, now = (
            ", ".join(filter(None, (f.status, state(f)))) for f in (self.before, self.after)
        )
        if now != was or self.after.status == Status.DOWN:  # that he lies there still is news
            yield line(f"{self.after.name}: {now}.")


@dataclass
class AllRested(Event):
    everyone: Sequence[Rested]

    def tell(self, to: Audience) -> Iterator[Told]:
        told = [change for each in self.everyone for change in each.tell(to)]
        yield from told or [line("Nobody's condition has changed.")]


def _because(reason: str, to: Audience) -> str:
    """Her reason in brackets, for her alone, since it may speak of secrets."""
    return f" ({reason})" if reason and to.referee else ""


def changes_in_words(changes: Iterable[tuple[str, object]]) -> str:
    """`HP: 3; Cover: 2`, from each label and its new value."""
    return "; ".join(f"{label}: {value_in_words(value)}" for label, value in changes)


def value_in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, list):
        return ", ".join(map(value_in_words, value)) or "none"
    if isinstance(value, Mapping):
        return f"{value['name']} ({value['damage']})" if "damage" in value else str(value["name"])
    return "none" if value is None else str(value)
