"""So much damage or healing: a number, or dice to roll."""

from sixgun.core.dice import Dice, handful
from sixgun.core.fields import Kind, KindSpec, Number
from sixgun.core.notation import Damage
from sixgun.rules.common.events import damage_sum

MOST_AMOUNT = 9999


class Amount(Kind[int | str]):
    def read(self, raw: object) -> int | str:
        if isinstance(raw, str) and "d" in raw.lower():
            return str(Damage.parse(raw))
        return int(Number(1, MOST_AMOUNT).read(raw))

    def describe(self) -> KindSpec:
        return {"kind": "text", "most": 80}


def roll_amount(
    amount: int | str, who: str, purpose: str, dice: Dice, first: int = 0
) -> tuple[int, str]:
    """How much, never less than 1, and the sum behind it, to follow the figure in a sentence."""
    if isinstance(amount, int):
        return amount, ""
    damage = Damage.parse(amount)
    faces = dice.roll(handful(who, damage.dice, purpose, first))
    return max(1, damage.total(faces)), f" ({damage_sum(damage, faces)})"
