"""Finding the people in a page of text: each one's name, and the lines that are theirs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sixgun.core.plurals import is_plural
from sixgun.core.text import fold
from sixgun.reading.formats.tidy import TidyLine
from sixgun.reading.people.entry import LOOSE, NEARBY, PROSE, REMARK, Entry, Item, Token, words
from sixgun.reading.people.labels import ARMED, THINGS, VITAL
from sixgun.reading.people.loadout import opens_with_weapon
from sixgun.reading.people.text.captions import caption_of
from sixgun.reading.people.text.names import NameMatch, find_name, heading_name, is_section
from sixgun.reading.people.text.scan import figures_in
from sixgun.reading.people.text.spans import StatSpan, stat_spans
from sixgun.reading.people.text.titles import NO_TITLE, Rank, Title, Titles, rank_of
from sixgun.reading.people.text.wrapping import unwrapped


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


@dataclass
class PasteParser:
    """Takes lines in order, and gathers them into entries."""

    done: list[Entry | str] = field(default_factory=list)
    entry: Entry | None = None  # the one whose lines these are
    figures: set[str] = field(default_factory=set)  # those that would be repeats if they came now
    sure_of_entry: bool = False
    titles: Titles = field(default_factory=Titles)
    # The words since the last stats: they are the open entry's, or else the next one's.
    held: list[tuple[TidyLine, Token]] = field(default_factory=list)
    above: TidyLine = NO_TITLE.line  # the last line that had text
    caption: TidyLine = NO_TITLE.line  # the line that speaks for whoever comes next
    has_headings: bool = False
    after_blank: bool = True
    after_stats: bool = False

    def take_entry(self, row: Entry) -> None:
        """A row or a record has a name of its own, or else is the stats of whoever is above it."""
        if row.called or row.goes_on:
            row.called = row.called or self.titles.name(row, None).match.name
            self._open(row, sure=True)
            if not row.goes_on:
                self.close()
        else:
            self._take_stats(row.tokens, NO_TITLE.line)
        self.after_blank = self.after_stats = True

    def take_line(self, line: TidyLine, tokens: Sequence[Token]) -> None:
        if line.text:
            first, *others = stat_spans(tokens, line.bold)
            if self._is_caption(line, first):
                self.caption, self.after_stats = line, False
                self._take_heading(line) if line.heading else self._take_words(line, first)
            else:
                if line.heading or (not self.caption.heading and self._ends_a_list(line, tokens)):
                    self.caption = NO_TITLE.line
                self.after_stats = self._take_spans(line, first, others)
            self.above = line
        self.after_blank = not line.text

    def _is_caption(self, line: TidyLine, span: StatSpan) -> bool:
        """A page's title is none ("# Red Rocks"), and nor is "Mrs. Jones, bystander"."""
        is_bare = self.after_blank and not line.heading and not span.plays_a_part
        return (is_bare or line.heading > 1 or line.text.endswith(":")) and bool(caption_of(line))

    def _ends_a_list(self, line: TidyLine, tokens: Sequence[Token]) -> bool:
        """A new paragraph does, or a caption that says nothing of use, such as "Others:"."""
        is_first = self.above is self.caption and (self.above.bold or self.above.text[-1:] == ":")
        is_apart = self.after_blank and not is_first and not line.bullet
        return is_apart or (len(tokens) == 1 and line.text.endswith(":"))

    def _take_spans(self, line: TidyLine, first: StatSpan, others: Sequence[StatSpan]) -> bool:
        """True if the line was a part of somebody's stats."""
        if line.heading and (first.figures <= {"level"} or first.is_prose):
            return self._take_heading(line)
        if self._is_new(first):
            self._take_somebody(line, first)
        elif first.opens_with_stat and {token.key for token in first.tokens} <= {REMARK, LOOSE}:
            self.held.append((line, words(line.text, REMARK)))
        elif self._is_more_stats(first):
            self._take_stats(first.whole(), line)
        elif not any(map(self._is_new, others)):
            return self._take_heading(line) if line.heading else self._take_words(line, first)
        else:
            self.close()
            self._add(first.whole())
        for other in others:
            if other.is_somebody:
                self._add([words(other.lead.before)])
                self._open(Entry(other.lead.name), sure=True)
            self._add([words(other.lead.after if other.is_somebody else other.lead.text)])
            self._add(other.tokens)
        return True

    def _is_new(self, span: StatSpan) -> bool:
        """The description under a stat block tells of leaders and young, who are no new entry."""
        described = self.entry and (self.has_headings or len(self.figures) > 3)
        is_told = not span.lead.plain and "hp" not in span.figures and not self.sure_of_entry
        if self.entry and not self.sure_of_entry:
            # Under a block of stats, "Tentacles: AC 12, 3 hp each" are a part of the creature.
            is_limb = span.lead.name.isalpha() and span.figures <= {"ac", "hp"}
            is_told |= is_limb and self.has_headings and is_plural(span.lead.name)
        elif span.plays_a_part:
            return True
        return span.is_somebody and not (described and (is_told or span.is_aside))

    def _take_somebody(self, line: TidyLine, span: StatSpan) -> None:
        lead, heading = span.lead, self.titles.heading
        if heading.rank and not line.heading and span.is_described:  # "Pack hunter, 4 HP"
            self.titles.latest = Title(lead._replace(after=""), Rank.WORDS)
            self._take_stats(span.whole(), line)
            return
        if not self._goes_on_as(lead):
            self._open(Entry(lead.name, unsure_name=not lead.plain), sure=True)
        self.done.append(lead.before)
        self._add([words(lead.after), *span.tokens])
        # One who is met in a sentence leaves the heading for its own stats, and those
        # under "Hydra (5 HD)" may give the Hit Dice again.
        self.titles.heading = heading if span.is_prose else NO_TITLE
        self.figures = set() if line.heading else self.figures

    def _goes_on_as(self, name: NameMatch) -> bool:
        entry = self.entry
        return bool(entry and entry.goes_on and fold(entry.called) in ("", fold(name.name)))

    def _is_more_stats(self, span: StatSpan) -> bool:
        rank = self.titles.rank
        if span.opens_with_stat:
            labelled = span.tokens[0].key == "name" or ":" in span.tokens[0].text
            set_off = labelled or (rank > Rank.WORDS and span.first_stands_alone)
            return span.is_stats or (set_off and (self.after_stats or bool(rank)))
        armed = bool(span.figures & VITAL) and opens_with_weapon(span.lead.after)
        return not span.lead.name and not span.is_aside and (armed or bool(rank and span.is_run))

    def _take_stats(self, tokens: Sequence[Token], line: TidyLine) -> None:
        figures, armed = figures_in(tokens), any(token.key in ARMED for token in tokens)
        again, title = figures & self.figures, self.titles.latest
        # One repeated stat begins somebody new only in a new paragraph, or among others.
        is_apart = self.after_blank or title.rank > Rank.WORDS or len(figures) > 1
        least = Rank.MARKED if self.has_headings else Rank.CAPITALS
        set_apart = title.after_blank or title.rank >= least
        named = not self.entry or self.titles.heading.rank or (set_apart and not title.line.bullet)
        is_new = named and (figures or (armed and self.titles.rank))
        if is_new or len(again) > 1 or (again & VITAL and is_apart):
            self._open_titled(line)
        if figures or armed:
            self._add(tokens)
        else:
            self.held += [(line, token) for token in tokens]

    def _open_titled(self, line: TidyLine) -> None:
        above, entry = self.above, Entry()
        if above.bullet and line.depth > above.depth and not self.after_stats:
            parent = find_name(above.text, above.bold)
            if parent.name and parent.plain:
                self.titles.latest = Title(parent, Rank.MARKED, above)
        title = self.titles.name(entry, None if self.after_blank else above)
        at = next((nth for nth, each in enumerate(self.held) if each[0] is title.line), None)
        theirs = self.held[0 if at is None else at + 1 :] if title.rank else []
        del self.held[(at or 0) if title.rank else len(self.held) :]
        self._open(entry, sure=False, title=title)
        self._add([words(title.match.after)])
        self._add([t._replace(key=PROSE) if t.key == NEARBY else t for _, t in theirs])

    def _take_heading(self, line: TidyLine) -> bool:
        if is_section(line.text) and (self.entry or self.titles.heading.rank):
            return bool(self.entry)
        match, self.has_headings = heading_name(line.text), True
        if self.entry and self._goes_on_as(match):
            self.entry.called = match.name
        else:
            self.close()
            self.titles = Titles(Title(match, Rank.CAPITALS, line))
        return False

    def _take_words(self, line: TidyLine, span: StatSpan) -> bool:
        """A line that is not stats: more weapons, a title, or prose. True for weapons."""
        if is_section(line.text):
            return self.after_stats
        is_next = line.bullet and line.depth < self.above.depth and "(" not in line.text
        listed = self.entry and self.after_stats and not is_next
        if listed and opens_with_weapon(line.text, whole=True):
            self._add(span.whole())
            return True
        match = find_name(line.text, line.bold)
        rank = rank_of(line, match, after_blank=self.after_blank, after_somebody=bool(self.entry))
        if self.above.text.endswith(",") and not line.bold:  # the rest of a list
            rank = Rank.NONE
        if line.text.lower().startswith("name") and span.lead.name:
            match, rank = span.lead, Rank.MARKED
        self.titles.offer(Title(match, rank, line, self.after_blank))
        is_theirs = self.has_headings or line.bullet or not self.after_blank
        self.held.append((line, words(line.text, PROSE if is_theirs else NEARBY)))
        return False

    def _open(self, entry: Entry, *, sure: bool, title: Title = NO_TITLE) -> None:
        # "Bandits" above bare stats is their name, and "Secrets:" above words speaks of those.
        if title.line is self.caption or any(line is self.caption for line, _ in self.held[:-1]):
            self.caption = NO_TITLE.line
        entry.caption = caption_of(self.caption)
        self.held = [each for each in self.held if each[0] is not self.caption]
        if title is self.titles.heading or self.titles.heading.line is self.caption:
            self.titles.heading = NO_TITLE
        self.close()
        self.entry, self.sure_of_entry = entry, sure

    def _add(self, tokens: Sequence[Token]) -> None:
        """Any title that was waiting named nobody, so the words that were held come first."""
        tokens = [*(token for _, token in self.held), *tokens]
        self.held, self.titles.latest = [], NO_TITLE
        if self.entry:
            self.entry.tokens += tokens
            self.figures |= figures_in(tokens)
        else:
            self.done += [token.text for token in tokens]

    def close(self) -> None:
        self.done.append(self.titles.heading.line.text)
        self._add([])
        if entry := self.entry:
            written = [entry.called, *(token.text for token in entry.tokens)]
            self.done.append(entry if self._is_person(entry) else " ".join(written))
        self.entry, self.figures, self.titles.heading = None, set(), NO_TITLE

    def _is_person(self, entry: Entry) -> bool:
        """A rulebook gives figures for armour, spells and classes too."""
        vital = figures_in(entry.tokens) & VITAL
        is_class = any("prime requisite" in token.text[:40].lower() for token in entry.tokens)
        is_thing = entry.called.lower().endswith(THINGS)
        if is_class or (len(vital) < 2 and "hp" not in vital and is_thing):
            return False
        if self.sure_of_entry or not self.has_headings or not vital:
            return self.sure_of_entry or bool(vital)
        armed = any(token.key in ARMED for token in entry.tokens)
        return len(vital) > 1 or bool(entry.called and (armed or vital & {"hp", "hd", "dex"}))
