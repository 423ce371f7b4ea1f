"""A sheet's fields as people fill them in, with a weapon in words: `Bowie knife (d4)`."""

import re
from typing import TYPE_CHECKING

from sixgun.core.errors import SixgunError, unknown
from sixgun.core.fields import Field, Kind, Several
from sixgun.core.text import fold
from sixgun.rules.common.fighter import Weapon
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.sheet import MOST_BACKUPS, USUAL_WEAPON
from sixgun.rules.common.weapons import NO_WEAPON, WeaponKind, weapon_chart

if TYPE_CHECKING:
    from sixgun.reading.weapons.phrases import Arming

LONGEST_PHRASE = 300
NEARLY = 0.85  # how like a row's name a slip of the finger is


def sheet_fields(rules: Rules, house: object) -> list[Field]:
    """The game's sheet, for reading what somebody wrote."""
    sheet = rules.sheet(house)
    chart = weapon_chart(sheet)
    weapon = WeaponInWords(chart.figures, chart.table, chart.forge)
    kinds: dict[str, Kind] = {"weapon": weapon, "backup": Backups(weapon, MOST_BACKUPS)}
    return [field._replace(kind=kinds.get(field.key, field.kind)) for field in sheet]


class WeaponInWords(WeaponKind):
    def read(self, raw: object) -> Weapon | None:
        if not isinstance(raw, str) or fold(raw) in (NO_WEAPON, *self.rows):
            return super().read(raw)
        # Most scenes name only rows of the chart, and start sooner without these.
        from difflib import get_close_matches

        from sixgun.reading.weapons.phrases import read_attack

        attack = read_attack(" ".join(raw[:LONGEST_PHRASE].split()))
        like = self.row_like(attack.name)
        near = get_close_matches(fold(attack.name), self.rows, n=1, cutoff=NEARLY)
        if attack.dice or (like and (not near or self.rows[near[0]] == like)):
            return weapon_for(attack, self)
        error = unknown("weapon", raw, self.table)
        raise SixgunError(f'{error} For a new one, add its dice, as in "Old Betsy (d8)".')


def weapon_for(attack: "Arming", chart: WeaponKind) -> Weapon:
    """The weapon that a stat line names: a Winchester has the figures of a rifle."""
    kind = chart.row_like(attack.name) or USUAL_WEAPON
    is_row = fold(kind) in (fold(attack.name or kind), fold(attack.name)[:-1])
    keys: dict[str, object] = {"name": kind if is_row else attack.name, "kind": kind}
    if attack.dice:
        keys["damage"] = attack.dice
    if "blast" in chart.table[kind] and (attack.blast or (attack.dice and not is_row)):
        keys["blast"] = attack.blast
    return chart.from_keys(keys)


class Backups(Several[Weapon | None]):
    """A list of weapons. A comma inside brackets, as in `keg (d10, blast)`, parts nothing."""

    def read(self, raw: object) -> tuple[Weapon, ...]:
        if isinstance(raw, str):
            raw = [part for part in re.split(r",(?![^()]{0,80}\))", raw) if part.strip()]
        return tuple(weapon for weapon in super().read(raw) if weapon)
