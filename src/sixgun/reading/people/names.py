"""Finding a name among the words ahead of the stats, and how many people it stands for."""

import re
from typing import NamedTuple

from sixgun.reading.people.labels import DICE

LONGEST_NAME = 70  # a sheet allows a little more, which leaves room for a number
MOST_WORDS = 7

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_COUNT = rf"\d{{1,9}}|{'|'.join(_NUMBERS)}"
_SENTENCE_WORD = re.compile(
    r"\b(?:is|are|was|were|has|have|had|can|may|will|must|be|if|when|while|that|which|who|they"
    r"|their|it|its|you|your|there|these|this|with|by|to|from|into|for|as|each|per|any|all|but)\b"
    r"(?!-)|^(?:If|When|While|They|Their|You|There|These|This|Each|Any|Can|Has|In|On|At|For|Its?)"
    r" (?![A-Z])"
)
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St|Lt|Jr|Sr|Ms|No|Fr))(?<!\b(?:Mrs|Col|Gen|Sgt|Rev|Cpl|Pvt|Maj))"
    r"(?<!\b(?:Capt|Prof))[.!?]\"? |; "
)
_NO_NAME = re.compile(
    r"(?i)(?:(?:game |combat )?stat(?:s|istics| ?block| ?line)|attributes|abilities|ability scores"
    r"|scores|combat|attacks?|actions|weapons?|equipment|gear|description|traits|special)\W*"
)
_ROW_NUMBER = re.compile(r"#?[A-Z]?\d{1,3}[a-z]?(?:-\d{1,3})?(?:[.):;,]| -) ")
_REMARK = re.compile(
    r"[:;=]| - |,(?! [A-Z][^\W\d]++(?:[- ][A-Z][^\W\d]++)*+(?:$|[,:(]| [-(]))"
    rf"| ?\((?!(?:x ?)?\d{{1,9}}(?: ?x)? ?\)|{DICE}\)$|[A-Z][^\W\d]+(?: [A-Z][^\W\d]+)?\))"
)
_CAPITALISED = r"\"?[^\W\da-z_][\w'.-]*\"?"
_NAME_AT_END = (
    re.compile(rf"(?i)\b(?:{_COUNT}|{DICE}) (?:[^\W\d][\w'-]* ){{0,2}}[\w'-]+(?:s|men)$"),
    re.compile(rf"(?<!\S){_CAPITALISED}(?: (?:(?:the|of|de|la|van) )?{_CAPITALISED}){{0,4}}$"),
    re.compile(r"(?:(?<=\ba )|(?<=\ban )|(?<=\bthe )|(?<=\btheir ))(?:[\w'-]+ ){0,2}[\w'-]+$"),
)
_SUBJECT = re.compile(rf"({_CAPITALISED}(?: {_CAPITALISED}){{0,3}}) (?:has|is|with)\b")
_EDGES = " ,;:=-(/[|"


class Lead(NamedTuple):
    """The words ahead of some stats, cut around the name."""

    before: str
    name: str
    after: str
    plain: bool = True  # the name stood by itself, and was not picked out of a sentence


def is_name(text: str) -> bool:
    return (
        0 < len(text) <= LONGEST_NAME
        and text.count(" ") < MOST_WORDS
        and any(char.isalpha() for char in text)
        and not _SENTENCE_WORD.search(text)
        and not _NO_NAME.fullmatch(text)
    )


def is_section(text: str) -> bool:
    """A heading inside a stat block, such as "Attacks"."""
    return bool(_NO_NAME.fullmatch(text))


def in_capitals(text: str) -> bool:
    """As titles are written: every word but the little ones begins with a capital."""
    words = re.findall(r"[^\W\d][\w'-]*", text)
    return any(not w[0].islower() for w in words) and all(
        not word[0].islower() or len(word) < 4 for word in words
    )


def find_name(text: str) -> Lead:
    """The name in the words that lead up to a line's first stat; "" if there is none."""
    row = _ROW_NUMBER.match(text)
    start, end = row.end() if row else 0, len(text.rstrip(_EDGES + "."))
    last = max([start, *(stop.end() for stop in _SENTENCE_END.finditer(text, start, end))])
    ends_a_sentence = text[end:].startswith(".")
    counted = _NAME_AT_END[0].search(text, max(last, end - LONGEST_NAME), end)
    if counted and text[end:].strip() in ("(", ":") and not is_name(text[last:end]):
        return Lead(text[: counted.start()], counted[0], text[end:], plain=False)
    for at in (start, last) if ends_a_sentence else (last, start):
        if name := _opening_name(text[at : min(end, at + 3 * LONGEST_NAME)]):
            return Lead(text[:at], name, text[at + len(name) :])
    if subject := _SUBJECT.match(text, last):
        if is_name(subject[1]) and not _SENTENCE_WORD.match(f"{subject[1].lower()} "):
            return Lead(text[:last], subject[1], text[subject.end(1) :], plain=False)
    elif text[end:].strip() in ("(", ":", "-", "["):
        for pattern in _NAME_AT_END:
            found = pattern.search(text, max(last, end - LONGEST_NAME), end)
            if found and is_name(found[0]):
                return Lead(text[: found.start()], found[0], text[end:], plain=False)
    return Lead("", "", text)


def _opening_name(text: str) -> str:
    stops = [found.start() for end in (_REMARK, _SENTENCE_END) if (found := end.search(text))]
    name = text[: min(stops, default=len(text))].rstrip(_EDGES)
    # "Knife (d6)" and "knife d6" are weapons; "2d4 Bandits" and "Bandits (2d4)" are people.
    dice = re.search(rf"(?i)\(?\b{DICE}\b", text[: len(name) + 9])
    is_weapon = dice and not is_plural(re.sub(rf"(?i)\(?\b{DICE}\b\)?", "", name).strip())
    running_words = name.count(" ") > 3 and not in_capitals(name)
    return name if is_name(name) and not is_weapon and not running_words else ""


class Party(NamedTuple):
    name: str  # of one of them
    size: int = 1
    ignored: str = ""


_LEADING = re.compile(rf"(?i)(?:({_COUNT})( ?x)?|({DICE}|\d{{1,3}}-\d{{1,3}})) (?=[^\W\d]|\")")
_TRAILING = re.compile(
    rf"(?i) ?(?:\((?:x ?)?(\d{{1,9}})(?: ?x)? ?\)| x ?(\d{{1,9}})|\(({DICE})\))$"
)


def party_of(called: str, hit_points: int) -> Party:
    """`3 Bandits` are three. `3 Marshal Reyes` is row 3 of a table, and `2d4 Bandits` a kind."""
    if (trailing := _TRAILING.search(called)) and trailing.start():
        name = singular(called[: trailing.start()].strip())
        return Party(name, int(trailing[1] or trailing[2] or 1), trailing[3] or "")
    if leading := _LEADING.match(called):
        name, word = called[leading.end() :], (leading[1] or "").lower()
        if not word:
            return Party(singular(name), hit_points, leading[3])
        size = int(word) if word.isdecimal() else _NUMBERS.index(word) + 1
        if leading[2] or is_plural(name) or size == hit_points > 1:
            return Party(singular(name), size)
        if word.isdecimal():
            return Party(name, hit_points, word if size != 1 else "")
    return Party(singular(called) if hit_points > 1 else called, hit_points)


_HEAD_NOUN = re.compile(r"(?i)[^\W\d]++(?= of | in | with | on |-at-| at |,| ?\(|\W*$)")
_UNCHANGED = re.compile(
    r"(?i)\w*(?:folk|sheep|deer|fish)|elk|bison|buffalo|cattle|cavalry|infantry|militia|police"
    r"|apache|comanche|sioux|cheyenne|navajo|lakota|kiowa|crew|undead"
)
_NOT_PLURAL = re.compile(
    r"(?i)\w*(?:ss|us|is)|james|jones|charles|reyes|silas|thomas|amos|moses|wes|lucas|elias"
    r"|carlos|dolores|hayes|holmes|miles|carmen|cyclops"
)
_ENDINGS = (
    (r"(zombie|pixie|nixie|faerie|brownie|townie|rookie|mountie|apache|comanche|axe)s", r"\1"),
    (r"(wol|el|dwar|thie|cal|hal|hoo)ves", r"\1f"),
    (r"(kni|wi)ves", r"\1fe"),
    (r"(ss|sh|ch|x|ado|ero|alo|ito)es", r"\1"),
    (r"(?<=[^aeiou])ies", "y"),
    (r"(m)en", r"\1an"),
    (r"(child|ox)r?en", r"\1"),
    (r"(p)eople", r"\1erson"),
    (r"(?<=\w\w)s", ""),
)


def is_plural(name: str) -> bool:
    head = _HEAD_NOUN.search(name)
    return bool(head and _UNCHANGED.fullmatch(head[0])) or singular(name) != name


def singular(name: str) -> str:
    head = _HEAD_NOUN.search(name)
    if head and not _NOT_PLURAL.fullmatch(head[0]):
        for plural, one in _ENDINGS:
            word, changed = re.subn(f"(?i){plural}$", one, head[0])
            if changed:
                word = word.upper() if head[0].isupper() else word
                return name[: head.start()] + word + name[head.end() :]
    return name
