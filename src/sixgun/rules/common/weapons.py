"""A weapon on a sheet: a row of the chart, or a kind of one with figures of its own."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from sixgun.core.errors import SixgunError, unknown
from sixgun.core.fields import (
    Field,
    Kind,
    KindSpec,
    Several,
    ValueDict,
    Word,
    read_fields,
    write_fields,
)
from sixgun.core.text import fold
from sixgun.rules.common.fighter import Weapon
from sixgun.rules.common.sheet import MOST_BACKUPS, NAME, USUAL_WEAPON
from sixgun.rules.common.weapon_kinds import most_like

if TYPE_CHECKING:
    from sixgun.rules.common.weapon_phrases import Attack

NO_WEAPON = "none"
LONGEST_PHRASE = 300
NEARLY = 0.85  # how like a row's name a slip of the finger is


class WeaponKind(Kind[Weapon | None]):
    """A weapon in words, or its keys, with the rest filled in from the row that it is a kind of."""

    def __init__(
        self,
        fields: Sequence[Field],
        table: Mapping[str, Mapping[str, object]],
        forge: Callable[..., Weapon],
    ) -> None:
        self.fields = (NAME, Field("kind", Word(*table), "Kind of"), *fields)
        self.table, self.forge = table, forge
        self.rows = {fold(name): name for name in table}

    def read(self, raw: object) -> Weapon | None:
        if not isinstance(raw, str):
            return self.from_keys(raw)
        if fold(raw) in self.rows:
            return self.from_keys({"name": raw})
        return None if fold(raw) == NO_WEAPON else self._from_words(raw)

    def from_keys(self, raw: object) -> Weapon:
        """With no `kind`, keys that are left out come from the row of its name, or the revolver."""
        given = read_fields(self.fields, raw)
        kind: str = given.pop("kind", "")
        name: str = given.pop("name", kind or USUAL_WEAPON)
        name = self.rows.get(fold(name), name)
        model = self.table[kind or (name if name in self.table else USUAL_WEAPON)]
        figures = {**model, **given}
        kind = kind or self._infer_kind(name, figures, borrowed=len(given) < len(model))
        return self.forge(name=name, kind="" if kind == name else kind, **figures)

    def from_attack(self, attack: "Attack") -> Weapon:
        """The weapon that a stat line names: a Winchester has the figures of a rifle."""
        kind = self.row_like(attack.name) or USUAL_WEAPON
        is_row = fold(kind) in (fold(attack.name or kind), fold(attack.name)[:-1])
        keys: dict[str, object] = {"name": kind if is_row else attack.name, "kind": kind}
        if attack.dice:
            keys["damage"] = attack.dice
        if "blast" in self.table[kind] and (attack.blast or (attack.dice and not is_row)):
            keys["blast"] = attack.blast
        return self.from_keys(keys)

    def _from_words(self, words: str) -> Weapon:
        # Most scenes name only rows of the chart, and start sooner without these.
        from difflib import get_close_matches

        from sixgun.rules.common.weapon_phrases import read_attack

        attack = read_attack(" ".join(words[:LONGEST_PHRASE].split()))
        like = self.row_like(attack.name)
        near = get_close_matches(fold(attack.name), self.rows, n=1, cutoff=NEARLY)
        if attack.dice or (like and (not near or self.rows[near[0]] == like)):
            return self.from_attack(attack)
        error = unknown("weapon", words, self.table)
        raise SixgunError(f'{error} For a new one, add its dice, as in "Old Betsy (d8)".')

    def row_like(self, name: str) -> str | None:
        return self.rows.get(most_like(name, self.rows) or "")

    def row_of(self, weapon: Weapon) -> str:
        """The row that it follows. An old campaign does not say, and a row can be taken away."""
        if weapon.kind in self.table:
            return weapon.kind
        return self._infer_kind(weapon.name, vars(weapon), borrowed=False)

    def _infer_kind(self, name: str, figures: Mapping[str, object], *, borrowed: bool) -> str:
        """What its name suggests, unless its figures are more like the revolver's."""
        if name in self.table:
            return name
        like = self.row_like(name) or USUAL_WEAPON
        rows = (USUAL_WEAPON, like) if borrowed else (like, USUAL_WEAPON)  # the first wins a tie
        return min(rows, key=lambda row: len(self._unlike(row, figures)))

    def _unlike(self, row: str, figures: Mapping[str, object]) -> dict[str, object]:
        return {key: figures[key] for key, each in self.table[row].items() if figures[key] != each}

    def write(self, value: Weapon | None) -> object:
        """Only what differs from its row, so that it follows the row when that is changed."""
        if value is None:
            return NO_WEAPON
        row = self.row_of(value)
        own = self._unlike(row, vars(value))
        if value.name == row:
            return write_fields(self.fields, {"name": row, **own}) if own else row
        if row == USUAL_WEAPON != self.row_like(value.name):
            own["damage"] = value.damage  # it is a revolver only for want of a better row
        return write_fields(self.fields, {"name": value.name, "kind": row, **own})

    def in_full(self, weapon: Weapon) -> ValueDict:
        """Every key, and its kind if its name does not say."""
        keys = vars(weapon) | {"kind": self.row_of(weapon)}
        if keys["kind"] == weapon.name:
            del keys["kind"]
        return write_fields(self.fields, keys)

    def describe(self) -> KindSpec:
        return {"kind": "weapon", "words": list(self.table)}


class Backups(Several[Weapon | None]):
    """A list of weapons. A comma inside brackets, as in `keg (d10, blast)`, parts nothing."""

    def read(self, raw: object) -> tuple[Weapon, ...]:
        if isinstance(raw, str):
            raw = [part for part in re.split(r",(?![^()]{0,80}\))", raw) if part.strip()]
        return tuple(weapon for weapon in super().read(raw) if weapon)


def weapon_chart(sheet: Iterable[Field]) -> WeaponKind:
    """What reads and writes the weapons on a game's sheet."""
    return next(field.kind for field in sheet if isinstance(field.kind, WeaponKind))


def weapon_fields(kind: WeaponKind) -> tuple[Field, Field]:
    return (
        Field("weapon", kind, "Weapon"),
        Field("backup", Backups(kind, MOST_BACKUPS), "Backups", ("backups",)),
    )
