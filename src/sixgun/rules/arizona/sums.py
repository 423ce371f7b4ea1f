"""The named terms that are added to a die, kept so that every sum can be shown."""

from collections.abc import Sequence

from sixgun.core.charts import look_up
from sixgun.core.dice import shown
from sixgun.rules.arizona.fighter import ArizonaFighter
from sixgun.rules.arizona.house import House

Terms = Sequence[tuple[str, int]]


def dex_modifier(fighter: ArizonaFighter, house: House, *, agile: bool) -> int:
    """A crippled leg takes away the bonus, though not a penalty, for what needs agility."""
    modifier = look_up(house.dex_modifier, fighter.dex)
    return min(0, modifier) if agile and fighter.legs_crippled else modifier


def added(terms: Terms) -> int:
    total = 0
    for _, amount in terms:  # for so few, this is twice as quick as `sum`
        total += amount
    return total


def written(face: int, terms: Terms) -> str:
    """`11 -2 hip +1 medium range`."""
    return " ".join([shown(face), *(f"{amount:+} {name}" for name, amount in terms if amount)])


def worked_out(face: int, terms: Terms) -> str:
    """The sum with its total, unless there was nothing to add."""
    total = f" = {face + added(terms)}" if any(amount for _, amount in terms) else ""
    return written(face, terms) + total
