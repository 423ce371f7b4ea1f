"""From what was written to a game's sheets, with a record of each guess."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Flag, Number
from sixgun.core.notation import Damage
from sixgun.core.plurals import is_plural
from sixgun.core.text import quoted
from sixgun.reading.people import figures
from sixgun.reading.people.bystanders import bystander_for
from sixgun.reading.people.entry import BLANK, NEARBY, PROSE, REMARK, UNUSED, Entry, Sheet, Token
from sixgun.reading.people.figures import Figure
from sixgun.reading.people.groups import Group, group_of
from sixgun.reading.people.labels import ARMED
from sixgun.reading.people.loadout import WEAPON_KEYS, attacks_in_prose, read_loadout
from sixgun.reading.people.result import Person, Reading, within_reach
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.people.text.names import LONGEST_NAME
from sixgun.rules.common.scene import MOST_FIGHTERS
from sixgun.rules.common.sheet import MOST_BACKUPS, MOST_GEAR, MOST_NOTE
from sixgun.rules.common.weapons import NO_WEAPON

NAMELESS = "Stranger"
MOST_POINTS = 3  # of Armour: any more is an Armour Class
TICKS = ("x", "✓", "✔", "☑", "✅", "☒")
NO_PLAYER = ("no", "n", "false", "off", "0", "npc", "gm", "dm", "referee", "warden", "none")

_CLASS_LEVEL = re.compile(  # "F3", "(Rgr5)", "human Fighter 6"; or "120'", a move with no label
    r"(?:[:-] )?\(?(?:[A-Za-z-]+ \(?){0,3}?(?:(?:[FTCWMPL]|MU|FM|(?i:ftr|thf|clr|fighter|thief"
    r"|fighting[- ]man|magic[- ]user|ranger|paladin|assassin|gunslinger|gunfighter|druid|monk|bard"
    r"|wizard|mage|illusionist|barbarian|knight|warrior|rogue|priest|scout|dwarf|elf|halfling"
    r"|cleric|rgr|pal|asn|drd|mnk|brd|bbn|wiz|rog)) ?|[A-Z][A-Za-z]{1,3}|[ABDEIR])(\d\d?)"
    r"(?:$|[),:;/]| \(|(?= [A-Z][a-z]+$))|(\d{2,3}'(?: ?\(\d+'\))?)\)?$"
)


def read_entries(found: Iterable[Entry | str], schema: SheetSchema, strict: bool) -> Reading:
    """If `strict`, a value that the game does not allow is an error and not a note."""
    people, ignored = list[Person](), list[str]()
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


def _says_none(token: Token) -> bool:
    is_backup = token.text.lower().startswith("backup")
    return token.key in ARMED and token.value.lower() in ("none", "nil") and not is_backup


@dataclass
class SheetBuilder:
    """Turns one entry into the sheets of its people."""

    schema: SheetSchema
    strict: bool
    given: Sheet = field(default_factory=dict)
    guessed: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    hit_dice: Damage | None = None

    def people(self, entry: Entry) -> list[Person]:
        stats: dict[str, Token] = {}
        for token in (each for each in entry.tokens if each.key not in (*WEAPON_KEYS, NEARBY)):
            is_stat = token.key not in (PROSE, REMARK, UNUSED) and token.value != BLANK
            if not is_stat or stats.setdefault(token.key, token).value != token.value:
                self.ignored.append(token.text)
        note = stats.pop("note").value if "note" in stats else ""
        each_hp = figures.each_hp(stats["hp"].value) if "hp" in stats else []
        stats = {key: token for key, token in stats.items() if key != "hp" or not each_hp}
        with blame(quoted(entry.called or NAMELESS)):
            group = self._group(entry, stats, len(each_hp) or 1)
            self._arm(entry, stats)
            self._read_figures(stats)
            self.ignored += [f"hp {hp}" for hp in each_hp[group.size :]]
            unread = dict.fromkeys(filter(None, [note, *map(_worth_telling, self.ignored)]))
            if note := "; ".join(unread).replace(".; ", ". ")[:MOST_NOTE].strip():
                self.given["note"] = note
            self.ignored += [token.text for token in entry.tokens if token.key == NEARBY]
            return [self._person(group, each_hp, nth) for nth in range(group.size)]

    def _group(self, entry: Entry, stats: dict[str, Token], hit_points: int) -> Group:
        called = entry.called or (stats.pop("name").value if "name" in stats else "")
        group = group_of(called[:LONGEST_NAME].strip(), hit_points)
        dice = figures.hit_dice(stats["hd"].value) if "hd" in stats else None
        is_size = dice and hit_points < 2 and called.endswith(f"({dice.level.value})")  # Hydra (5)
        is_one = entry.exact_name and (group.size == 1 or group.may_be_name)
        if is_one or (is_size and not is_plural(called)):
            group = Group(called[:LONGEST_NAME].strip())
        if group.may_be_name:
            self.notes.append(f"taken as {group.size} people; for one, write {called} (1)")
        if "count" in stats and (count := figures.score(stats["count"].value)):
            group = group._replace(size=count[0])
            del stats["count"]
        if not 0 <= group.size <= MOST_FIGHTERS:
            wrong = "too few" if group.size < 0 else f"too many: the most is {MOST_FIGHTERS}"
            raise SixgunError(f"{group.size:,} are {wrong}.")
        self.ignored += [group.ignored, called[LONGEST_NAME:], "" if group.size else called]
        if not group.name:
            self.guessed["name"] = ""
        return group._replace(called=group.called or NAMELESS)

    def _arm(self, entry: Entry, stats: dict[str, Token]) -> None:
        loadout, weapons = read_loadout(entry, self.schema.chart.rows), list[Sheet]()
        if word := bystander_for(entry, loadout, self.schema.chart.row_like("fists") or "fists"):
            self.given["bystander"] = True
            self.notes.append(f"taken as a bystander, since the text says {quoted(word)}")
        elif not loadout.attacks and (none := list(filter(_says_none, entry.tokens))):
            self.given["weapon"] = NO_WEAPON
            loadout.spare = [each for each in loadout.spare if each != none[0].text]
        elif not loadout.attacks:
            loadout.attacks = attacks_in_prose(entry.tokens)
            self.notes += [f"{each.name} is taken from the words below" for each in loadout.attacks]
        self.ignored += [attack.written for attack in loadout.attacks[MOST_BACKUPS + 1 :]]
        for attack in loadout.attacks[: MOST_BACKUPS + 1]:
            try:
                weapon, guess = self.schema.weapon(attack)
            except SixgunError as error:
                self._doubt(error, attack.written)
                continue
            if weapon not in weapons:
                weapons.append(dict(weapon))
                self.notes += [guess] if guess else []
            unused = [attack.remark, "blast" if attack.blast and "blast" not in weapon else ""]
            unused += [f"{attack.times} attacks" if attack.times > 1 else ""]
            self.ignored += [f"{weapon['name']}: {words}" for words in unused if words]
        if weapons:
            self.given |= {"weapon": weapons[0], "backup": weapons[1:]}
        if gear := ", ".join(loadout.gear):
            self.given["gear"] = gear[:MOST_GEAR].strip()
            self.ignored.append(gear[MOST_GEAR:])
        for clause in loadout.spare:
            found = _CLASS_LEVEL.match(clause)
            key = "move" if found and found[2] else "level"
            is_new = key not in stats and (key == "move" or "hd" not in stats)
            if found and is_new and key in self.schema.fields:
                stats[key], clause = Token(key, found[1] or found[2], clause), clause[found.end() :]
            self.ignored.append(clause)

    def _read_figures(self, stats: dict[str, Token]) -> None:
        if "cha" in stats and "wil" not in stats and "wil" in self.schema.fields:
            stats["wil"] = stats.pop("cha")
        points = figures.score(stats["armour"].value) if "armour" in stats else None
        if points and points[0] > MOST_POINTS and "ac" not in stats and "ac" in self.schema.fields:
            stats["ac"] = stats.pop("armour")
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
            self.hit_dice = dice.dice if dice else None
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
        if key == "hp" and (rolled := figures.dice_of(value)):
            self.hit_dice = rolled
            return self._set(key, Figure(figures.average(rolled), f"the average of {value}"))
        if key == "player":  # yes, no, or the name of who plays him
            self.given[key] = value.lower() not in NO_PLAYER
            return len(value) < 2 or value.lower() in ("yes", "true", "on", *NO_PLAYER)
        if isinstance(kind := self.schema.fields[key].kind, Number):
            now, most = figures.score(value) or (None, None)
            self._set(f"max_{key}", None if most is None else Figure(most))
            return self._set(key, None if now is None else Figure(now))
        if isinstance(kind, Flag) and value.lower() in (*TICKS, key):
            value = "yes"
        try:
            if (read := kind.read(value)) is not None:
                self.given[key] = kind.write(read)
        except SixgunError as error:
            self._doubt(SixgunError(f"{key}: {error}"), "")
            return False
        return True

    def _set(self, key: str, figure: Figure | None) -> bool:
        kind = self.schema.fields[key].kind if key in self.schema.fields else None
        if figure is None or not isinstance(kind, Number):
            return False
        nearest = min(max(figure.value, kind.least), kind.most)
        with blame(key):
            self.given[key] = kind.read(figure.value if self.strict else nearest)
        self.guessed.pop(key, None)
        guess = f"the nearest allowed to {figure.value:g}" if nearest != figure.value else ""
        self.guessed |= {key: guess or figure.guess} if guess or figure.guess else {}
        return True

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
        notes, several = tuple(dict.fromkeys(self.notes)), group.called if group.size > 1 else ""
        return Person(sheet, self.schema.in_order(guessed), notes, several, self.hit_dice)
