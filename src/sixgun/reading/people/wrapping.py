"""Putting back together a stat line that a page or a mail program has wrapped."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sixgun.reading.people.entry import LOOSE, Entry, Said
from sixgun.reading.people.labels import LABEL
from sixgun.reading.people.scan import scan
from sixgun.reading.people.stretches import stretches
from sixgun.reading.people.tidy import Line
from sixgun.reading.people.weapons import opens_with_weapon

Scanned = tuple[Line, Sequence[Said]]

_LEFT_OPEN = re.compile(r"(?:[,;/(&+]|\b(?:or|and|with|x)|\([^()]*)$")
_CARRIES_ON = re.compile(r"[(\[/+&,;)]|x ")
_SPARE_FIGURE = re.compile(r"(?:^|[ (])d?\d\d?$")
_LAST_WORDS = re.compile(r"(?:\S+ )?(\S+)$")


def unwrapped(items: Iterable[Line | Entry]) -> Iterator[Scanned | Entry]:
    held: list[Scanned] = []
    has_stats = False
    for item in items:
        scanned = (item, scan(item.text)) if isinstance(item, Line) else None
        if held and not (scanned and _continues(held[-1], scanned, has_stats)):
            yield _joined(held)
            held, has_stats = [], False
        if scanned:
            held.append(scanned)
            has_stats = has_stats or any(piece.key != LOOSE for piece in scanned[1])
        elif isinstance(item, Entry):
            yield item
    if held:
        yield _joined(held)


def _joined(held: Sequence[Scanned]) -> Scanned:
    if len(held) == 1:
        return held[0]
    text = " ".join(line.text for line, _ in held)
    return held[0][0]._replace(text=text), scan(text)


def _continues(above: Scanned, below: Scanned, has_stats: bool) -> bool:
    (upper, upper_pieces), (lower, pieces) = above, below
    if not upper.text or not lower.text or lower.heading or lower.bullet or upper.heading:
        return False
    first = next(stretches(pieces))
    if first.is_somebody and first.lead.plain and not first.lead.before:
        return upper.text[-40:].count("(") > upper.text[-40:].count(")")
    last = upper_pieces[-1]
    if _wants_value(last):
        return pieces[0].key == LOOSE or lower.text[0].isdecimal()
    if last.key == LOOSE and _SPARE_FIGURE.search(last.text[-5:]) and _wants_figure(pieces[0]):
        return True
    if not has_stats:
        return False
    if _LEFT_OPEN.search(upper.text[-60:]) or _CARRIES_ON.match(lower.text):
        return True
    if pieces[0].key != LOOSE:
        return last.key == LOOSE and bool(_SPARE_FIGURE.search(last.text[-5:]))
    if upper.text.endswith("."):
        return False
    in_free_text = last.key in (LOOSE, "attacks", "damage", "other_text", "gear")
    if first.said:
        return in_free_text and not first.runs_on
    return in_free_text and (opens_with_weapon(lower.text) or lower.text[0].islower())


def _wants_value(last: Said) -> bool:
    """The line ends on a label."""
    if last.key != LOOSE:
        return not last.value
    words = _LAST_WORDS.search(last.text[-30:])
    return bool(words and any(LABEL.fullmatch(end.lstrip("(")) for end in (words[0], words[1])))


def _wants_figure(first: Said) -> bool:
    return first.key == LOOSE and bool(LABEL.match(first.text))
