"""From what was written to a game's sheets, with a record of each guess."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Number
from sixgun.core.text import quoted
from sixgun.reading.people import figures
from sixgun.reading.people.entry import PROSE, REMARK, UNUSED, Entry, Said
from sixgun.reading.people.figures import Figure
from sixgun.reading.people.game import Game
from sixgun.reading.people.groups import Party, party_of
from sixgun.reading.people.names import LONGEST_NAME
from sixgun.reading.people.result import Person, Reading, within_reach
from sixgun.reading.people.weapons import WEAPON_KEYS, arms_in_prose, read_weapons
from sixgun.rules.common.scene import MOST_FIGHTERS
from sixgun.rules.common.sheet import MOST_BACKUPS, MOST_GEAR

NAMELESS = "Stranger"

_CLASS_LEVEL = re.compile(
    r"(?:[:-] )?\(?(?:[A-Za-z]+ )?(?:[FTCWMPL]|MU|FM|Ftr|Thf|Clr|(?i:fighter|fighting[- ]man|thief"
    r"|cleric|magic[- ]user|ranger|paladin|assassin|gunslinger|gunfighter) ) ?(\d\d?)"
    r"(?:$|[),:;]| \(|(?= [A-Z][a-z]+$))"
)


def read_entries(found: Iterable[Entry | str], game: Game, *, strict: bool = False) -> Reading:
    """If `strict`, a value that the game does not allow is an error and not a note."""
    people: list[Person] = []
    ignored: list[str] = []
    for entry in found:
        if isinstance(entry, str):
            ignored.append(entry)
            continue
        draft = Draft(game, strict)
        people += draft.people(entry)
        ignored += draft.ignored
        within_reach(len(people))
    return Reading(people, list(dict.fromkeys(filter(None, map(_worth_telling, ignored)))))


def _worth_telling(text: str) -> str:
    text = text.strip(" ,;:-/|").lstrip(".) ").rstrip("( ")
    if text.count("(") != text.count(")"):
        text = text.strip("().,; ")
    return text if any(char.isalnum() for char in text) and text not in ("and", "each") else ""


@dataclass
class Draft:
    """One entry on its way to being a sheet."""

    game: Game
    strict: bool
    given: dict[str, Any] = field(default_factory=dict)
    guessed: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def people(self, entry: Entry) -> list[Person]:
        stats: dict[str, Said] = {}
        for said in (said for said in entry.said if said.key not in WEAPON_KEYS):
            if said.key in stats or said.key in (PROSE, REMARK, UNUSED):
                self.ignored.append(said.text)
            else:
                stats[said.key] = said
        each_hp = figures.each_hp(stats["hp"].value) if "hp" in stats else []
        with blame(quoted(entry.called or NAMELESS)):
            party = self._party(entry, stats, len(each_hp) or 1)
            if each_hp:
                del stats["hp"]
            self._arm(entry, stats)
            self._read_figures(stats)
            self.ignored += [f"hp {hp}" for hp in each_hp[party.size :]]
            return [self._person(party, each_hp, nth) for nth in range(party.size)]

    def _party(self, entry: Entry, stats: dict[str, Said], hit_points: int) -> Party:
        called = entry.called or (stats.pop("name").value if "name" in stats else "")
        party = party_of(called[:LONGEST_NAME].strip(), hit_points)
        if entry.exact_name and party.size == 1:
            party = Party(called[:LONGEST_NAME].strip())
        if "count" in stats and (count := figures.score(stats["count"].value)):
            party = party._replace(size=count[0])
            del stats["count"]
        if not 0 <= party.size <= MOST_FIGHTERS:
            raise SixgunError(f"{party.size:,} are too many: the most is {MOST_FIGHTERS}.")
        self.ignored += [party.ignored, called[LONGEST_NAME:], "" if party.size else called]
        if not party.name:
            self.guessed["name"] = ""
        return party._replace(called=party.called or NAMELESS)

    def _arm(self, entry: Entry, stats: dict[str, Said]) -> None:
        armed = read_weapons(entry.said, self.game.weapons)
        weapons: list[dict[str, Any]] = []
        if not armed.arms:
            armed.arms = arms_in_prose(entry.said)
            self.notes += [f"{arm.name} is taken from the words below" for arm in armed.arms]
        for arm in armed.arms:
            if len(weapons) > MOST_BACKUPS:
                self.ignored.append(arm.written)
                continue
            try:
                weapon, guess = self.game.weapon(arm)
            except SixgunError as error:
                self._doubt(error, arm.written)
                continue
            if weapon not in weapons:
                weapons.append(dict(weapon))
                self.notes += [guess] if guess else []
            unused = [arm.remark, "blast" if arm.blast and "blast" not in weapon else ""]
            unused += [f"{arm.attacks} attacks" if arm.attacks > 1 else ""]
            self.ignored += [f"{weapon['name']}: {words}" for words in unused if words]
        if weapons:
            self.given |= {"weapon": weapons[0], "backup": weapons[1:]}
        if gear := ", ".join(armed.gear):
            self.given["gear"] = gear[:MOST_GEAR].strip()
            self.ignored.append(gear[MOST_GEAR:])
        for clause in armed.spare:
            ranked = _CLASS_LEVEL.match(clause)
            if ranked and "level" in self.game.fields and not stats.keys() & {"level", "hd"}:
                stats["level"] = Said("level", ranked[1], clause)
                clause = clause[ranked.end() :]
            self.ignored.append(clause)

    def _read_figures(self, stats: dict[str, Said]) -> None:
        if "cha" in stats and "wil" not in stats and "wil" in self.game.fields:
            stats["wil"] = stats.pop("cha")
        for key, said in stats.items():
            if not self._read(key, said.value, stats):
                self.ignored.append(said.text)
        if "hp" not in self.given and (level := self.given.get("level", 0)) > 1:
            dice = figures.hit_dice(str(level))
            self._set("hp", dice and Figure(dice.hp.value, f"the average for level {level}"))

    def _read(self, key: str, value: str, stats: Mapping[str, Said]) -> bool:
        """False if the game has no use for the stat, or its value makes no sense."""
        if key == "hd":
            dice = figures.hit_dice(value)
            ranked = "level" not in self.given and self._set("level", dice and dice.level)
            return ("hp" not in self.given and self._set("hp", dice and dice.hp)) or ranked
        if key == "aac":
            rising = figures.score(value)
            falling = rising and Figure(figures.BOTH_ACS - rising[0])
            return "ac" not in stats and self._set("ac", falling)
        if key not in self.game.fields or (key == "level" and key in self.given):
            return False
        if key == "ac":
            return self._set(key, figures.armour_class(value))
        if key == "move":
            ac = figures.armour_class(stats["ac"].value) if "ac" in stats else None
            return self._set(key, figures.inches(value, descending_ac=bool(ac and not ac.guess)))
        if key == "hp" and (average := figures.average(value)):
            return self._set(key, Figure(average, f"the average of {value}"))
        if isinstance(self.game.fields[key].kind, Number):
            return self._read_score(key, value)
        try:
            kind = self.game.fields[key].kind
            if (read := kind.read(value)) is not None:
                self.given[key] = kind.write(read)
        except SixgunError as error:
            self._doubt(SixgunError(f"{key}: {error}"), "")
            return False
        return True

    def _read_score(self, key: str, value: str) -> bool:
        score = figures.score(value)
        if score and score[1] is not None and f"max_{key}" in self.game.fields:
            self._set(f"max_{key}", Figure(score[1]))
        return self._set(key, score and Figure(score[0]))

    def _set(self, key: str, figure: Figure | None) -> bool:
        if figure is None or key not in self.game.fields:
            return False
        self.given[key], guess = self._allowed(key, figure)
        self.guessed.pop(key, None)
        if guess:
            self.guessed[key] = guess
        return True

    def _allowed(self, key: str, figure: Figure) -> Figure:
        kind = self.game.fields[key].kind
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

    def _person(self, party: Party, each_hp: list[int], nth: int) -> Person:
        if each_hp:
            guess = "" if nth < len(each_hp) else "the last of those listed"
            self._set("hp", Figure(each_hp[min(nth, len(each_hp) - 1)], guess))
        given, guessed = self.given | {"name": party.name}, dict(self.guessed)
        for key in self.game.rules.stat_keys:
            most = given.get(f"max_{key}")
            if most is not None and (key not in given or key in guessed):
                given[key] = most
                guessed.pop(key, None)
            elif most is not None and given[key] > most:
                self._doubt(SixgunError(f"{key} {given[key]} is over its maximum, {most}."), "")
                given[f"max_{key}"] = given[key]
            elif key not in given:
                given[key], guessed[key] = self.game.usual[key], ""
        sheet = self.game.in_order({"max_hp": given["hp"], "backup": []} | given)
        notes = tuple(dict.fromkeys(self.notes))
        group = party.called if party.size > 1 else ""
        return Person(sheet, self.game.in_order(guessed), notes, group)
