"""A weapon on a sheet: its name from the chart, or its own figures."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sixgun.core.errors import unknown
from sixgun.core.fields import Field, Kind, KindSpec, Several, read_fields, write_fields
from sixgun.core.text import fold
from sixgun.rules.common.sheet import MOST_BACKUPS, NAME, USUAL_WEAPON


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
        name: str = given.pop("name", USUAL_WEAPON)
        name = self._names.get(fold(name), name)
        return self.forge(name=name, **{**self.table.get(name, self.table[USUAL_WEAPON]), **given})

    def write(self, value: Any) -> Any:
        """The name alone, or with only the keys that differ from the table's."""
        model = self.table.get(value.name, self.table[USUAL_WEAPON])
        changed = {key: getattr(value, key) for key in model if getattr(value, key) != model[key]}
        if value.name in self.table and not changed:
            return value.name
        return write_fields(self.fields, {"name": value.name, "damage": value.damage, **changed})

    def describe(self) -> KindSpec:
        return {"kind": "weapon", "words": list(self.table)}


def weapon_fields(kind: WeaponKind) -> tuple[Field, Field]:
    return (
        Field("weapon", kind, "Weapon"),
        Field("backup", Several(kind, MOST_BACKUPS), "Backups", ("backups",)),
    )
