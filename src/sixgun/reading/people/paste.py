"""Finding the people in a page of text: each one's name, and the lines that are theirs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from sixgun.reading.people.entry import LOOSE, PROSE, REMARK, Entry, Token, loose
from sixgun.reading.people.labels import VITAL
from sixgun.reading.people.names import NO_NAME, NameMatch, find_name, in_capitals, is_section
from sixgun.reading.people.spans import StatSpan, figures_in, stat_spans
from sixgun.reading.people.tidy import Line
from sixgun.reading.people.weapons import opens_with_weapon
from sixgun.reading.people.wrapping import unwrapped


def find_people(items: Iterable[Line | Entry]) -> Iterator[Entry | str]:
    """The entries and the text that belongs to nobody, in the order in which they come."""
    page = PasteParser()
    for item in unwrapped(items):
        if isinstance(item, Entry):
            page.take_row(item)
        else:
            page.take_line(*item)
        yield from page.done
        page.done.clear()
    page.start_afresh()
    yield from page.done


@dataclass
class PasteParser:
    """Takes lines in order, and gathers them into entries."""

    done: list[Entry | str] = field(default_factory=list)
    entry: Entry | None = None  # the one whose lines these are
    figures: set[str] = field(default_factory=set)  # those that the entry has so far
    sure_of_entry: bool = False
    title: NameMatch = NO_NAME  # a name that is waiting for its stats
    sure_of_title: bool = False
    after_blank: bool = True
    after_stats: bool = False

    def take_row(self, row: Entry) -> None:
        """A table's row has a name of its own, or else is the stats of whoever is above it."""
        if row.called:
            self.start_afresh()
            self.done.append(row)
        else:
            self._take_stats(row.tokens)
        self.after_blank = self.after_stats = True

    def take_line(self, line: Line, pieces: Sequence[Token]) -> None:
        if line.text:
            first, *others = stat_spans(pieces)
            self.after_stats = self._take_spans(line, first, others)
        self.after_blank = not line.text

    def start_afresh(self) -> None:
        self._close()
        self._set_title(NO_NAME)

    def _take_spans(self, line: Line, first: StatSpan, others: Sequence[StatSpan]) -> bool:
        """True if the line was a part of somebody's stats."""
        if first.is_somebody:
            self._open(first.lead, first.tokens)
        elif first.opens_with_stat and {s.key for s in first.tokens} <= {REMARK, LOOSE}:
            self._add([Token(REMARK, line.text, line.text)])
        elif self._is_more_stats(line, first):
            self._take_stats(first.whole())
        elif any(other.is_somebody for other in others):
            self._close()
            self._add(first.whole())
        else:
            return self._take_words(line, first)
        for other in others:
            if other.is_somebody:
                self._add([loose(other.lead.before)])
                self._open(other.lead._replace(before=""), other.tokens)
            else:
                self._add(other.whole())
        return True

    def _is_more_stats(self, line: Line, span: StatSpan) -> bool:
        if span.opens_with_stat:
            in_a_block = self.after_stats or bool(self.title.name)
            labelled = span.tokens[0].key == "name" or ":" in span.tokens[0].text
            set_off = labelled or (self.sure_of_title and span.first_stands_alone)
            return not line.heading and (span.is_stats or (set_off and in_a_block))
        armed = bool(span.figures & VITAL) and opens_with_weapon(span.lead.after)
        titled = bool(self.title.name) and len(span.in_a_row) > 2
        return not span.lead.name and span.is_stats and (armed or titled)

    def _take_stats(self, tokens: Sequence[Token]) -> None:
        figures = figures_in(tokens)
        again = figures & self.figures
        # One repeated stat begins somebody new only in a new paragraph, or among others.
        repeats = len(again) > 1 or (again & VITAL and (self.after_blank or len(figures) > 1))
        armed = any(each.key in ("weapon", "attacks") for each in tokens)
        if (self.title.name and (figures or armed)) or (figures and (repeats or not self.entry)):
            title, self.title = self.title, NO_NAME
            self._open(title, tokens, sure=False)
        else:
            self._add(tokens)

    def _take_words(self, line: Line, span: StatSpan) -> bool:
        """A line that is not stats: more weapons, a title, or prose. True for weapons."""
        if is_section(line.text):
            return self.after_stats
        listed = self.entry and self.after_stats and not line.heading and not self.title.name
        if listed and opens_with_weapon(line.text, whole=True):
            self._add([loose(line.text)])
            return True
        labelled = line.text.lower().startswith("name") and bool(span.lead.name)
        named = span.lead if labelled else find_name(line.text)
        if line.heading and not named.name:
            named = NameMatch("", line.text, "")
        if labelled or line.heading or self._is_title(line, named):
            self._close()
            self._set_title(named, sure=True)
        elif self._could_be_title(line, named):
            self._set_title(named)
        elif self.entry and not self.title.name:
            self._add([Token(PROSE, line.text, line.text)])
        else:
            self.done.append(line.text)
        return False

    def _is_title(self, line: Line, named: NameMatch) -> bool:
        ends_prose = line.text.endswith(".") and not self.after_blank
        return named.alone and in_capitals(named.name) and not line.italic and not ends_prose

    def _could_be_title(self, line: Line, named: NameMatch) -> bool:
        """Words that will do for a name, unless a better one is waiting or stats are going on."""
        if not named.name or not named.plain:
            return False
        bare = named.alone and not line.text.endswith(".")
        if self.title.name and (self.sure_of_title or not self.after_blank):
            return bare and self.after_blank and not line.italic
        if self.entry and (line.bullet or not self.after_blank or named.after.startswith(":")):
            return bare and not line.bullet and (self.after_blank or not line.text[0].islower())
        return bare or in_capitals(named.name)

    def _set_title(self, title: NameMatch, *, sure: bool = False) -> None:
        self.done.append(self.title.text)
        self.title, self.sure_of_title = title, sure

    def _open(self, lead: NameMatch, tokens: Sequence[Token], *, sure: bool = True) -> None:
        self.start_afresh()
        self.done.append(lead.before)
        self.entry, self.sure_of_entry = Entry(lead.name), sure
        self._add([loose(lead.after), *tokens])

    def _add(self, tokens: Sequence[Token]) -> None:
        if self.entry is None:
            self.done.append("".join(each.text for each in tokens))
        else:
            self.entry.tokens += tokens
            self.figures |= figures_in(tokens)

    def _close(self) -> None:
        if self.entry and (self.sure_of_entry or self.figures & VITAL):
            self.done.append(self.entry)
        elif self.entry:
            self.done.append(" ".join([self.entry.called, *(s.text for s in self.entry.tokens)]))
        self.entry, self.figures = None, set()
