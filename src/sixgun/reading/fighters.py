"""The `[[fighter]]` tables of a scene."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sixgun.core.errors import SixgunError, blame, unknown
from sixgun.core.fields import Field, Number, Several, entries, read_fields
from sixgun.core.notation import MOST_SIDES
from sixgun.core.text import fold, quoted
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import RuleSet
from sixgun.rules.common.scene import MOST_FIGHTERS

ROLLS = Field("rolls", Several(Number(1, MOST_SIDES), 100_000), "Dice already rolled")


class Cast(NamedTuple):
    fighters: dict[str, Fighter]
    rolls: dict[str, tuple[int, ...]]
    warnings: list[str]


def read_cast(rules: RuleSet[Any, Any], house: Any, tables: object) -> Cast:
    if not isinstance(tables, list | tuple):
        raise SixgunError("each fighter starts with [[fighter]], in double brackets.")
    within_crowd(len(tables))
    cast = Cast({}, {}, [])
    fields = (*rules.sheet(house), ROLLS)
    for nth, table in enumerate(tables, 1):
        with blame(f"fighter {_label(table, nth)}"):
            values = read_fields(fields, table)
            rolls = values.pop("rolls", ())
            fighter = rules.new_fighter(values, house)
            if fighter.name in cast.fighters:
                raise SixgunError("two fighters have this name. Give each a name of their own.")
        cast.fighters[fighter.name] = fighter
        cast.rolls[fighter.name] = rolls
    return cast


def within_crowd(fighters: int) -> None:
    if fighters > MOST_FIGHTERS:
        raise SixgunError(f"{fighters:,} fighters are too many: the most is {MOST_FIGHTERS}.")


def _label(table: object, nth: int) -> str:
    keys = entries(table).items() if isinstance(table, Mapping) else ()
    return next((quoted(value) for key, value in keys if fold(str(key)) == "name"), str(nth))


def named(name: str, names: Iterable[str]) -> str:
    """The fighter whose name this is, in any letter case."""
    names = list(names)
    alike = [name] if name in names else [each for each in names if fold(each) == fold(name)]
    if len(alike) != 1:
        raise unknown("fighter", name, names)
    return alike[0]


def with_known_target(fighter: Fighter, names: Iterable[str]) -> Fighter:
    if fighter.target is None:
        return fighter
    with blame(f"fighter {quoted(fighter.name)}: target"):
        target = named(fighter.target, names)
        if target == fighter.name:
            raise SixgunError("nobody can aim at themselves. Name another fighter.")
    return fighter.but(target=target)
