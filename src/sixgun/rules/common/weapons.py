"""A weapon on a sheet: a row of the chart, or a kind of one with figures of its own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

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

NO_WEAPON = "none"


class WeaponKind(Kind[Weapon | None]):
    """A row's name, or a weapon's keys with the rest filled in from the row that it follows."""

    def __init__(
        self,
        fields: Sequence[Field],
        table: Mapping[str, Mapping[str, object]],
        forge: Callable[..., Weapon],
    ) -> None:
        self.fields = (NAME, Field("kind", Word(*table), "Kind of"), *fields)
        self.figures, self.table, self.forge = fields, table, forge

    @cached_property
    def rows(self) -> dict[str, str]:
        return {fold(name): name for name in self.table}

    def read(self, raw: object) -> Weapon | None:
        if not isinstance(raw, str):
            return self.from_keys(raw)
        if fold(raw) == NO_WEAPON and NO_WEAPON not in self.rows:
            return None
        return self.from_keys({"name": Word(*self.table).read(raw)})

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


def weapon_chart(sheet: Iterable[Field]) -> WeaponKind:
    """What reads and writes the weapons on a game's sheet."""
    return next(field.kind for field in sheet if isinstance(field.kind, WeaponKind))


def weapon_fields(kind: WeaponKind) -> tuple[Field, Field]:
    return (
        Field("weapon", kind, "Weapon"),
        Field("backup", Several(kind, MOST_BACKUPS), "Backups", ("backups",)),
    )
