"""Sixgun's own files read back: a scene, a character's sheet, or what `read --json` printed."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Number, Several, Text, entries, read_fields
from sixgun.core.text import fold
from sixgun.reading.fighters import enlist, label_of, labelled
from sixgun.reading.files import parse_toml
from sixgun.reading.house import changed_house, default_house, rule_set
from sixgun.reading.people.entry import Sheet
from sixgun.reading.people.result import Person, Reading, within_reach
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.sheet_text import sheets_in
from sixgun.rules.common.fighter import Status

_SCENE = re.compile(r"(?im)^[ \t]{0,40}(?:\[\[ ?fighters? ?\]\]|rules ?= ?[\"']|fighters? ?= ?\[)")


def read_own(text: str, schema: SheetSchema) -> Reading | None:
    """The people in one of Sixgun's own files; None if the text is not one."""
    keys = None
    with suppress(ValueError, RecursionError):
        keys = json.loads(text)
    if isinstance(keys, dict) and isinstance(keys.get("fighters"), list):
        return _from_keys({k: v for k, v in keys.items() if k not in ("ignored", "notes")}, schema)
    if _SCENE.search(text):
        return _from_keys(parse_toml(text), schema)
    reading = Reading([], [])
    for sheet in sheets_in(text, schema.fields.values(), reading.ignored) if keys is None else ():
        reading.people.append(_from_sheet(sheet, schema))
        within_reach(len(reading.people))
    reading.number()
    return reading if reading.people else None


def _from_sheet(sheet: Sheet, schema: SheetSchema) -> Person:
    """The person on a character sheet. A figure too low to stand on is raised, and marked."""
    if fold(str(sheet.pop("status", ""))) == Status.DEAD:
        name = label_of(sheet, 1)
        raise SixgunError(f"{name} is dead. To play on, take the Status line off the sheet.")
    game, raised = sheet.pop("rules"), {}
    for key in schema.rules.stat_keys:
        kind = schema.fields[key].kind
        if isinstance(kind, Number) and kind.least > 0 and sheet.get(key) == "0":
            sheet[key], raised[key] = kind.least, "the nearest allowed to 0"
    (person,) = _from_keys({"rules": game, "fighter": [sheet]}, schema).people
    return replace(person, assumed={**person.assumed, **raised})


def _from_keys(written: Mapping[str, object], schema: SheetSchema) -> Reading:
    keys, rules = {fold(key): value for key, value in written.items()}, schema.rules
    if (other := rule_set(keys.pop("rules", rules.name))) is not rules:
        raise SixgunError(f"these fighters are for {other.name}, not for {rules.name}.")
    theirs = schema  # a weapon from the scene's own house rules keeps its figures
    if "house" in keys:
        with blame("house"):
            values = changed_house(rules, default_house(rules), keys["house"])
        theirs = SheetSchema(rules, rules.house(values))
    tables = keys.pop("fighter", None) or keys.pop("fighters", [])
    reading, names = Reading([], [f"the scene's {key}" for key in keys]), set[str]()
    for label, table in labelled("fighter", tables):
        with blame(label):
            for person in _people(dict(entries(table)), theirs, names, reading.ignored):
                if theirs is not schema:
                    _without_their_rows(person.sheet, schema)
                names.add(person.name)
                reading.people.append(person)
        within_reach(len(names))
    return reading


def _without_their_rows(sheet: Sheet, schema: SheetSchema) -> None:
    """Drop each weapon's `kind` if it is a row that only the scene's house rules had."""
    for weapon in (sheet["weapon"], *sheet["backup"]):
        if isinstance(weapon, dict) and weapon.get("kind") not in schema.chart.table:
            weapon.pop("kind", None)
    read_fields(list(schema.fields.values()), sheet)


def _people(table: Sheet, schema: SheetSchema, taken: set[str], ignored: list[str]) -> list[Person]:
    with blame("assumed"):
        marked = Several(Text(), len(schema.fields)).read(table.pop("assumed", []))
    enlisted, people = enlist(schema.rules, schema.house, table, taken), []
    for fighter, given in enlisted.fighters:
        needed = ("name", *schema.rules.stat_keys)
        shown = {"max_hp", "backup", *needed, *given}
        sheet = {k: v for k, v in schema.sheet_of(fighter).items() if k in shown and v is not None}
        assumed = {key: "" for key in needed if key not in given}
        notes = (enlisted.guesses,) if enlisted.guesses else ()
        people.append(Person(sheet, assumed, notes, doubts=dict.fromkeys(marked, "")))
        ignored += [f"the rolls of {fighter.name}"] if enlisted.rolls else []
    return people
