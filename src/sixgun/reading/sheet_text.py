"""A character as plain text to take home, which reads back whole. It is YAML, a key to a line."""

import math
from collections.abc import Collection, Iterator
from contextlib import suppress

import yaml

from sixgun.core.errors import SixgunError
from sixgun.core.fields import Field, Number
from sixgun.core.text import fold
from sixgun.reading.formats.data import Data, parse_yaml
from sixgun.reading.house import default_house
from sixgun.reading.scene_writing import short_sheet
from sixgun.reading.weapons import sheet_fields
from sixgun.rules.common.fighter import Fighter, Weapon
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.weapons import NO_WEAPON, WeaponKind, weapon_chart

HEAD = "Sixgun character sheet"
AROUND_A_LINE = " \t>`"  # what a mail or a chat may put there


def sheet_text(rules: Rules, house: object, fighter: Fighter, without: Collection[str] = ()) -> str:
    """Every key that follows a kept character, but for those left `without` and the usual ones."""
    fields = {field.key: field for field in sheet_fields(rules, house)}
    usual_house = rules.house(default_house(rules))
    fields["note"] = fields["note"]._replace(label="Notes")  # on a player's sheet, they are hers
    charts = weapon_chart(fields.values()), weapon_chart(sheet_fields(rules, usual_house))
    sheet = short_sheet(rules, house, fighter)
    sheet["weapon"] = _weapon(fighter.weapon, charts) if fighter.weapon else NO_WEAPON
    if fighter.backup:
        sheet["backup"] = [_weapon(weapon, charts) for weapon in fighter.backup]
    left_out = (*rules.for_one_scene, *without)
    lines = [_line(fields[key], value) for key, value in sheet.items() if key not in left_out]
    return "".join([f"{HEAD}: {rules.name}\n", *lines])


def _weapon(weapon: Weapon, charts: tuple[WeaponKind, WeaponKind]) -> object:
    """The fewest words that give this weapon here, and its figures under the usual rules too."""
    here, usual = charts
    full = here.in_full(weapon)
    figures = {key: value for key, value in full.items() if key != "kind"}
    phrases = (weapon.name, *(f"{weapon.name} ({weapon.damage}{end})" for end in ("", " blast")))
    for form in (*phrases, here.write(weapon), figures):
        with suppress(SixgunError):
            ours, theirs = here.read(form), usual.read(form)
            same = ours and here.in_full(ours) == full
            if same and theirs and figures.items() <= usual.in_full(theirs).items():
                return form
    return full


def _line(field: Field, value: object) -> str:
    if isinstance(field.kind, Number) and isinstance(value, int):
        value = max(value, field.kind.least)  # a sheet cannot say that he is down
    is_nested = isinstance(value, list | dict)
    text = yaml.safe_dump(
        value if is_nested else {field.label: value},
        default_flow_style=is_nested,
        default_style=None if all(map(_is_safe_bare, _texts(value))) else '"',
        width=math.inf,
        allow_unicode=True,
        sort_keys=False,
    )
    return f"{field.label}: {text}" if is_nested else text


def _is_safe_bare(text: str) -> bool:
    return text.isprintable() and text == text.rstrip(AROUND_A_LINE)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
    else:
        yield str(value)


def sheets_in(text: str, fields: Collection[Field]) -> Iterator[tuple[Data, dict[str, Data]]]:
    """The game and the keys of each sheet in a text. A sheet ends at an empty line."""
    keys = {fold(field.label): field.key for field in fields}
    for part in "\n".join(line.strip(AROUND_A_LINE) for line in text.split("\n")).split(f"{HEAD}:")[
        1:
    ]:
        sheet, *_ = parse_yaml(f"{HEAD}: " + part.partition("\n\n")[0])
        assert isinstance(sheet, dict)
        game = sheet.pop(HEAD)
        yield game, {keys.get(fold(label), label): value for label, value in sheet.items()}
