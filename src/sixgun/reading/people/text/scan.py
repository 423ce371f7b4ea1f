"""Cutting one line into its stats and the words between them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sixgun.reading.people.entry import BLANK, REMARK, UNUSED, Token, words
from sixgun.reading.people.labels import FIGURES, HIT_DICE, HP_NAMES, LABEL, NUMBER, STATS

_AHEAD = [stat for stat in STATS if stat.before]
_PAIR = "(?:" + "|".join(rf"(?:{s.before}) ?(?:{s.names})(?![a-z'])" for s in _AHEAD) + ")"
_COUNT = r"\d\d? (?:x |gauge|[a-z -]{1,20}?(?:[a-z]s|men)\b(?<!\bhps)(?! ?:? ?\d))"  # "2 pistols"
# An atomic group, since Python 3.11.2 gets the possessive repeat of a group wrong.
# "2 Armor 13 STR" ends on a label and "2 STR 9 DEX 13" on a figure: that is how they differ.
_FIGURE_FIRST = rf"(?>(?:{_PAIR} ?){{1,8}})(?! ?[:=]|(?!{_COUNT})-?(?:{NUMBER}))"
_NAMES = "|".join(stat.names for stat in _AHEAD)
_GLUED = rf"\d{{1,9}}(?:/\d{{1,4}})?(?:{_NAMES})(?![a-z'\d])"
_STUCK = re.compile(rf"(?i){_GLUED}")
_BACKWARD = re.compile(rf"(?i){_GLUED}|{_FIGURE_FIRST}")
_VALUE_AHEAD = {s.key: re.compile(rf"(?i)({s.before}) ?(?:{s.names})(?![a-z'])") for s in _AHEAD}
_START = re.compile(rf"(?i)(?<![\w/+#])(?<!\d[-.])(?P<figure>\+?d?\d)|{LABEL.pattern[4:]}")

_JOINT = r"(?:\.? ?[:=] ?(?:- )?|\.? ??|-| - )"
_NEXT_HP = rf"(?:, ?| ?& ?|,? and )(?!{_GLUED}|{_FIGURE_FIRST}|{_COUNT}){NUMBER}(?!-\d)"
_HP_OF_SIZES = r" ?\(\d{1,3}(?: ?(?:hp)? ?(?:[-/]|to|or) ?\d{1,3}){1,15} ?hp\)"
_TAILS = {
    "hp": rf"(?:(?![\d, ]{{1,30}} or \d){_NEXT_HP}){{0,199}}(?: each\b| ea\b)?",
    "hd": rf"(?: ?/ ?{HIT_DICE}){{0,9}}(?: ?(?:{HP_NAMES})\b(?! ?:? ?\d)|{_HP_OF_SIZES})?"
    r"(?: ?\+ ?\d*d\d+ ?hp)?",
}
_VALUE_AFTER = {
    s.key: re.compile(rf"(?i){_JOINT}((?:{s.value}){_TAILS.get(s.key, '')})")
    for s in STATS
    if s.value
}

# "Loses 4 STR" and "3 HP per round" tell of what happens, and are nobody's stats.
_EVENT_BEFORE = re.compile(
    r"(?i)\b(?:los(?:es?|t|ing)|took|heal(?:s|ing)?|re(?:gain|generate|store|cover)s?|drains?|takes?"
    r"|deals?|gains?|costs?|suffers?|grants?|to|at|below|under|than|additional|extra|every|per"
    r"|by|for|vs\.?|reach(?:es)?) $|\+\d+/$"
)
_EVENT_AFTER = re.compile(
    r"(?i) ?(?:(?:of )?damage\b(?! ?:| \d| d\d)|loss|lost|bonus|penalty|drain|or (?:less|more)"
    r"|or fewer|(?:per|each|every|a|/) ?(?:round|turn|day|hour|level)|saves?\b(?! ?:?| as))"
)
_TEXT_END = re.compile(r"[();]|(?<=[a-z)\d]{2})\. (?=[A-Z])")
_CLAUSE_START = re.compile(r"[,;.] ?$")

_LETTERS = {"S": "STR", "D": "DEX", "C": "CON", "I": "INT", "W": "WIL", "Ch": "CHA"}
_LETTERED = r"(Ch|[SDCIW])[noxi]?:? ?(\d\d?)\b"
_LETTERED_SCORES = re.compile(rf"\b(?=St?:? ?\d){_LETTERED}(?:,? {_LETTERED}){{2,5}}")
_LONE_DEX = re.compile(r"(?:(?<=[A-Z]\d\. )|(?<=\. )(?!D(?:[468]|1[02]|20)\b))D(\d\d?)(?=\.|$)")
_THOUSANDS = re.compile(r"(?i)(?<=\b\d),(?=\d{3} ?hp)|(?<=hp \d),(?=\d{3}\b)")
_RUN_TOGETHER = re.compile(  # the slashes of "AC7/3HD/17THAC0/120'"
    rf"(?i)((?<![a-z])(?:(?:{_NAMES}) ?:? ?-?\d{{1,3}}(?:[-+]\d|'| ?\[\d\d?\])?"
    rf"|(?<=\d) ?(?:{_NAMES})))"
    rf" ?/ ?(?=[a-z#]|{_FIGURE_FIRST}|\d{{1,3}}(?:x|'(?! ?/ ?\d+')|[a-z]{{2}}))"
)
_UNKNOWN = r"(?:[?~∞]{1,3}|-{1,3}|\b(?:x|n/?a|var(?:ies|iable)?|special|infinite|unlimited|no)\b)"
_BLANK_BEFORE = re.compile(rf"(?i)(?:(?<!\w )(?=-)|(?!-))(?P<said>{_UNKNOWN}) ?$|(?:^|[,;:(\d] ?)$")
_BLANK_AFTER = re.compile(
    rf"(?i) ?:? ?(?P<said>{_UNKNOWN})(?= ?[,;.)]|$| (?:{_NAMES}))|(?= ?[,;)]| (?:{_NAMES})\b)"
)
_SLASHED = re.compile(r"(?i)\b((?:(?:str|dex|wil|cha|hp)/){2,3}\w{2,3}):? ((?:\d\d?/){2,3}\d\d?)\b")


class LabelMatch(NamedTuple):
    """Where in a line a stat was found."""

    key: str
    start: int
    end: int
    value: str | None  # None until the end of free text is known
    labelled_first: bool = True


def scan(line: str) -> list[Token]:
    """Every piece of a tidy line, in order."""
    line = _SLASHED.sub(_paired, _LETTERED_SCORES.sub(_spelt_out, line))
    line = _LONE_DEX.sub(r"DEX \1", _THOUSANDS.sub("", line))
    line = _RUN_TOGETHER.sub(r"\1, ", line) if "/" in line else line
    pieces, at, finds = [], 0, list(_find(line))
    for found in _with_text(line, finds[1:] if _ends_a_name(line, finds) else finds):
        if found.start > at:
            pieces.append(words(line[at : found.start]))
        pieces.append(Token(found.key, found.value or "", line[found.start : found.end]))
        at = found.end
    return [*pieces, words(line[at:])] if line[at:] else pieces


def figures_in(tokens: Sequence[Token]) -> set[str]:
    """The keys of stats that have a figure or a blank: "Hit Dice: see below" has neither."""
    stats = (token for token in tokens if token.key in FIGURES)
    return {s.key for s in stats if s.value == BLANK or any(map(str.isdecimal, s.value[:20]))}


def has_stats(text: str) -> bool:
    return bool(figures_in(scan(text)) - {"level"})


def _ends_a_name(line: str, finds: list[LabelMatch]) -> bool:
    """Whether the first label is really the end of a name, as in "Hired Guns: 4hp"."""
    if len(finds) < 2 or finds[0].value or line[finds[0].end : finds[1].start].strip(" :"):
        return False
    first, label = finds[0], line[finds[0].start : finds[0].end]
    is_word = label[1:].islower() and first.key not in ("name", "attacks") and " " not in label
    return bool(finds[1].value) and (is_word or first.key in ("weapon", "side", "target"))


def _spelt_out(scores: re.Match[str]) -> str:
    """`S9 D14 C10 I11 W8 C12`: among all six, W is Wisdom and the second C is Charisma."""
    pairs = re.findall(_LETTERED, scores[0])
    letters = _LETTERS | ({"W": "WIS"} if len(pairs) > 4 else {})
    last_c = [nth for nth, (letter, _) in enumerate(pairs) if letter == "C"][1:]
    spelt = ("CHA" if nth in last_c else letters[pair[0]] for nth, pair in enumerate(pairs))
    return ", ".join(f"{name} {pair[1]}" for name, pair in zip(spelt, pairs, strict=True))


def _paired(found: re.Match[str]) -> str:
    pairs = zip(found[1].split("/"), found[2].split("/"), strict=False)
    is_even = found[1].count("/") == found[2].count("/")
    return ", ".join(map(" ".join, pairs)) if is_even else found[0]


def _find(line: str) -> Iterator[LabelMatch]:
    at, is_first = 0, True
    while hit := _START.search(line, at):
        found = _figure_first(line, hit) if hit["figure"] else _label_first(line, hit, is_first)
        at = found.end if found else hit.end()
        if found and not (found.value and _is_an_event(line, found)):
            is_first = False
            yield found


def _figure_first(line: str, figure: re.Match[str]) -> LabelMatch | None:
    if _BACKWARD.match(line, at := figure.start()):
        for key, pattern in _VALUE_AHEAD.items():
            if pair := pattern.match(line, at):
                whole_label = LABEL.match(line, pair.end(1) + (line[pair.end(1)] == " "))
                if not whole_label or whole_label.end() <= pair.end():  # not "7 Armor" of "Class"
                    return LabelMatch(key, at, pair.end(), pair[1], labelled_first=False)
    return None


def _label_first(line: str, label: re.Match[str], is_first: bool) -> LabelMatch | None:
    key = str(label.lastgroup)
    if key not in _VALUE_AFTER:
        return LabelMatch(key, label.start(), label.end(), None)
    if value := _VALUE_AFTER[key].match(line, label.end()):
        # The figure is the next label's in "Armour 4hp", "Wild Will 5 hp" and "Dex: 5 HP".
        is_name = label[0].lower() == "will" or (is_first and label[0].istitle())
        if key == "hd" or not (_BACKWARD if is_name else _STUCK).match(line, value.start(1)):
            return LabelMatch(key, label.start(), value.end(), value[1].strip())
    if key in FIGURES and (blank := _blank(line, label, key)):
        return blank
    if line.startswith(":", label.end()):  # "Hit Dice: see below" is still a line of the block
        return LabelMatch(REMARK if key == UNUSED else key, *label.span(), None)
    return None


def _blank(line: str, label: re.Match[str], key: str) -> LabelMatch | None:
    """`? HP`, `HP varies`, or a label with nothing between it and the next."""
    before = _BLANK_BEFORE.search(line, max(0, label.start() - 12), label.start())
    after = _BLANK_AFTER.match(line, label.end())
    is_said = (before and before["said"]) or (after and after["said"])
    is_label = label[0].isupper() or key == "hp" or (label.start() and before)
    if not is_label or not (is_said or (before and after)):
        return None
    start = before.start() if before and before["said"] else label.start()
    value = "0" if line[start : start + 3].lower() == "no " else BLANK
    return LabelMatch(key, start, after.end() if after else label.end(), value)


def _is_an_event(line: str, found: LabelMatch) -> bool:
    before = _EVENT_BEFORE.search(line, max(0, found.start - 14), found.start)
    return bool(before or (not found.labelled_first and _EVENT_AFTER.match(line, found.end)))


def _with_text(line: str, finds: list[LabelMatch]) -> Iterator[LabelMatch]:
    """Free text runs to a semicolon, a full stop, or the next stat that is not a part of it."""
    nth = 0
    while nth < len(finds):
        found, nth = finds[nth], nth + 1
        if found.value is not None:
            yield found
            continue
        at, depth = found.end, 0
        while True:
            limit = finds[nth].start if nth < len(finds) else len(line)
            end, depth = _text_end(line, at, limit, depth)
            if end < limit or nth == len(finds) or (not depth and _interrupts(line, finds[nth])):
                break
            at, nth = finds[nth].start, nth + 1
        if found.key in ("side", "place", "target") and "," in line[found.end : end]:
            end = line.index(",", found.end)
        yield found._replace(end=end, value=line[found.end : end].strip(" :=.,"))


def _text_end(line: str, start: int, limit: int, depth: int) -> tuple[int, int]:
    for mark in _TEXT_END.finditer(line, start, limit):
        if mark[0] == "(":
            depth += 1
        elif not depth:
            return mark.start(), 0
        elif mark[0] == ")":
            depth -= 1
    return limit, depth


def _interrupts(line: str, found: LabelMatch) -> bool:
    opens_clause = _CLAUSE_START.search(line, max(0, found.start - 2), found.start)
    return bool(opens_clause or found.labelled_first or found.key == "hp")
