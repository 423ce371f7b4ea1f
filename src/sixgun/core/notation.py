"""Dice as people write them: `d8`, `2d4`, `d4+1`, `d6+d6`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from sixgun.core.errors import SixgunError
from sixgun.core.text import quoted

MOST_DICE = 100
MOST_SIDES = 1000
MOST_BONUS = 1000

_TERM = re.compile(r"([+-]) ?(?:([0-9]{1,9})? ?d ?([0-9]{1,9})|([0-9]{1,9}))(?![0-9]) ?")
_REMARK = re.compile(r"(?<=[0-9]) (?![-+ ]|d ?[0-9])[^0-9].*| ?[(#,;].*")


@dataclass(frozen=True)
class Damage:
    """Each handful `(count, sides)` is added up, the highest is kept, and the bonus is added."""

    handfuls: tuple[tuple[int, int], ...]
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Damage":
        """Read dice in any case and spacing. A remark after them is left out."""
        tidy = " ".join(text.lower().replace("−", "-").replace("–", "-").split())
        terms = "+" + _REMARK.sub("", tidy)
        handfuls, bonus, at = [], 0, 0
        while at < len(terms):
            term = _TERM.match(terms, at)
            if not term or (term[3] and term[1] == "-"):
                raise SixgunError(f"{quoted(text)} is not dice. Write d6, 2d4, d4+1 or d6+d6.")
            if term[3]:
                handfuls.append((int(term[2] or 1), int(term[3])))
            else:
                bonus += int(term[1] + term[4])
            at = term.end()
        if not handfuls or not all(count and sides for count, sides in handfuls):
            raise SixgunError(f"{quoted(text)} has no die to roll. Write d6, 2d4 or d4+1.")
        if sum(count for count, _ in handfuls) > MOST_DICE:
            raise SixgunError(f"{quoted(text)} has too many dice: the most is {MOST_DICE}.")
        if max(sides for _, sides in handfuls) > MOST_SIDES:
            raise SixgunError(f"{quoted(text)} has too many sides: the most is {MOST_SIDES:,}.")
        if abs(bonus) > MOST_BONUS:
            raise SixgunError(f"{quoted(text)} adds too much: the most is {MOST_BONUS:,}.")
        return cls(tuple(handfuls), bonus)

    @cached_property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die, in the order in which they are rolled."""
        return tuple(sides for count, sides in self.handfuls for _ in range(count))

    @cached_property
    def mean(self) -> float:
        """Near enough to compare weapons by: a lesser handful adds a quarter of its own."""
        means = [count * (sides + 1) / 2 for count, sides in self.handfuls]
        return max(means) + (sum(means) - max(means)) / 4 + self.bonus

    def total(self, faces: Sequence[int]) -> int:
        if len(self.handfuls) == 1:
            return sum(faces) + self.bonus
        rolled = iter(faces)
        return max(sum(islice(rolled, count)) for count, _ in self.handfuls) + self.bonus

    def __str__(self) -> str:
        dice = "+".join(f"{count if count > 1 else ''}d{sides}" for count, sides in self.handfuls)
        return f"{dice}{self.bonus:+}" if self.bonus else dice
