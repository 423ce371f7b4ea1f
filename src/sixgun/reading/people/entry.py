"""What was written about somebody, before it is read by either game's rules."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

Sheet = dict[str, Any]  # a fighter's or a weapon's keys, as a scene file has them

LOOSE = ""  # the key of words that stand under no label
REMARK = "remark"  # the key of text under a label that neither game has, such as "Special:"
UNUSED = "unused"  # the key of a figure that neither game has, such as "CON 12"
PROSE = "prose"  # the key of a sentence that follows the stats


class Token(NamedTuple):
    """One stat with its label, or a run of words between stats."""

    key: str
    value: str
    text: str  # as it was written, label and all


def loose(text: str) -> Token:
    return Token(LOOSE, text, text)


@dataclass
class Entry:
    """One stat block or one row of a table: a person, or several who are alike."""

    called: str = ""
    tokens: list[Token] = field(default_factory=list)
    exact_name: bool = False  # from a column of names, so none of it is a remark
