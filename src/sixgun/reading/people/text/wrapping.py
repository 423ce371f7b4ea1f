"""Putting back together a stat line that a page or a mail program has wrapped."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sixgun.reading.formats.tidy import TidyLine
from sixgun.reading.people.entry import BLANK, LOOSE, REMARK, Entry, Item, Token
from sixgun.reading.people.labels import FIGURES, LABEL, key_of
from sixgun.reading.people.loadout import opens_with_weapon
from sixgun.reading.people.parts import parted
from sixgun.reading.people.text.captions import caption_of
from sixgun.reading.people.text.names import in_capitals
from sixgun.reading.people.text.scan import has_stats, scan
from sixgun.reading.people.text.spans import stat_spans
from sixgun.reading.weapons.phrases import damage_in, is_weapon_word

Scanned = tuple[TidyLine, Sequence[Token]]

ROW_NUMBER_WIDTH = len("100. ")

_LEFT_OPEN = re.compile(r"(?:[,;/(&+]|\b(?:or|and|with|x)|\([^()]*)$")
_CARRIES_ON = re.compile(r"[(\[/+&,;)]|x ")
_SPARE_FIGURE = re.compile(r"(?:^|[ (])d?\d\d?$")
_LETTERED_CUT = re.compile(r"\b[SDCIW]\d\d?\n(?:[DCIW]|Ch)\d\d?\b")
_OWN_LINE = re.compile(r"(?i)([a-z' -]{3,30})[:.] ((?:[-+]\d|\d*d\d|melee|ranged).{0,200})$")
_FREE_TEXT = (LOOSE, REMARK, "attacks", "damage", "gear")


def unwrapped(items: Iterable[Item]) -> Iterator[Scanned | Entry | str]:
    held: list[Scanned] = []
    keys: set[str] = set()  # of the stats in the lines that are held
    for item in items:
        scanned = (item, scan(_labelled(item))) if isinstance(item, TidyLine) else None
        if held and not (scanned and _continues(held[-1], scanned, keys)):
            yield _joined(held)
            held, keys = [], set()
        if scanned:
            held.append(scanned)
            keys |= {piece.key for piece in scanned[1]} - {LOOSE}
        elif not isinstance(item, TidyLine):
            yield item
    if held:
        yield _joined(held)


def _labelled(line: TidyLine) -> str:
    """A label in bold needs no colon, and `Hatchet: +1 to hit, 1d8` is labelled as a weapon."""
    attack = _OWN_LINE.match(line.text)
    if attack and is_weapon_word(attack[1]) and damage_in(attack[2]) and not has_stats(attack[2]):
        return f"Weapon: {attack[1]} ({attack[2]})"
    label = line.bold[0] if line.bold and key_of(line.bold[0]) else ""
    is_bare = label and line.text.startswith(f"{label} ") and line.text[len(label) + 1].isalpha()
    return line.text.replace(label, f"{label}:", 1) if is_bare else line.text


def _joined(held: Sequence[Scanned]) -> Scanned:
    if len(held) == 1:
        return held[0]
    text = " ".join(f"{ln.text.rstrip(':')}:" if key_of(ln.text) else ln.text for ln, _ in held)
    bold = tuple(phrase for line, _ in held[:9] for phrase in line.bold)
    return held[0][0]._replace(text=text, bold=bold), scan(text)


def _continues(above: Scanned, below: Scanned, keys: set[str]) -> bool:
    (upper, upper_pieces), (lower, pieces) = above, below
    if not upper.text or not lower.text or lower.heading or lower.bullet or upper.heading:
        return False
    if any(each.text.endswith(":") and caption_of(each) for each in (upper, lower)):
        return False
    first, last, end = next(stat_spans(pieces)), upper_pieces[-1], upper.text[-60:]
    if last.key == "name" and last.value:
        return False
    if _cut_in_a_stat(end, lower.text, pieces[0]):
        return True
    if first.plays_a_part and not _LEFT_OPEN.search(end):
        return False
    if first.is_somebody and first.lead.plain and len(first.lead.before) <= ROW_NUMBER_WIDTH:
        # "knife, Move 12" is the rest of the line above; "Slim: HD 1" is a new one.
        is_new = first.figures & keys or first.lead.after.strip() in (":", "-", "(")
        is_rest = lower.text[0].islower() or opens_with_weapon(lower.text, whole=True)
        return not is_new and (_ends_on_label(end, last) or (is_rest and len(keys) > 1))
    if _ends_on_label(end, last):
        return pieces[0].key == LOOSE or lower.text[0].isdecimal() or last.key == LOOSE
    is_last_word = lower.text.endswith(".") and " " not in lower.text
    if last.key == LOOSE and ", " in end and end[-1].isalpha() and is_last_word:
        return True
    spare_figure = last.key == LOOSE and bool(_SPARE_FIGURE.search(end[-4:]))
    if not keys:
        return spare_figure and pieces[0].key == LOOSE and bool(LABEL.match(lower.text))
    if _LEFT_OPEN.search(end) or _CARRIES_ON.match(lower.text):
        return True
    if pieces[0].key != LOOSE:
        return spare_figure
    if end.endswith(".") or (lower.text[0].isupper() and parted(end.rpartition(",")[2])[1]):
        return False
    if first.tokens:
        labelled = first.lead.after.startswith(":") and in_capitals(first.lead.name)
        return first.is_stats and not (labelled and last.key in FIGURES)
    goes_on = lower.text[0].islower() or lower.text[0].isdecimal()
    return last.key in _FREE_TEXT and (opens_with_weapon(lower.text) or goes_on)


def _cut_in_a_stat(end: str, lower: str, first: Token) -> bool:
    """Inside brackets, between a figure and its label, or in the middle of `S9 D14 C10`."""
    if end.rfind("(") > end.rfind(")") and ")" in lower.partition("(")[0]:
        return True
    if _LETTERED_CUT.search(f"{end[-5:]}\n{lower[:5]}"):
        return True
    unread = first.key == LOOSE or first.value == BLANK
    label = LABEL.match(lower) if unread and end[-1].isdecimal() else None
    return bool(label and label[0] != "Will" and lower[label.end() :][:1] in ",;.)")


def _ends_on_label(end: str, last: Token) -> bool:
    words = end.lstrip("(").replace("(", " ").split()
    is_open = last.key not in FIGURES and not (end.endswith(".") and len(words) > 3)
    return is_open and any(key_of(" ".join(words[-n:])) for n in (1, 2, 3))
