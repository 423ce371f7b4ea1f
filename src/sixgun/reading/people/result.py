"""What came of reading: the people, what was assumed of them, and what was left unread."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from sixgun.core.errors import SixgunError, unknown
from sixgun.core.notation import Damage
from sixgun.core.text import fold, quoted
from sixgun.reading.people.entry import Sheet
from sixgun.rules.common.sheet import PARTY

MOST_PEOPLE = 20_000  # a bestiary may hold far more than one scene can


def within_reach(people: int) -> None:
    if people > MOST_PEOPLE:
        raise SixgunError(f"holds too many people: the most to read is {MOST_PEOPLE:,}.")


@dataclass
class Person:
    sheet: Sheet  # a scene's keys, with each weapon written out in full
    assumed: Mapping[str, str] = field(default_factory=dict)  # keys not given, and any reason
    notes: tuple[str, ...] = ()  # guesses about weapons, and values that could not be used
    group: str = ""  # "Bandits", for one of several from one line
    hit_dice: Damage | None = None  # what to roll for the hp of another like him
    doubts: Mapping[str, str] = field(default_factory=dict)  # keys that may be misread, and why

    @property
    def name(self) -> str:
        return str(self.sheet["name"])

    def without_defaults(self) -> Sheet:
        """Only what the text gave, so that other keys can be laid over it without a clash."""
        usual = {key for key, why in self.assumed.items() if not why} - {"name"}
        usual |= {"max_hp"} if self.sheet["max_hp"] == self.sheet["hp"] else set()
        return {key: value for key, value in self.sheet.items() if key not in usual}

    @property
    def marked(self) -> dict[str, str]:
        """Every key that the referee should check, with any reason."""
        reasons = {key: (self.assumed.get(key), self.doubts.get(key)) for key in self.sheet}
        return {k: "; ".join(filter(None, v)) for k, v in reasons.items() if v != (None, None)}

    def shown(self, key: str) -> str:
        values = self.sheet[key] if isinstance(self.sheet[key], list) else [self.sheet[key]]
        words = (each["name"] if isinstance(each, dict) else each for each in values)
        return f"{key} {', '.join(map(str, words)) or 'none'}".removesuffix(" True")

    @property
    def guesses(self) -> list[str]:
        reasons = [f"{self.shown(key)}: {why}" for key, why in self.marked.items() if why]
        return [*reasons, *self.notes]


@dataclass
class Reading:
    people: list[Person]
    ignored: list[str]

    def to_dict(self) -> Sheet:
        """What `sixgun read --json` prints."""
        return {
            "fighters": [{**each.sheet, "assumed": list(each.marked)} for each in self.people],
            "ignored": self.ignored,
            "notes": [f"{each.name}: {guess}" for each in self.people for guess in each.guesses],
        }

    def number(self, taken: Collection[str] = ()) -> None:
        """Bandit 1, Bandit 2 and so on, for a group and for any who share a name."""
        times = Counter(fold(person.name) for person in self.people)
        last = Counter[str]()
        for person in self.people:
            name, alike, nameless = person.name, fold(person.name), "name" in person.assumed
            if person.group or times[alike] > 1 or (nameless and name in taken):
                last[alike] += 1
                while f"{alike} {last[alike]}" in times or f"{name} {last[alike]}" in taken:
                    last[alike] += 1
                person.sheet["name"] = f"{name} {last[alike]}"
                if not person.group and not nameless:
                    person.notes += (f"numbered, since {quoted(name)} comes more than once",)

    def keep(self, names: Collection[str]) -> None:
        """Only those who have one of these in their name."""
        for name in names:
            if not any(fold(name) in fold(person.name) for person in self.people):
                raise unknown("name", name, (person.name for person in self.people))
        self.people = [p for p in self.people if any(fold(n) in fold(p.name) for n in names)]
        self.drop_absent_targets()

    def match_sides(self) -> None:
        """Players are allies, and so is a group. "Earps" in one row is "earps" in the next."""
        first: dict[str, str] = {}
        for person in self.people:
            allies = PARTY if person.sheet.get("player") else person.group
            if side := person.sheet.get("side", allies):
                person.sheet["side"] = first.setdefault(fold(side).rstrip("."), side)

    def drop_absent_targets(self) -> None:
        """Take off, with a note, any target who is not among them: a scene would refuse it."""
        names = {fold(person.name) for person in self.people}
        for person in self.people:
            target = fold(person.sheet.get("target") or "")
            if target and (target not in names or target == fold(person.name)):
                person.notes += (f"cannot aim at {quoted(person.sheet.pop('target'))}",)

    def summary(self) -> str:
        """All that was assumed and ignored, in a line. It is "" if nothing was."""
        guessed = [(p.shown(key), why) for p in self.people for key, why in p.marked.items()]
        assumed = dict.fromkeys(what + (why and f" ({why})") for what, why in guessed)
        parts = [f"assumed {_some(list(assumed), 12)}"] if assumed else []
        notes = list(dict.fromkeys(note for each in self.people for note in each.notes))
        parts += [_some(notes, 4, "; ")] if notes else []
        unread = [f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."' for text in self.ignored]
        parts += [f"ignored {_some(unread, 6)}"] if unread else []
        return "; ".join(parts)


def _some(items: list[str], most: int, between: str = ", ") -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return between.join(items[:most]) + more
