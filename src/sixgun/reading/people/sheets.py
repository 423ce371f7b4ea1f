"""From what was written to a game's sheets, with a record of each guess."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Number
from sixgun.core.text import quoted
from sixgun.reading.people import figures
from sixgun.reading.people.entry import PROSE, REMARK, UNUSED, Entry, Sheet, Token
from sixgun.reading.people.figures import Figure
from sixgun.reading.people.groups import Group, group_of
from sixgun.reading.people.names import LONGEST_NAME
from sixgun.reading.people.result import Person, Reading, within_reach
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.people.weapons import WEAPON_KEYS, attacks_in_prose, read_weapons
from sixgun.rules.common.scene import MOST_FIGHTERS
from sixgun.rules.common.sheet import MOST_BACKUPS, MOST_GEAR

NAMELESS = "Stranger"

_CLASS_LEVEL = re.compile(
    r"(?:[:-] )?\(?(?:[A-Za-z]+ )?(?:[FTCWMPL]|MU|FM|Ftr|Thf|Clr|(?i:fighter|fighting[- ]man|thief"
    r"|cleric|magic[- ]user|ranger|paladin|assassin|gunslinger|gunfighter) ) ?(\d\d?)"
    r"(?:$|[),:;]| \(|(?= [A-Z][a-z]+$))"
)


def read_entries(
    found: Iterable[Entry | str], schema: SheetSchema, *, strict: bool = False
) -> Reading:
    """If `strict`, a value that the game does not allow is an error and not a note."""
    people: list[Person] = []
    ignored: list[str] = []
    for entry in found:
        if isinstance(entry, str):
            ignored.append(entry)
            continue
        builder = SheetBuilder(schema, strict)
        people += builder.people(entry)
        ignored += builder.ignored
        within_reach(len(people))
    return Reading(people, list(dict.fromkeys(filter(None, map(_worth_telling, ignored)))))


def _worth_telling(text: str) -> str:
    text = text.strip(" ,;:-/|").lstrip(".) ").rstrip("( ")
    if text.count("(") != text.count(")"):
        text = text.strip("().,; ")
    return text if any(char.isalnum() for char in text) and text not in ("and", "each") else ""


@dataclass
class SheetBuilder:
    """Turns one entry into the sheets of its people."""

    schema: SheetSchema
    strict: bool
    given: Sheet = field(default_factory=dict)
    guessed: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def people(self, entry: Entry) -> list[Person]:
        stats: dict[str, Token] = {}
        for token in (token for token in entry.tokens if token.key not in WEAPON_KEYS):
            if token.key in stats or token.key in (PROSE, REMARK, UNUSED):
                self.ignored.append(token.text)
            else:
                stats[token.key] = token
        each_hp = figures.each_hp(stats["hp"].value) if "hp" in stats else []
        with blame(quoted(entry.called or NAMELESS)):
            group = self._group(entry, stats, len(each_hp) or 1)
            if each_hp:
                del stats["hp"]
            self._arm(entry, stats)
            self._read_figures(stats)
            self.ignored += [f"hp {hp}" for hp in each_hp[group.size :]]
            return [self._person(group, each_hp, nth) for nth in range(group.size)]

    def _group(self, entry: Entry, stats: dict[str, Token], hit_points: int) -> Group:
        called = entry.called or (stats.pop("name").value if "name" in stats else "")
        group = group_of(called[:LONGEST_NAME].strip(), hit_points)
        if entry.exact_name and group.size == 1:
            group = Group(called[:LONGEST_NAME].strip())
        if "count" in stats and (count := figures.score(stats["count"].value)):
            group = group._replace(size=count[0])
            del stats["count"]
        if not 0 <= group.size <= MOST_FIGHTERS:
            raise SixgunError(f"{group.size:,} are too many: the most is {MOST_FIGHTERS}.")
        self.ignored += [group.ignored, called[LONGEST_NAME:], "" if group.size else called]
        if not group.name:
            self.guessed["name"] = ""
        return group._replace(called=group.called or NAMELESS)

    def _arm(self, entry: Entry, stats: dict[str, Token]) -> None:
        loadout = read_weapons(entry.tokens, self.schema.weapons)
        weapons: list[Sheet] = []
        if not loadout.attacks:
            loadout.attacks = attacks_in_prose(entry.tokens)
            self.notes += [
                f"{attack.name} is taken from the words below" for attack in loadout.attacks
            ]
        for attack in loadout.attacks:
            if len(weapons) > MOST_BACKUPS:
                self.ignored.append(attack.written)
                continue
            try:
                weapon, guess = self.schema.weapon(attack)
            except SixgunError as error:
                self._doubt(error, attack.written)
                continue
            if weapon not in weapons:
                weapons.append(dict(weapon))
                self.notes += [guess] if guess else []
            unused = [attack.remark, "blast" if attack.blast and "blast" not in weapon else ""]
            unused += [f"{attack.attacks} attacks" if attack.attacks > 1 else ""]
            self.ignored += [f"{weapon['name']}: {words}" for words in unused if words]
        if weapons:
            self.given |= {"weapon": weapons[0], "backup": weapons[1:]}
        if gear := ", ".join(loadout.gear):
            self.given["gear"] = gear[:MOST_GEAR].strip()
            self.ignored.append(gear[MOST_GEAR:])
        for clause in loadout.spare:
            ranked = _CLASS_LEVEL.match(clause)
            if ranked and "level" in self.schema.fields and not stats.keys() & {"level", "hd"}:
                stats["level"] = Token("level", ranked[1], clause)
                clause = clause[ranked.end() :]
            self.ignored.append(clause)

    def _read_figures(self, stats: dict[str, Token]) -> None:
        if "cha" in stats and "wil" not in stats and "wil" in self.schema.fields:
            stats["wil"] = stats.pop("cha")
        for key, token in stats.items():
            if not self._read(key, token.value, stats):
                self.ignored.append(token.text)
        if "hp" not in self.given and (level := self.given.get("level", 0)) > 1:
            dice = figures.hit_dice(str(level))
            self._set("hp", dice and Figure(dice.hp.value, f"the average for level {level}"))

    def _read(self, key: str, value: str, stats: Mapping[str, Token]) -> bool:
        """False if the game has no use for the stat, or its value makes no sense."""
        if key == "hd":
            dice = figures.hit_dice(value)
            ranked = "level" not in self.given and self._set("level", dice and dice.level)
            return ("hp" not in self.given and self._set("hp", dice and dice.hp)) or ranked
        if key == "aac":
            rising = figures.score(value)
            falling = rising and Figure(figures.BOTH_ACS - rising[0])
            return "ac" not in stats and self._set("ac", falling)
        if key not in self.schema.fields or (key == "level" and key in self.given):
            return False
        if key == "ac":
            return self._set(key, figures.armour_class(value))
        if key == "move":
            ac = figures.armour_class(stats["ac"].value) if "ac" in stats else None
            return self._set(key, figures.inches(value, descending_ac=bool(ac and not ac.guess)))
        if key == "hp" and (average := figures.average(value)):
            return self._set(key, Figure(average, f"the average of {value}"))
        if isinstance(self.schema.fields[key].kind, Number):
            return self._read_score(key, value)
        try:
            kind = self.schema.fields[key].kind
            if (read := kind.read(value)) is not None:
                self.given[key] = kind.write(read)
        except SixgunError as error:
            self._doubt(SixgunError(f"{key}: {error}"), "")
            return False
        return True

    def _read_score(self, key: str, value: str) -> bool:
        score = figures.score(value)
        if score and score[1] is not None and f"max_{key}" in self.schema.fields:
            self._set(f"max_{key}", Figure(score[1]))
        return self._set(key, score and Figure(score[0]))

    def _set(self, key: str, figure: Figure | None) -> bool:
        if figure is None or key not in self.schema.fields:
            return False
        self.given[key], guess = self._allowed(key, figure)
        self.guessed.pop(key, None)
        if guess:
            self.guessed[key] = guess
        return True

    def _allowed(self, key: str, figure: Figure) -> Figure:
        kind = self.schema.fields[key].kind
        assert isinstance(kind, Number)
        nearest = min(max(figure.value, kind.least), kind.most)
        with blame(key):
            value = kind.read(figure.value if self.strict else nearest)
        guess = f"the nearest allowed to {figure.value:g}" if value != figure.value else ""
        return Figure(value, guess or figure.guess)

    def _doubt(self, error: SixgunError, text: str) -> None:
        if self.strict:
            raise error
        self.notes.append(str(error).rstrip("."))
        self.ignored.append(text)

    def _person(self, group: Group, each_hp: list[int], nth: int) -> Person:
        if each_hp:
            guess = "" if nth < len(each_hp) else "the last of those listed"
            self._set("hp", Figure(each_hp[min(nth, len(each_hp) - 1)], guess))
        given, guessed = self.given | {"name": group.name}, dict(self.guessed)
        for key in self.schema.rules.stat_keys:
            most = given.get(f"max_{key}")
            if most is not None and (key not in given or key in guessed):
                given[key] = most
                guessed.pop(key, None)
            elif most is not None and given[key] > most:
                self._doubt(SixgunError(f"{key} {given[key]} is over its maximum, {most}."), "")
                given[f"max_{key}"] = given[key]
            elif key not in given:
                given[key], guessed[key] = self.schema.usual[key], ""
        sheet = self.schema.in_order({"max_hp": given["hp"], "backup": []} | given)
        notes = tuple(dict.fromkeys(self.notes))
        several = group.called if group.size > 1 else ""
        return Person(sheet, self.schema.in_order(guessed), notes, several)
