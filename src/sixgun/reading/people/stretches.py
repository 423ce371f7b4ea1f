"""The stretches of a line that speak of one person each, and whether one does at all."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sixgun.reading.people.entry import LOOSE, Said, loose
from sixgun.reading.people.labels import FIGURES, VITAL
from sixgun.reading.people.names import Lead, find_name, in_capitals
from sixgun.reading.people.weapons import opens_with_weapon

_WORD = re.compile(r"[^\W\d]{2}")
_RUNS_ON = re.compile(r" (?!each\b|and \d)[a-z]+ [a-z]")


class Stretch(NamedTuple):
    lead: Lead
    said: Sequence[Said]  # from the first stat on

    @property
    def figures(self) -> set[str]:
        return figures_in(self.said)

    @property
    def opens_with_stat(self) -> bool:
        return bool(self.said) and not self.lead.name and not _WORD.search(self.lead.after)

    @property
    def runs_on(self) -> bool:
        """One stat in the middle of a sentence."""
        rest = self.said[1].text if len(self.said) > 1 and self.said[1].key == LOOSE else ""
        return len(self.figures) < 2 and bool(_RUNS_ON.match(rest)) and not opens_with_weapon(rest)

    @property
    def is_somebody(self) -> bool:
        """A name with stats enough to be sure of. The less plain the name, the more it takes."""
        figures, lead = self.figures, self.lead
        if not lead.name or not figures & VITAL:
            return False
        if not lead.plain or len(lead.after.split()) > 3:
            return len(figures) > 1 and bool(figures & {"hp", "hd"})
        if len(figures) > 1:
            return True
        sure_name = in_capitals(lead.name) or lead.name.count(" ") < 2
        return sure_name and not self.runs_on and "str" not in figures

    def whole(self) -> list[Said]:
        return [loose("".join(self.lead[:3])), *self.said]


def figures_in(said: Sequence[Said]) -> set[str]:
    return {each.key for each in said} & FIGURES


def stretches(pieces: Sequence[Said]) -> Iterator[Stretch]:
    """A stat that comes again after some words may be the next person's, and they his name."""
    start, words_at, seen = 0, 0, set[str]()
    for nth, piece in enumerate(pieces):
        if piece.key == LOOSE and _WORD.search(piece.text):
            words_at = nth
        elif piece.key in FIGURES:
            if piece.key in seen and words_at > start:
                yield _stretch(pieces[start:words_at])
                start, seen = words_at, figures_in(pieces[words_at:nth])
            seen.add(piece.key)
    yield _stretch(pieces[start:])


def _stretch(pieces: Sequence[Said]) -> Stretch:
    if pieces and pieces[0].key == LOOSE:
        return Stretch(find_name(pieces[0].text), pieces[1:])
    if pieces and pieces[0].key == "name":
        return Stretch(Lead("", pieces[0].value, ""), pieces[1:])
    return Stretch(Lead("", "", ""), pieces)
