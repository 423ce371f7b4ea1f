"""The rules of the two games. Pure: they ask for named rolls and yield events."""

from sixgun.rules.arizona import actions as _arizona_actions  # noqa: F401 - registers them
from sixgun.rules.arizona.ruleset import Arizona
from sixgun.rules.common import flight, handling, peaceful, watching  # noqa: F401
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.odd.ruleset import Odd

RULE_SETS: dict[str, Rules] = {"odd": Odd(), "arizona": Arizona()}
