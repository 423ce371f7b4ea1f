"""Finding the people in a page of text: each one's name, and the lines that are theirs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from sixgun.core.text import fold
from sixgun.reading.formats.tidy import Line
from sixgun.reading.people.entry import (
    LOOSE,
    NEARBY,
    PROSE,
    REMARK,
    Entry,
    Item,
    Token,
    words,
)
from sixgun.reading.people.labels import VITAL
from sixgun.reading.people.loadout import opens_with_weapon
from sixgun.reading.people.text import names
from sixgun.reading.people.text.names import NO_NAME, NameMatch
from sixgun.reading.people.text.scan import figures_in
from sixgun.reading.people.text.spans import StatSpan, stat_spans
from sixgun.reading.people.text.wrapping import unwrapped

NO_LINE = Line("")


def find_people(items: Iterable[Item]) -> list[Entry | str]:
    """The entries and the text that belongs to nobody, in the order in which they come."""
    parser = PasteParser()
    for item in unwrapped(items):
        if isinstance(item, str):
            parser.done.append(item)
        elif isinstance(item, Entry):
            parser.take_entry(item)
        else:
            parser.take_line(*item)
    parser.close()
    return parser.done


class Rank(IntEnum):
    """How much a line looks like the name of whoever comes next."""

    NONE = 0
    WORDS = 1  # a few words, which may as well be a description
    CAPITALS = 2
    MARKED = 3  # bold, labelled as a name, or the item of a list that the stats are under


class Title(NamedTuple):
    """A line that is waiting for stats to name."""

    match: NameMatch = NO_NAME
    rank: Rank = Rank.NONE
    line: Line = NO_LINE
    after_blank: bool = False


NO_TITLE = Title()


@dataclass
class PasteParser:
    """Takes lines in order, and gathers them into entries."""

    done: list[Entry | str] = field(default_factory=list)
    entry: Entry | None = None  # the one whose lines these are
    figures: set[str] = field(default_factory=set)  # those that would be repeats if they came now
    sure_of_entry: bool = False
    section: Title = NO_TITLE  # the last heading
    heading: Title = NO_TITLE  # the same, until it has named somebody
    title: Title = NO_TITLE
    intro: list[Token] = field(default_factory=list)  # the words that came with no entry open
    held: list[Token] = field(default_factory=list)  # the title, and the words since
    overruled: tuple[Entry, Title] | None = None  # the first under a heading, and his own title
    above: Line = NO_LINE  # the last line that had text
    after_blank: bool = True
    after_stats: bool = False

    def take_entry(self, row: Entry) -> None:
        """A row or a record has a name of its own, or else is the stats of whoever is above it."""
        if row.called or row.goes_on:
            row.called = row.called or self._next_name(NO_LINE).name
            self.close()
            self.entry, self.sure_of_entry, self.heading = row, True, NO_TITLE
            if not row.goes_on:
                self.close()
        else:
            self._take_stats(row.tokens, NO_LINE)
        self.after_blank = self.after_stats = True

    def take_line(self, line: Line, tokens: Sequence[Token]) -> None:
        if line.text:
            first, *others = stat_spans(tokens, line.bold)
            self.after_stats, self.above = self._take_spans(line, first, others), line
        self.after_blank = not line.text

    def _take_spans(self, line: Line, first: StatSpan, others: Sequence[StatSpan]) -> bool:
        """True if the line was a part of somebody's stats."""
        described = bool(self.entry and (self.section.line.heading or len(self.figures) > 3))
        if line.heading and (first.figures <= {"level"} or first.is_prose):
            return self._take_heading(line)
        if first.is_somebody and not (described and first.is_aside):
            self._take_somebody(line, first)
        elif first.opens_with_stat and {s.key for s in first.tokens} <= {REMARK, LOOSE}:
            self._hold([words(line.text, REMARK)])
        elif self._is_more_stats(line, first):
            self._take_stats(first.whole(), line)
        elif not any(other.is_somebody and not (described and other.is_aside) for other in others):
            return self._take_heading(line) if line.heading else self._take_words(line, first)
        else:
            self.close()
            self._add(first.whole())
        for other in others:
            if other.is_somebody:
                self._add([words(other.lead.before)])
                self._open(other.lead._replace(before=""), other.tokens, sure=True)
            else:
                self._add(other.whole())
        return True

    def _take_somebody(self, line: Line, span: StatSpan) -> None:
        lead = span.lead
        if self.heading.rank and not line.heading and span.is_described:  # "Pack hunter, 4 HP"
            self.title = Title(lead._replace(after=""), Rank.WORDS)
            self._take_stats(span.whole(), line)
        elif self.entry and self.entry.goes_on and fold(lead.name) == fold(self.entry.called):
            self._add([words(lead.after), *span.tokens])
        else:
            heading = self.heading if span.is_prose else NO_TITLE  # its own stats may yet come
            self._open(lead, span.tokens, sure=True)
            self.heading = heading
            if line.heading:  # "Hydra (5 HD)": the block under it may say that again
                self.section, self.figures = Title(lead, line=line), set()

    def _is_more_stats(self, line: Line, span: StatSpan) -> bool:
        rank = max(self.title.rank, self.heading.rank)
        if span.opens_with_stat:
            labelled = span.tokens[0].key == "name" or ":" in span.tokens[0].text
            set_off = labelled or (rank > Rank.WORDS and span.first_stands_alone)
            return span.is_stats or (set_off and (self.after_stats or bool(rank)))
        armed = bool(span.figures & VITAL) and opens_with_weapon(span.lead.after)
        titled = bool(rank) and len(span.in_a_row) > (1 if "hp" in span.in_a_row else 2)
        return not span.lead.name and not span.is_aside and (armed or titled)

    def _take_stats(self, tokens: Sequence[Token], line: Line) -> None:
        figures, title = figures_in(tokens), self.title
        again = figures & self.figures
        is_apart = self.after_blank or title.rank > Rank.WORDS
        # One repeated stat begins somebody new only in a new paragraph, or among others.
        repeats = len(again) > 1 or (again & VITAL and (is_apart or len(figures) > 1))
        armed = any(token.key in ("weapon", "attacks") for token in tokens)
        set_apart = title.after_blank or (title.rank > Rank.WORDS and not self.section.line.heading)
        named = (
            not self.entry
            or self.heading.rank
            or (set_apart and not title.line.bullet)
            or title.rank == Rank.MARKED
        )
        if (figures and repeats) or (
            named and (figures or (armed and (title.rank or self.heading.rank)))
        ):
            name, held = self._next_name(line), self.held
            self.held, rival = [], self.title
            self._open(name, [*held, *tokens], sure=False)
            if self.entry and rival.rank and name is not rival.match:
                self.overruled = self.entry, rival
        elif figures or armed:
            self._drop_title()
            self._add(tokens)
        else:
            self._hold(tokens)

    def _next_name(self, line: Line) -> NameMatch:
        """Of a heading and a later line that could be a name, the heading is usually right."""
        title, heading = self.title, self.heading
        if self.above.bullet and line.depth > self.above.depth and not self.after_stats:
            parent = names.find_name(self.above.text, self.above.bold)
            if parent.name and parent.plain:
                title = self.title = Title(parent, Rank.MARKED, self.above)
                self.held = []
        if self.overruled and self.overruled[1].rank == title.rank:  # so it heads a list of them
            self.overruled[0].called = self.overruled[1].match.name
        with_stats = title.line is self.above and not self.after_blank
        stands_out = title.after_blank and (with_stats or heading.line.heading == 1)
        wins = title.rank == Rank.MARKED or (title.rank == Rank.CAPITALS and stands_out)
        is_list = title.rank and names.is_list_heading(heading.line.text)
        if heading.rank and not wins and not is_list:
            return heading.match
        self.held = self.held[1:] if title.line.text and title.rank else self.held
        return title.match

    def _take_heading(self, line: Line) -> bool:
        if names.is_section(line.text) and (self.entry or self.heading.rank):
            return bool(self.entry)
        match, entry = names.heading_name(line.text), self.entry
        if entry and entry.goes_on and fold(entry.called) in ("", fold(match.name)):
            entry.called = match.name
        else:
            self.close()
            self.done.append(self.heading.line.text)
            self.heading = Title(match, Rank.CAPITALS, line)
        self.section, self.overruled = Title(match, line=line), None
        return False

    def _take_words(self, line: Line, span: StatSpan) -> bool:
        """A line that is not stats: more weapons, a title, or prose. True for weapons."""
        if names.is_section(line.text):
            return self.after_stats
        is_next = line.bullet and line.depth < self.above.depth and "(" not in line.text
        listed = self.entry and self.after_stats and not is_next
        if listed and opens_with_weapon(line.text, whole=True):
            self._add([words(line.text)])
            return True
        labelled = line.text.lower().startswith("name") and bool(span.lead.name)
        match = span.lead if labelled else names.find_name(line.text, line.bold)
        title = Title(
            match, Rank.MARKED if labelled else self._rank(line, match), line, self.after_blank
        )
        if title.rank >= max(self.title.rank, Rank.CAPITALS) or (
            title.rank and (self.after_blank or not self.title.rank)
        ):
            if (
                title.rank < self.title.rank
                and not self.heading.rank
                and not self.title.line.bullet
            ):
                self.heading, self.held, self.overruled = self.title, self.held[1:], None
            self._drop_title()
            self.title = title
        is_theirs = self.section.line.heading or line.bullet or not self.after_blank
        self._hold([words(line.text, PROSE if is_theirs else NEARBY)])
        return False

    def _hold(self, tokens: Sequence[Token]) -> None:
        if self.title.rank:
            self.held += tokens
        else:
            self._add(tokens)

    def _rank(self, line: Line, match: NameMatch) -> Rank:
        if not match.name or not match.plain:
            return Rank.NONE
        capitals, is_bold = names.in_capitals(match.name), match.name in line.bold
        ends_prose = line.text.endswith(".") and not self.after_blank
        if match.alone and is_bold and not line.bullet:
            return Rank.MARKED
        if match.alone and capitals and not ends_prose and (line.bullet or not line.italic):
            return Rank.CAPITALS
        bare = match.alone and not line.text.endswith(".") and not line.italic
        in_a_block = self.entry and (line.bullet or not self.after_blank)
        if in_a_block or (self.entry and match.after.startswith(":") and not is_bold):
            return Rank(bare and not line.bullet and not line.text[0].islower())
        return Rank(bare or capitals)

    def _drop_title(self) -> None:
        """It named nobody, so it and the words after it were only prose."""
        held, self.held, self.title = self.held, [], NO_TITLE
        for token in held:
            self._add([token])

    def _open(self, lead: NameMatch, tokens: Sequence[Token], *, sure: bool) -> None:
        heading, self.overruled = self.heading, None
        early = [words(each.text, PROSE) for each in self.intro] if lead is heading.match else []
        self.intro = [] if early else self.intro
        self.close()
        self.done += [lead.before, "" if lead is heading.match else heading.line.text]
        self.entry, self.sure_of_entry, self.heading = Entry(lead.name), sure, NO_TITLE
        self._add([words(lead.after), *early, *tokens])

    def _add(self, tokens: Sequence[Token]) -> None:
        if self.entry:
            self.entry.tokens += tokens
            self.figures |= figures_in(tokens)
        else:
            self.intro.append(words("".join(token.text for token in tokens)))

    def close(self) -> None:
        self._drop_title()
        entry, intro, self.entry, self.figures, self.intro = self.entry, self.intro, None, set(), []
        self.done += [token.text for token in intro]
        if entry and self._is_person(entry):
            self.done.append(entry)
        elif entry:
            self.done.append(" ".join([entry.called, *(token.text for token in entry.tokens)]))

    def _is_person(self, entry: Entry) -> bool:
        """A rulebook gives figures for armour, spells and classes too."""
        vital = figures_in(entry.tokens) & VITAL
        if any("prime requisite" in token.text[:40].lower() for token in entry.tokens):
            return False
        if vital <= {"ac", "aac"} and names.is_armour(entry.called):
            return False
        if self.sure_of_entry or not self.section.line.heading or not vital:
            return self.sure_of_entry or bool(vital)
        armed = any(each.key in ("weapon", "attacks", "damage") for each in entry.tokens)
        return len(vital) > 1 or bool(entry.called and (armed or vital & {"hp", "hd", "dex"}))
