"""From what was written to a game's sheets: how many people there are, and their figures."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Flag, Number
from sixgun.core.notation import Damage
from sixgun.core.plurals import is_plural
from sixgun.core.text import quoted
from sixgun.reading.people import figures
from sixgun.reading.people.arming import arm
from sixgun.reading.people.draft import SheetDraft, worth_telling
from sixgun.reading.people.entry import LOOSE, NEARBY, Entry, Token, words
from sixgun.reading.people.figures import Stated
from sixgun.reading.people.groups import Crowd, group_of
from sixgun.reading.people.labels import FIGURES
from sixgun.reading.people.loadout import WEAPON_KEYS
from sixgun.reading.people.parts import with_parts
from sixgun.reading.people.result import Person, Reading, within_reach
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.people.text.names import LONGEST_NAME
from sixgun.rules.common.scene import MOST_FIGHTERS
from sixgun.rules.common.sheet import MOST_NOTE

NAMELESS = "Stranger"
POINTS = ("0", "1", "2", "3")  # of Armour: anything else is an Armour Class
TICKS = ("x", "✓", "✔", "☑", "✅", "☒")
NO_PLAYER = ("no", "n", "false", "off", "0", "npc", "gm", "dm", "referee", "warden", "none")

_RUNS_ON = re.compile(r"(?:,? ?[-+/x\[] ?|, )\d(?:x?[^a-z,;]){0,20}(?=[,;]|$)", re.IGNORECASE)
_CLASS_LEVEL = re.compile(  # "F3", "(Rgr5)", "human Fighter 6"; or "120'", a move with no label
    r"(?:[:-] )?\(?(?:[A-Za-z-]+ \(?){0,3}?(?:(?:[FTCWMPL]|MU|FM|(?i:ftr|thf|clr|fighter|thief"
    r"|fighting[- ]man|magic[- ]user|ranger|paladin|assassin|gunslinger|gunfighter|druid|monk|bard"
    r"|wizard|mage|illusionist|barbarian|knight|warrior|rogue|priest|scout|dwarf|elf|halfling"
    r"|cleric|level|lvl|rgr|pal|asn|drd|mnk|brd|bbn|wiz|rog)) ?|[A-Z][A-Za-z]{1,3}|[ABDEIR])(\d\d?)"
    r"(?:$|[),:;/]| \(|(?= [A-Z][a-z]+$))|(\d{2,3}'(?: ?\(\d+'\))?)\)?$"
)


def read_entries(found: Sequence[Entry | str], schema: SheetSchema, strict: bool) -> Reading:
    people, ignored = list[Person](), list[str]()
    tokens = (token for each in found if isinstance(each, Entry) for token in each.tokens)
    ascending = figures.mostly_ascending(token.value for token in tokens if token.key == "ac")
    for entry in found:
        if isinstance(entry, str):
            ignored.append(entry)
            continue
        builder = SheetBuilder(schema, strict, ascending=ascending)
        people += builder.people(entry)
        ignored += builder.ignored
        within_reach(len(people))
    return Reading(people, list(dict.fromkeys(filter(None, map(worth_telling, ignored)))))


@dataclass
class SheetBuilder(SheetDraft):
    """Turns one entry into the sheets of its people."""

    ascending: bool = False  # whether the text's ACs are, on the whole
    hit_dice: Damage | None = None

    def people(self, entry: Entry) -> list[Person]:
        entry, stats = with_parts(entry), dict[str, Token]()
        for token in (each for each in entry.tokens if each.key not in (*WEAPON_KEYS, NEARBY)):
            first = stats.setdefault(token.key, token) if token.is_stat else None
            if first and token.key == "modifiers" and token.value not in first.value:
                stats[token.key] = words(f"{first.value}, {token.value}", token.key)
            elif not first or token.unsure or first.value != token.value:
                self.ignored += [] if token.key == "place" and first is token else [token.text]
                self.mark(token.key, token.text, used=first is token)
        for token in (each for each in entry.caption if each.key not in stats):
            stats[token.key] = token
            self.mark(token.key, token.text, used=True)
        note = stats.pop("note").value if "note" in stats else ""
        each_hp = figures.each_hp(stats["hp"].value) if "hp" in stats else []
        stats = {key: token for key, token in stats.items() if key != "hp" or not each_hp}
        with blame(quoted(entry.called or NAMELESS)):
            group = self._group(entry, stats, len(each_hp) or 1)
            two_guns = "modifiers" in stats and "two guns" in stats["modifiers"].value
            self._find_unlabelled(arm(self, entry, two_guns=two_guns), stats)
            self._read_figures(stats)
            self._mark_crowded_stats(entry)
            self.ignored += [f"hp {hp}" for hp in each_hp[group.size :]]
            unread = dict.fromkeys(filter(None, [note, *map(worth_telling, self.ignored)]))
            if note := "; ".join(unread).replace(".; ", ". ")[:MOST_NOTE].strip():
                self.given["note"] = note
            self.ignored += [token.text for token in entry.tokens if token.key == NEARBY]
            return [self._person(group, each_hp, nth) for nth in range(group.size)]

    def _group(self, entry: Entry, stats: dict[str, Token], hit_points: int) -> Crowd:
        called = entry.called or (stats.pop("name").value if "name" in stats else "")
        group = group_of(called[:LONGEST_NAME].strip(), hit_points)
        dice = figures.hit_dice(stats["hd"].value) if "hd" in stats else None
        is_size = dice and hit_points < 2 and called.endswith(f"({dice.level.value})")  # Hydra (5)
        is_one = entry.exact_name and (group.size == 1 or group.may_be_name)
        if is_one or (is_size and not is_plural(called)):
            group = Crowd(called[:LONGEST_NAME].strip())
        if group.may_be_name:
            self.doubts["name"] = f"taken as {group.size} people; for one, write {called} (1)"
        elif entry.unsure_name and group.name and group.size == 1:
            self.doubts["name"] = "other words near the stats could be the name"
        if "count" in stats and (count := figures.score(stats["count"].value)):
            group = group._replace(size=count[0])
            del stats["count"]
        if not 0 <= group.size <= MOST_FIGHTERS:
            wrong = "too few" if group.size < 0 else f"too many: the most is {MOST_FIGHTERS}"
            raise SixgunError(f"{group.size:,} are {wrong}.")
        self.ignored += [group.ignored, called[LONGEST_NAME:], "" if group.size else called]
        if group.ignored:  # it may be how many there are
            self.mark("name", group.ignored)
        if not group.name:
            self.guessed["name"] = ""
        return group._replace(called=group.called or NAMELESS)

    def _find_unlabelled(self, clauses: list[str], stats: dict[str, Token]) -> None:
        for clause in clauses:
            found = _CLASS_LEVEL.match(clause)
            key = "move" if found and found[2] else "level"
            is_new = key not in stats and (key == "move" or "hd" not in stats)
            if found and is_new and key in self.schema.fields:
                stats[key], clause = Token(key, found[1] or found[2], clause), clause[found.end() :]
            self.ignored.append(clause)

    def _read_figures(self, stats: dict[str, Token]) -> None:
        if "cha" in stats and "wil" not in stats and "wil" in self.schema.fields:
            stats["wil"] = stats.pop("cha")
        is_ac = "armour" in stats and stats["armour"].value.lstrip("+") not in POINTS
        if is_ac and not stats.keys() & {"ac", "aac"} and "ac" in self.schema.fields:
            stats["ac"] = stats.pop("armour")
        for key, token in stats.items():
            if not self._read(key, token.value, stats):
                self.ignored.append(token.text)
                dice = figures.hit_dice(token.value) if key == "hd" else None
                if not dice or self.given.get("level") != dice.level.value:
                    self.mark(key, token.text)
        if "hp" not in self.given and (level := self.given.get("level", 0)) > 1:
            dice = figures.hit_dice(str(level))
            self.set_figure("hp", dice and Stated(dice.hp.value, f"the average for level {level}"))

    def _read(self, key: str, value: str, stats: Mapping[str, Token]) -> bool:
        """False if the game has no use for the stat, or its value makes no sense."""
        if key == "hd":
            dice = figures.hit_dice(value)
            self.hit_dice = dice.dice if dice else None
            ranked = "level" not in self.given and self.set_figure("level", dice and dice.level)
            return ("hp" not in self.given and self.set_figure("hp", dice and dice.hp)) or ranked
        if key == "aac":
            rising = figures.score(value)
            falling = rising and Stated(figures.BOTH_ACS - rising[0])
            return "ac" not in stats and self.set_figure("ac", falling)
        if key not in self.schema.fields or (key == "level" and key in self.given):
            return False
        if key == "ac":
            return self.set_figure(key, figures.armour_class(value, ascending=self.ascending))
        if key == "flees_at" and value.lower() == "half":
            value = str((self.schema.usual | self.given)["hp"] // 2)
        if key == "move":
            ac = figures.armour_class(stats["ac"].value) if "ac" in stats else None
            return self.set_figure(
                key, figures.inches(value, descending_ac=bool(ac and not ac.guess))
            )
        if key == "hp" and (rolled := figures.dice_of(value)):
            self.hit_dice = rolled
            return self.set_figure(key, Stated(figures.average(rolled), f"the average of {value}"))
        if key == "player":  # yes, no, or the name of who plays him
            self.given[key] = value.lower() not in NO_PLAYER
            return len(value) < 2 or value.lower() in ("yes", "true", "on", *NO_PLAYER)
        if isinstance(kind := self.schema.fields[key].kind, Number):
            now, most = figures.score(value) or (None, None)
            self.set_figure(f"max_{key}", None if most is None else Stated(most))
            return self.set_figure(key, None if now is None else Stated(now))
        if isinstance(kind, Flag) and value.lower() in (*TICKS, key):
            value = "yes"
        try:
            if (read := kind.read(value)) is not None:
                self.given[key] = kind.write(read)
        except SixgunError as error:
            self.refuse_or_note(SixgunError(f"{key}: {error}"), "")
            return False
        return True

    def _mark_crowded_stats(self, entry: Entry) -> None:
        """A stat may have more figures than were read: `AC 6 / 4 / 2`, `hp 2, 3x5`."""
        for stat, after in pairwise([*entry.tokens, words("")]):
            more = _RUNS_ON.match(after.text) if after.key == LOOSE else None
            is_crowded = len(re.findall(r"\d+", stat.value)) > (4 if stat.key == "hd" else 2)
            if stat.key in FIGURES and (more or (is_crowded and not figures.each_hp(stat.value))):
                self.mark(stat.key, stat.text + (more[0] if more else ""), used=True)

    def _person(self, group: Crowd, each_hp: list[int], nth: int) -> Person:
        if each_hp:
            guess = "" if nth < len(each_hp) else "the last of those listed"
            self.set_figure("hp", Stated(each_hp[min(nth, len(each_hp) - 1)], guess))
        given, guessed = self.given | {"name": group.name}, dict(self.guessed)
        for key in self.schema.rules.stat_keys:
            most = given.get(f"max_{key}")
            if most is not None and (key not in given or key in guessed):
                given[key] = most
                guessed.pop(key, None)
            elif most is not None and given[key] > most:
                self.refuse_or_note(
                    SixgunError(f"{key} {given[key]} is over its maximum, {most}."), ""
                )
                given[f"max_{key}"] = given[key]
            elif key not in given:
                given[key], guessed[key] = self.schema.usual[key], ""
        sheet = self.schema.in_order({"max_hp": given["hp"], "backup": []} | given)
        notes, several = tuple(dict.fromkeys(self.notes)), group.called if group.size > 1 else ""
        return Person(
            sheet, self.schema.in_order(guessed), notes, several, self.hit_dice, self.doubts
        )
