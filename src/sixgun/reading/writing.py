"""House rules written out as a commented TOML file to edit."""

import textwrap
from collections.abc import Mapping
from typing import Any

import tomlkit

from sixgun.core.charts import Chart
from sixgun.reading.house import written_house
from sixgun.rules.common.ruleset import RuleSet

MARKS = {
    "post": "the post says so",
    "base": "from the game that the post builds on",
    "ours": "the sources are silent, and this is Sixgun's ruling or number",
}


def house_toml(rules: RuleSet[Any, Any], values: Mapping[str, Any]) -> str:
    written = written_house(rules, values)
    parts = [
        _comment(f"House rules for {rules.credit}."),
        _comment(
            "Edit this file and give it with --house FILE. What you delete keeps its default."
        ),
        *(_comment(f"[{mark}]: {meaning}.") for mark, meaning in MARKS.items()),
        f'\nrules = "{rules.name}"\n',
    ]
    # In TOML the switches must come before the first table.
    for rule in sorted(rules.house_rules, key=lambda rule: isinstance(rule.kind, Chart)):
        parts.append("\n" + _comment(f"[{rule.source}] {rule.about}"))
        if isinstance(rule.kind, Chart):
            parts += [f"[{rule.key}]\n", toml_keys(written[rule.key])]
        else:
            parts.append(toml_keys({rule.key: written[rule.key]}))
    return "".join(parts)


def toml_keys(values: Mapping[str, Any]) -> str:
    """A key to a line, with any table inside written on that line."""
    return "".join(
        f"{tomlkit.key(key).as_string()} = {_inline(value).as_string()}\n"
        for key, value in values.items()
    )


def _inline(value: Any) -> Any:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(_inline(each) for each in value)
        return array
    return tomlkit.item(value)


def _comment(text: str) -> str:
    return "".join(f"# {row}\n" for row in textwrap.wrap(text, 98))
