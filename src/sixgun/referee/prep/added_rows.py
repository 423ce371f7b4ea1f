"""Rows that house rules added to a chart, such as a Gatling gun, kept with the prep that uses them.

Prep outlasts an undo or a change of house rules, and a scene's file goes to other campaigns.
"""

from collections.abc import Iterator, Mapping
from typing import cast

from sixgun.core.charts import NamedRows, Rows
from sixgun.core.fields import Values
from sixgun.core.text import fold
from sixgun.reading.house import changed_house, default_house
from sixgun.referee.prep.state import AddedRows, Keys, Shelved
from sixgun.rules.common.ruleset import Rules

# The keys of a sheet that name rows of a chart. A condition may be named for a modifier.
NAMING_KEYS = ("weapon", "backup", "stance", "modifiers", "conditions")


def rows_used(rules: Rules, house: Values, sheets: list[Keys]) -> AddedRows:
    """The added rows that these written sheets name."""
    named = set(_names([sheet.get(key) for sheet in sheets for key in NAMING_KEYS]))
    usual, used = default_house(rules), AddedRows()
    for rule in rules.house_rules:
        if isinstance(rule.kind, Rows):
            wanted = named - usual[rule.key].keys()
            if added := {name: row for name, row in house[rule.key].items() if name in wanted}:
                used[rule.key] = {name: dict(row) for name, row in rule.kind.write(added).items()}
    return used


def _names(value: object) -> Iterator[str]:
    """The words in a sheet's value, such as a weapon's name and the row that it is a kind of."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _names(each)


def with_rows(rules: Rules, house: Values, rows: AddedRows) -> Values:
    """The house rules with any of these rows that they lack. If they lack none, the same object."""
    lacking = {
        key: {name: row for name, row in chart.items() if fold(name) not in map(fold, house[key])}
        for key, chart in rows.items()
    }
    return changed_house(rules, house, lacking) if any(lacking.values()) else house


def standing_alone(shelved: Shelved) -> Keys:
    """A prepared scene's keys, with its added rows among its own house rules."""
    if not shelved.get("rows"):
        return shelved["scene"]
    house = dict(cast(Mapping[str, NamedRows], shelved["scene"].get("house", {})))
    for key, chart in shelved["rows"].items():
        # Rows whose names differ only in case are one row, and the later figures win.
        own = house.pop(next((each for each in house if fold(each) == key), key), {})
        house[key] = chart | {name: {**chart.get(name, {}), **row} for name, row in own.items()}
    return shelved["scene"] | {"house": house}
