"""House rules and scenes, written out as commented TOML files to edit."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import tomlkit
import tomlkit.items

from sixgun.core.charts import Chart
from sixgun.core.fields import Values
from sixgun.core.text import printable, u_escaped
from sixgun.reading.house import written_house
from sixgun.rules.common.ruleset import Rules

MARKS = {
    "post": "the post says so",
    "base": "from the game that the post builds on",
    "ours": "the sources are silent, and this is Sixgun's ruling or number",
}


def house_toml(rules: Rules, values: Values) -> str:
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


class Listed(NamedTuple):
    """A fighter's sheet, with a remark beside any of its keys and others above it."""

    sheet: Values
    beside: Mapping[str, str] = {}
    above: Sequence[str] = ()


def scene_toml(
    rules: Rules, fighters: Iterable[Listed], head: str, foot: Iterable[str] = ()
) -> str:
    parts = [_comment(head), f'rules = "{rules.name}"\n']
    for sheet, beside, above in fighters:
        parts += ["\n[[fighter]]\n", *map(_comment, above)]
        for key, value in sheet.items():
            remark = f"  # {printable(beside[key])}" if key in beside else ""
            parts.append(f"{toml_keys({key: value}).rstrip()}{remark}\n")
    ending = "".join(map(_comment, foot))
    return "".join(parts) + (ending and f"\n{ending}")


def toml_keys(values: Values) -> str:
    """A key to a line, with any table inside written on that line."""
    return "".join(
        u_escaped(f"{tomlkit.key(key).as_string()} = {_inline(value).as_string()}") + "\n"
        for key, value in values.items()
    )


def _inline(value: object) -> tomlkit.items.Item:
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
    return "".join(f"# {row}\n" for row in textwrap.wrap(printable(text), 98))
