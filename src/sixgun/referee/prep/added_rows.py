"""Rows that house rules added to a chart, such as a Gatling gun, kept with the prep that uses them.

Prep outlasts an undo or a change of house rules, and a scene's file goes to other campaigns.
"""

import json
from collections.abc import Mapping
from typing import cast

from sixgun.core.charts import NamedRows, Rows
from sixgun.core.fields import Values
from sixgun.core.text import fold
from sixgun.reading.house import changed_house, default_house
from sixgun.referee.prep.state import AddedRows, Keys, Shelved
from sixgun.rules.common.ruleset import Rules


def rows_used(rules: Rules, house: Values, sheets: object) -> AddedRows:
    """The added rows that these written sheets name."""
    written, usual, used = json.dumps(sheets), default_house(rules), AddedRows()
    for rule in rules.house_rules:
        if isinstance(rule.kind, Rows):
            added = {
                name: row for name, row in house[rule.key].items() if name not in usual[rule.key]
            }
            if named := {name: row for name, row in added.items() if json.dumps(name) in written}:
                used[rule.key] = {name: dict(row) for name, row in rule.kind.write(named).items()}
    return used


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
