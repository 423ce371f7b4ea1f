"""House rules: the defaults, with a file's and a scene's laid over them."""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path

from sixgun.core.charts import lay_over
from sixgun.core.errors import SixgunError, blame, naming_keys
from sixgun.core.fields import ValueDict, Values, Word, entries, write_fields
from sixgun.core.text import fold
from sixgun.reading.examples import file_or_built_in
from sixgun.reading.files import read_toml
from sixgun.rules import RULE_SETS
from sixgun.rules.common.ruleset import Rules

HouseSource = str | PathLike[str] | Values

GAME = Word(*RULE_SETS, aliases={rules.title: name for name, rules in RULE_SETS.items()})


def rule_set(name: object) -> Rules:
    with blame("rules"):
        return RULE_SETS[GAME.read(name)]


@cache
def default_house(rules: Rules) -> Values:
    return lay_over(rules.house_rules, {}, read_toml(rules.folder / "tables.toml"))


def ready_made(rules: Rules) -> dict[str, Path]:
    return {path.stem: path for path in sorted(rules.folder.glob("houses/*.toml"))}


def load_house(
    rules: Rules,
    source: HouseSource | None = None,
    under: Values | None = None,
) -> Values:
    """A file, a ready-made house rule's name or the same keys as a mapping, over the defaults."""
    under = under or default_house(rules)
    if source is None:
        return under
    if isinstance(source, Mapping):
        with blame("house"):
            return changed_house(rules, under, source)
    with naming_keys(), blame(str(source)):
        path = file_or_built_in(str(source), ready_made(rules), "ready-made house rule")
        return changed_house(rules, under, read_toml(path))


def changed_house(rules: Rules, under: Values, raw: object) -> ValueDict:
    """`under` with `raw` laid over it, which may name its game or keep to a `[house]` table."""
    given: ValueDict = {}
    for key, value in entries(raw).items():
        if fold(str(key)) == "house":
            given |= entries(value)
        elif fold(str(key)) != "rules":
            given[key] = value
        elif (other := rule_set(value)) is not rules:
            raise SixgunError(f"these house rules are for {other.name}, not for {rules.name}.")
    values = lay_over(rules.house_rules, under, given)
    rules.house(values)
    return values


def written_house(rules: Rules, values: Values) -> ValueDict:
    """House rules as plain data, which `load_house` reads back."""
    return write_fields([rule.field for rule in rules.house_rules], values)
