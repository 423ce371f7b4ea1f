"""Finding the people in a page of text: each one's name, and the lines that are theirs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from sixgun.reading.people.entry import PROSE, Entry, Said, loose
from sixgun.reading.people.labels import VITAL
from sixgun.reading.people.names import Lead, find_name, in_capitals, is_section
from sixgun.reading.people.stretches import Stretch, figures_in, stretches
from sixgun.reading.people.tidy import Line
from sixgun.reading.people.weapons import opens_with_weapon
from sixgun.reading.people.wrapping import unwrapped

NO_TITLE = Lead("", "", "")


def find_people(items: Iterable[Line | Entry]) -> Iterator[Entry | str]:
    """The entries and the text that belongs to nobody, in the order in which they come."""
    page = Page()
    for item in unwrapped(items):
        if isinstance(item, Entry):
            page.take_row(item)
        else:
            page.take_line(*item)
        yield from page.done
        page.done.clear()
    page.close()
    page.drop_title()
    yield from page.done


@dataclass
class Page:
    """A reader's place in the text."""

    done: list[Entry | str] = field(default_factory=list)
    entry: Entry | None = None  # the one whose lines these are
    figures: set[str] = field(default_factory=set)  # those that the entry has so far
    title: Lead = NO_TITLE  # a name that is waiting for its stats
    sure_of_title: bool = False
    after_blank: bool = True
    after_stats: bool = False

    def take_row(self, row: Entry) -> None:
        """A table's row has a name of its own, or else is the stats of whoever is above it."""
        if row.called:
            self.close()
            self.done.append(row)
        else:
            self._take_stats(row.said)

    def take_line(self, line: Line, pieces: Sequence[Said]) -> None:
        if line.text:
            first, *others = stretches(pieces)
            self.after_stats = self._take_opening(line, first, others)
        self.after_blank = not line.text

    def _take_opening(self, line: Line, first: Stretch, others: Sequence[Stretch]) -> bool:
        if first.is_somebody:
            self._open(first.lead, first.said)
        elif self._is_more_stats(line, first):
            self._take_stats(first.whole())
        elif any(other.is_somebody for other in others):
            self.close()
            self._add(first.whole())
        else:
            return self._take_words(line, first)
        for other in others:
            if other.is_somebody:
                self._add([loose(other.lead.before)])
                self._open(other.lead._replace(before=""), other.said)
            else:
                self._add(other.whole())
        return True

    def _is_more_stats(self, line: Line, stretch: Stretch) -> bool:
        if stretch.opens_with_stat:
            return not stretch.runs_on and not line.heading
        figures = stretch.figures
        armed = opens_with_weapon(stretch.lead.after) and bool(figures & VITAL)
        titled = bool(self.title.name) and len(figures) > 2
        return not stretch.lead.name and (armed or titled)

    def _take_stats(self, said: Sequence[Said]) -> None:
        figures = figures_in(said)
        again = figures & self.figures
        starts_anew = self.title.name or len(again) > 1 or (again & VITAL and self._is_whole(said))
        if (figures and (self.entry is None or starts_anew)) or (self.entry is None and self.title.name and any(s.key == "weapon" for s in said)):
            title, self.title = self.title, NO_TITLE
            self._open(title, said)
        else:
            self._add(said)

    def _is_whole(self, said: Sequence[Said]) -> bool:
        """One repeated stat begins somebody new only in a new paragraph, or with others."""
        return self.after_blank or len(figures_in(said)) > 1

    def _take_words(self, line: Line, stretch: Stretch) -> bool:
        """A line that is not stats: more weapons, a title, or prose. True for weapons."""
        if is_section(line.text):
            return self.after_stats
        listed = self.after_stats and not line.heading and not self.title.name
        if self.entry and listed and opens_with_weapon(line.text, whole=True):
            self._add([loose(line.text)])
            return True
        named = stretch.lead if line.text.lower().startswith("name") else find_name(line.text)
        if line.heading and not named.name:
            named = Lead("", line.text, "")
        alone = not named.after.strip(" .:") and not line.text.endswith(("!", "?"))
        sure = line.heading or (alone and in_capitals(named.name) and not line.italic)
        if named.name and named.plain and (sure or self._could_be_title(line, named, alone)):
            if sure:
                self.close()
            self.drop_title()
            self.title, self.sure_of_title = named, sure
        elif self.entry and not self.title.name:
            self._add([Said(PROSE, line.text, line.text)])
        else:
            self.done.append(line.text)
        return False

    def _could_be_title(self, line: Line, named: Lead, alone: bool) -> bool:
        """Words that will do for a name, unless a better one is waiting."""
        if self.title.name and (self.sure_of_title or not self.after_blank):
            return alone and self.after_blank and not line.italic and not line.text.endswith(".")
        if self.entry and (line.bullet or not self.after_blank or named.after.startswith(":")):
            return alone and not line.bullet and not line.text.endswith(".")
        return in_capitals(named.name) or (alone and not line.text.endswith("."))

    def _open(self, lead: Lead, said: Sequence[Said]) -> None:
        self.close()
        self.drop_title()
        self.done.append(lead.before)
        self.entry = Entry(lead.name)
        self._add([loose(lead.after), *said])

    def _add(self, said: Sequence[Said]) -> None:
        if self.entry is None:
            self.done.append("".join(each.text for each in said))
        else:
            self.entry.said += said
            self.figures |= figures_in(said)

    def close(self) -> None:
        if self.entry and self.figures & VITAL:
            self.done.append(self.entry)
        elif self.entry:
            self.done.append(" ".join([self.entry.called, *(s.text for s in self.entry.said)]))
        self.entry, self.figures = None, set()

    def drop_title(self) -> None:
        self.done.append("".join(self.title[:3]))
        self.title, self.sure_of_title = NO_TITLE, False
