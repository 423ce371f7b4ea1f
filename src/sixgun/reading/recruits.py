"""New gunfighters, rolled up and written as a scene file's sheets."""

import secrets
from collections.abc import Collection

from sixgun.core.dice import TableDice
from sixgun.core.errors import blame
from sixgun.core.fields import Number, ValueDict
from sixgun.rules.common.names import period_name
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.scene import MOST_FIGHTERS


def recruits(
    rules: Rules, house: object, count: int, seed: int | None, taken: Collection[str] = ()
) -> list[ValueDict]:
    """So many new sheets. One seed gives the same people, and a larger count adds to them."""
    with blame("count"):
        count = int(Number(1, MOST_FIGHTERS).read(count))
    seed = secrets.randbits(64) if seed is None else seed
    sheets, names = [], list(taken)
    for nth in range(count):
        dice = TableDice(f"{seed}|recruit {nth}")
        names.append(period_name(dice, names))
        sheets.append(rules.roll_up(names[-1], house, dice))
    return sheets
