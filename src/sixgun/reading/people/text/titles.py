"""Which of the lines above some stats is their name: a heading, or a later line that stands out."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from sixgun.reading.formats.tidy import TidyLine
from sixgun.reading.people.entry import Entry
from sixgun.reading.people.text.names import NO_NAME, NameMatch, in_capitals, is_list_heading


class Rank(IntEnum):
    """How much a line looks like the name of whoever comes next."""

    NONE = 0
    WORDS = 1  # a few words, which may as well be a description
    CAPITALS = 2
    MARKED = 3  # bold, labelled as a name, or the item of a list that the stats are under


class Title(NamedTuple):
    match: NameMatch = NO_NAME
    rank: Rank = Rank.NONE
    line: TidyLine = TidyLine("")
    after_blank: bool = False


NO_TITLE = Title()


def rank_of(line: TidyLine, match: NameMatch, *, after_blank: bool, after_somebody: bool) -> Rank:
    capitals, is_bold = in_capitals(match.name), match.name in line.bold
    if not match.name or not match.plain:
        return Rank.NONE
    if match.alone and is_bold and not line.bullet and (capitals or after_blank):
        return Rank.MARKED
    is_sentence, is_tagline = line.text.endswith("."), line.italic and not line.bullet
    if match.alone and capitals and not is_tagline and (after_blank or not is_sentence):
        return Rank.CAPITALS
    bare = match.alone and not is_sentence and not line.italic
    if after_somebody and (line.bullet or not after_blank or match.after.startswith(":")):
        return Rank(bare and not line.bullet and not line.text[0].islower())
    return Rank(bare or capitals)


@dataclass
class Titles:
    """The lines that are waiting for stats to name."""

    heading: Title = NO_TITLE
    latest: Title = NO_TITLE
    overruled: tuple[Entry, Title] | None = None  # the first under a heading, and his own title

    @property
    def rank(self) -> Rank:
        return max(self.heading.rank, self.latest.rank)

    def offer(self, title: Title) -> None:
        """A weak title in a new paragraph makes a heading of a strong one above it."""
        if title.rank >= max(self.latest.rank, Rank.CAPITALS) or not self.latest.rank:
            self.latest = title if title.rank else self.latest
        elif title.rank and title.after_blank:
            if title.rank < self.latest.rank and not (self.heading.rank or self.latest.line.bullet):
                self.heading, self.overruled = self.latest, None
            self.latest = title

    def name(self, entry: Entry, right_above: TidyLine | None) -> Title:
        """Give the entry its name. The heading is usually right, unless it heads a list."""
        title, heading = self.latest, self.heading
        if self.overruled and self.overruled[1].rank == title.rank:
            self.overruled[0].called = self.overruled[1].match.name
        stands_out = title.after_blank and (title.line is right_above or heading.line.heading == 1)
        wins = title.rank == Rank.MARKED or (title.rank == Rank.CAPITALS and stands_out)
        wins |= not heading.rank or bool(title.rank and is_list_heading(heading.line.text))
        self.overruled = (entry, title) if title.rank and not wins else None
        entry.called = (title if wins else heading).match.name
        entry.unsure_name = title.rank == Rank.WORDS if wins else title.rank > Rank.WORDS
        return title if wins else heading
