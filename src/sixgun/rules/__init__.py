"""The rules of the two games. Pure: they ask for named rolls and yield events."""

from typing import Any

from sixgun.rules.arizona.ruleset import Arizona
from sixgun.rules.common.ruleset import RuleSet
from sixgun.rules.odd.ruleset import Odd

RULE_SETS: dict[str, RuleSet[Any, Any]] = {"odd": Odd(), "arizona": Arizona()}
