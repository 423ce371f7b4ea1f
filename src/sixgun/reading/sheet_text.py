"""A character as plain text to take home, a key to a line, which reads back even from a mail."""

import json
import math
import re
from collections.abc import Collection, Mapping
from contextlib import suppress

import yaml

from sixgun.core.errors import SixgunError
from sixgun.core.fields import Field, Flag, Number, Word
from sixgun.core.text import fold, printable, u_escaped
from sixgun.reading.formats.data import Data, parse_yaml
from sixgun.reading.house import default_house
from sixgun.reading.scene_writing import short_sheet
from sixgun.reading.weapons import sheet_fields
from sixgun.rules.common.fighter import Fighter, Weapon
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.sheet import STATUS
from sixgun.rules.common.weapons import NO_WEAPON, WeaponKind, weapon_chart

HEAD = "Sixgun character sheet"
AROUND_A_LINE = " \t>`"  # what a mail or a chat may put there
NEW_LINE = "|"  # begins a further line of a note, which a mail's own wrapping does not

_ESCAPED = r"\\|\n."  # what YAML makes of a line break, and of some emoji
_SIGNATURE = re.compile(
    r"(?m)^(?:--$|Sent (?:from|via|with) (?:my |[A-Z])|Get Outlook|On .* wrote:$)"
)


def sheet_text(rules: Rules, house: object, fighter: Fighter, without: Collection[str] = ()) -> str:
    """Every key that follows a kept character, but for those left `without` and the usual ones."""
    fields = {field.key: field for field in sheet_fields(rules, house)}
    usual_house = rules.house(default_house(rules))
    fields["note"] = fields["note"]._replace(label="Notes")  # on a player's sheet, they are hers
    charts = weapon_chart(fields.values()), weapon_chart(sheet_fields(rules, usual_house))
    # An empty purse is stated too, or the table that she comes back to would keep her old money.
    sheet = short_sheet(rules, house, fighter, also=["dollars"])
    sheet["weapon"] = _weapon(fighter.weapon, charts) if fighter.weapon else NO_WEAPON
    if fighter.backup:
        sheet["backup"] = [_weapon(weapon, charts) for weapon in fighter.backup]
    left_out = (*rules.for_one_scene, *without)
    lines = [_line(fields[key].label, value) for key, value in sheet.items() if key not in left_out]
    lines += [] if fighter.standing else [_line(STATUS.label, fighter.status.value)]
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


def _line(label: str, value: object) -> str:
    if isinstance(value, str):
        return f"{label}: " + f"\n{NEW_LINE} ".join(map(_written, value.split("\n"))) + "\n"
    if isinstance(value, list | dict):
        flow = yaml.safe_dump(
            value, default_flow_style=True, width=math.inf, allow_unicode=True, sort_keys=False
        )
        return f"{label}: {_quoted(value) if re.search(_ESCAPED, flow) else flow.strip()}\n"
    return f"{label}: {json.dumps(value)}\n"


def _written(text: str) -> str:
    """The text as it is, or in quotes if it would not otherwise read back."""
    is_bare = text == printable(text).strip(AROUND_A_LINE).strip() and _value(text) == text
    return text if is_bare else _quoted(text)


def _quoted(value: object) -> str:
    return u_escaped(json.dumps(value, ensure_ascii=False))


def _value(text: str, *, nested: bool = False) -> Data:
    """Quotes are taken off, and brackets hold a list or a weapon's keys."""
    if re.fullmatch(r"""(["']).*\1""", text) or (nested and text.startswith(("[", "{"))):
        with suppress(SixgunError):
            (value,) = parse_yaml(text)
            return value
    return text


def sheets_in(text: str, fields: Collection[Field], ignored: list[str]) -> list[dict[str, Data]]:
    """The keys of each sheet in a text, with its game as `rules`. Other lines are `ignored`."""
    labels = {fold(name): f for f in fields for name in (f.key, f.label, *f.aliases)}
    labels |= {"status": STATUS}
    text = text if HEAD in text else text.replace("\xa0", " ")  # as a web page has its spaces
    bare = "\n".join(line.strip(AROUND_A_LINE) for line in text.split("\n"))
    return [_sheet(part, labels, ignored) for part in bare.split(f"{HEAD}:")[1:]]


def _sheet(text: str, labels: Mapping[str, Field], ignored: list[str]) -> dict[str, Data]:
    game, _, body = text.partition("\n")
    body = body[1:].replace("\n\n", "\n") if body.startswith("\n") else body  # double-spaced
    rows: dict[Field, list[str]] = {}
    last: list[str] = []  # the lines of a value that may go on
    for line in _SIGNATURE.split(body)[0].split("\n"):
        label, _, value = line.partition(":")
        if (field := labels.get(fold(label))) and field not in rows and label != line:
            rows[field] = [value.strip()]
            last = [] if isinstance(field.kind, Number | Flag | Word) else rows[field]
        elif last and line:
            last.append(f"\n{line[1:]}" if line.startswith(NEW_LINE) else f" {line}")
        else:
            last = []
            ignored += [line] if line else []
    sheet: dict[str, Data] = {"rules": game.strip()}
    for field, pieces in rows.items():
        lines = map(str.strip, "".join(pieces).split("\n"))
        values = [_value(each, nested=field.kind.describe()["kind"] != "text") for each in lines]
        sheet[field.key] = "\n".join(map(str, values)) if values[1:] else values[0]
    return sheet
