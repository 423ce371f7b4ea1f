"""How many people a name stands for, and what one of them is called."""

import re
from typing import NamedTuple

from sixgun.core.plurals import is_plural, singular
from sixgun.reading.people.labels import DICE

_NUMBERS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
COUNT = rf"\d{{1,9}}|{_NUMBERS}"


class Crowd(NamedTuple):
    """A name, and how many people it stands for."""

    called: str  # without the count
    size: int = 1
    ignored: str = ""
    plural: bool = False
    may_be_name: bool = False  # "Two Feathers"

    @property
    def name(self) -> str:
        """What one of them is called."""
        name = singular(self.called) if self.plural or self.size > 1 else self.called
        return name[:1].upper() + name[1:]


_SPELT = re.compile(rf"(?!One )(?:{_NUMBERS.title()}) [A-Z][a-z]+$")
_LEADING = re.compile(rf"(?i)(?:({COUNT})( ?x)?|({DICE}|\d{{1,3}}-\d{{1,3}})) (?=[^\W\d]|\")")
_TRAILING = re.compile(
    rf"(?i) ?(?:\((?:x ?)?(\d{{1,9}})(?: ?x)? ?\)| x ?(\d{{1,9}})|\(({DICE})\))$"
)


def group_of(called: str, hit_points: int) -> Crowd:
    """`3 Bandits` are three. `3 Marshal Reyes` is row 3 of a table, and `2d4 Bandits` a kind.

    With no count, there are as many as there are figures for their `hit_points`.
    """
    if (trailing := _TRAILING.search(called)) and trailing.start():
        size = int(trailing[1] or trailing[2] or hit_points)
        return Crowd(called[: trailing.start()].strip(), size, trailing[3] or "", bool(trailing[3]))
    if leading := _LEADING.match(called):
        name, word = called[leading.end() :], (leading[1] or "").lower()
        if not word:
            return Crowd(name, hit_points, leading[3], plural=True)
        size = int(word) if word.isdecimal() else _NUMBERS.split("|").index(word) + 1
        if leading[2] or is_plural(name) or size == hit_points > 1:
            return Crowd(name, size, plural=size > 1, may_be_name=bool(_SPELT.match(called)))
        if word.isdecimal():
            return Crowd(name, hit_points, word if size != 1 else "")
    return Crowd(called, hit_points)
