"""The keys of a fighter's sheet that both games have."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sixgun.core.errors import SixgunError, unknown
from sixgun.core.fields import (
    Field,
    Flag,
    Kind,
    Maybe,
    Number,
    Several,
    Text,
    Word,
    read_fields,
    write_fields,
)
from sixgun.core.text import fold
from sixgun.rules.common.fighter import Status

MOST_HP = 9999
MOST_BACKUPS = 20
MOST_GEAR = 500
USUAL_WEAPON = "revolver"

NAME = Field("name", Text(), "Name")
SIDE = Field("side", Text(), "Side")
STATUS = Field("status", Word(*(status.value for status in Status)), "Status")
PART = (
    Field("gear", Maybe(Text(MOST_GEAR)), "Gear", ("equipment",)),
    Field("target", Maybe(Text()), "Aims at"),
    Field("player", Flag(), "Player character"),
    Field("keep", Flag(), "Keep for later scenes"),
    Field("hidden", Flag(), "Hidden"),
)


def hit_points(least: int) -> tuple[Field, Field]:
    return (
        Field("hp", Number(least, MOST_HP), "HP", ("hit points",)),
        Field("max_hp", Number(least, MOST_HP), "Full HP"),
    )


class WeaponKind(Kind):
    """A weapon's name from the table, or its keys, with the rest filled in from the table."""

    def __init__(
        self,
        fields: Sequence[Field],
        table: Mapping[str, Mapping[str, Any]],
        forge: Callable[..., Any],
    ) -> None:
        self.fields, self.table, self.forge = (NAME, *fields), table, forge
        self._names = {fold(name): name for name in table}

    def read(self, raw: object) -> Any:
        if isinstance(raw, str):
            if fold(raw) not in self._names:
                error = unknown("weapon", raw, self.table)
                error.args = (f'{error} For a new one, write {{ name = "...", damage = "d6" }}.',)
                raise error
            raw = {"name": raw}
        given = read_fields(self.fields, raw)
        name = given.pop("name", USUAL_WEAPON)
        name = self._names.get(fold(name), name)
        return self.forge(name=name, **{**self.table.get(name, self.table[USUAL_WEAPON]), **given})

    def write(self, value: Any) -> Any:
        """The name alone, or with only the keys that differ from the table's."""
        model = self.table.get(value.name, self.table[USUAL_WEAPON])
        changed = {key: getattr(value, key) for key in model if getattr(value, key) != model[key]}
        if value.name in self.table and not changed:
            return value.name
        return write_fields(self.fields, {"name": value.name, "damage": value.damage, **changed})

    def describe(self) -> dict[str, Any]:
        return {"kind": "weapon", "words": list(self.table)}


def weapon_fields(kind: WeaponKind) -> tuple[Field, Field]:
    return (
        Field("weapon", kind, "Weapon"),
        Field("backup", Several(kind, MOST_BACKUPS), "Backups", ("backups",)),
    )


def with_scores(values: Mapping[str, Any], usual: Mapping[str, int]) -> dict[str, Any]:
    """The values with each missing score filled in: the usual one, unless its maximum is lower."""
    return {key: min(n, values.get(f"max_{key}", n)) for key, n in usual.items()} | dict(values)


def within_maximum(values: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    """The values with each `max_` key filled in. A score above its maximum is an error."""
    filled = dict(values)
    for key in keys:
        if filled[key] > filled.setdefault(f"max_{key}", filled[key]):
            raise SixgunError(
                f"{key} is {filled[key]}, but max_{key} is only {filled[f'max_{key}']}. "
                f"Raise max_{key} too, or lower {key}."
            )
    return filled
