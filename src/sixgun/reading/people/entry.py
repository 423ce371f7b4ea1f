"""What was written about somebody, before it is read by either game's rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sixgun.reading.formats.tidy import TidyLine
from sixgun.reading.weapons.phrases import Arming

Sheet = dict[str, Any]  # a fighter's or a weapon's keys, as a scene file has them
Columns = Mapping[str, str]  # a folded heading, and the key that it stands for

# The keys of tokens that are no stat of either game.
LOOSE = ""  # words that stand under no label
REMARK = "remark"  # text under another label, such as "Special:"
UNUSED = "unused"  # another figure, such as "CON 12"
PROSE = "prose"  # a sentence that goes with the stats
NEARBY = "nearby"  # a later paragraph, which may be about something else
BLANK = "?"  # the value of a label that has no figure


class Token(NamedTuple):
    """One stat with its label, or a run of words between stats."""

    key: str
    value: str
    text: str  # as it was written, label and all
    unsure: bool = False  # the words may mean something else

    @property
    def is_stat(self) -> bool:
        return self.key not in (PROSE, REMARK, UNUSED) and self.value != BLANK


def words(text: str, key: str = LOOSE) -> Token:
    return Token(key, text, text)


@dataclass
class Entry:
    """One stat block, row or record: a person, or several who are alike."""

    called: str = ""
    tokens: list[Token] = field(default_factory=list)
    exact_name: bool = False  # from a column of names, so none of it is a remark
    unsure_name: bool = False  # other words might as well be the name
    attacks: list[Arming] = field(default_factory=list)  # those that came ready parted
    goes_on: bool = False  # front matter, say: the text under it is about the same person
    caption: Sequence[Token] = ()  # what a line above says of all beneath it


Item = TidyLine | Entry | str  # a plain string is text that belongs to nobody
