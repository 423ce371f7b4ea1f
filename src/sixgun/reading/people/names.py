"""Finding a name among the words ahead of the stats."""

import re
from functools import lru_cache
from typing import NamedTuple

from sixgun.reading.people.groups import COUNT, is_plural
from sixgun.reading.people.kinds import is_gun
from sixgun.reading.people.labels import DICE

LONGEST_NAME = 70  # a sheet allows a little more, which leaves room for a number
MOST_WORDS = 7

SENTENCE_WORD = re.compile(
    r"\b(?:is|are|was|were|has|have|had|can|may|will|must|be|if|when|while|that|which|who|they|he"
    r"|she|their|it|its|you|your|there|these|this|with|by|to|from|into|for|as|each|per|any|all|but"
    r"|having|does|than|being|should)\b(?!-)"
)
_EPITHET = re.compile(r" (?:with|from|for|by|to)(?=(?: the| an?)?(?: [A-Z][\w'-]{0,30}){1,3}$)")
_NOT_A_NAME = re.compile(
    r"(?:If|When|While|They|Their|He|She|We|I|You|There|These|This|Each|Any|Can|Has|In|On|At|For"
    r"|Its?)(?: (?![A-Z])|$)|(?:and|or|of|in|on|at|against) |(?:.* )?(?:and|or|of|in|an?|the|use)$"
    r"|(?:An?|The|Some|One)$"
)
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St|Lt|Jr|Sr|Ms|No|Fr))(?<!\b(?:Mrs|Col|Gen|Sgt|Rev|Cpl|Pvt|Maj))"
    r"(?<!\b(?:Capt|Prof))[.!?]\"? |; "
)
_SECTION = re.compile(
    r"(?i)(?:(?:stat(?:s|istics?| ?block| ?line)?|attributes?|abilit(?:y|ies)|scores?|combat|game"
    r"|attacks?|actions|weapons?|equipment|gear|description|traits?|special|values?|field|details?"
    r"|property)\W{0,3}){1,2}"
)
_ROW_NUMBER = re.compile(r"#?[A-Z]?\d{1,3}[a-z]?(?:-\d{1,3})?(?:[.):;,]| -) ")
# "Bear, Grizzly" and "Elemental (Fire)" are names; "Jed, the barkeep" and "Jed (drunk)" say more.
_REMARK = re.compile(
    r"[:;=]| - |,(?! [A-Z][^\W\d][^\d,:;.(]{0,30}+(?:$|[,:(]))"
    rf"| ?\((?!(?:x ?)?\d{{1,9}}(?: ?x)? ?\)|{DICE}\)$|[A-Z][^\W\d]+(?:[ -][A-Z][^\W\d]+)?\))"
)
_CAPITALISED = r"\"?[^\W\da-z_][\w'.-]*\"?"
_NAME_AT_END = (
    re.compile(rf"(?i)\b(?:{COUNT}|{DICE}) (?:[^\W\d][\w'-]* ){{0,2}}[\w'-]+(?:s|men)$"),
    re.compile(rf"(?<!\S){_CAPITALISED}(?: (?:(?:the|of|de|la|van) )?{_CAPITALISED}){{0,4}}$"),
    re.compile(r"(?:(?<=\ba )|(?<=\ban )|(?<=\bthe )|(?<=\btheir ))(?:[\w'-]+ ){0,2}[\w'-]+$"),
)
_SUBJECT = re.compile(rf"({_CAPITALISED}(?: {_CAPITALISED}){{0,3}}) (?:has|is|with)\b")
_ASIDE = re.compile(r"(?: ?\([^()]{0,60}\)| - [^.,;]{0,60})?[ .:]{0,3}")
_EDGES = " ,;:=-(/[|"


class NameMatch(NamedTuple):
    """The words ahead of some stats, cut around the name."""

    before: str
    name: str
    after: str
    plain: bool = True  # the name stood by itself, and was not picked out of a sentence

    @property
    def text(self) -> str:
        return self.before + self.name + self.after

    @property
    def alone(self) -> bool:
        """Nothing follows the name but perhaps a remark in brackets, or after a dash."""
        return self.plain and bool(self.name) and bool(_ASIDE.fullmatch(self.after))


NO_NAME = NameMatch("", "", "")


def is_name(text: str) -> bool:
    return (
        0 < len(text) <= LONGEST_NAME
        and text.count(" ") < MOST_WORDS
        and any(char.isalpha() for char in text)
        and not SENTENCE_WORD.search(_EPITHET.sub("", text))
        and not _NOT_A_NAME.match(text)
        and not is_section(text)
    )


def is_section(text: str) -> bool:
    """A heading inside a stat block, such as "Attacks"."""
    return bool(_SECTION.fullmatch(text))


def in_capitals(text: str) -> bool:
    """As titles are written: every word but the little ones begins with a capital."""
    words = re.findall(r"[^\W\d][\w'-]*", _EPITHET.sub("", text))
    return any(not w[0].islower() for w in words) and all(
        not word[0].islower() or len(word) < 4 for word in words
    )


@lru_cache(maxsize=4)  # each line is looked at as a wrapped end, as stats and as a title
def find_name(text: str) -> NameMatch:
    """The name in the words that lead up to a line's first stat; "" if there is none."""
    row = _ROW_NUMBER.match(text)
    start, end = row.end() if row else 0, len(text.rstrip(_EDGES + "."))
    last = max([start, *(stop.end() for stop in _SENTENCE_END.finditer(text, start, end))])
    ends_a_sentence = text[end:].startswith(".")
    counted = _NAME_AT_END[0].search(text, max(last, end - LONGEST_NAME), end)
    if counted and text[end:].strip() in ("(", ":") and not in_capitals(text[last:end]):
        return NameMatch(text[: counted.start()], counted[0], text[end:], plain=False)
    for at in (start, last) if ends_a_sentence else (last, start):
        if name := _opening_name(text[at : min(end, at + 3 * LONGEST_NAME)], text[end:].strip()):
            return NameMatch(text[:at], name, text[at + len(name) :])
    if subject := _SUBJECT.match(text, last):
        if is_name(subject[1]):
            return NameMatch(text[:last], subject[1], text[subject.end(1) :], plain=False)
    elif text[end:].strip() in ("(", ":", "-", "["):
        for pattern in _NAME_AT_END:
            found = pattern.search(text, max(last, end - LONGEST_NAME), end)
            if found and is_name(found[0]):
                return NameMatch(text[: found.start()], found[0], text[end:], plain=False)
    return NameMatch("", "", text)


def _opening_name(text: str, then: str) -> str:
    stops = [found.start() for end in (_REMARK, _SENTENCE_END) if (found := end.search(text))]
    name = text[: min(stops, default=len(text))].rstrip(_EDGES)
    head, comma, tail = name.partition(", ")
    name = head if comma and is_gun(tail) else name
    # "Knife (d6)" and "knife d6" are weapons; "2d4 Bandits" and "Bandit (2d4):" are people.
    dice = re.search(rf"(?i)\(?\b{DICE}\b", text[: len(name) + 9])
    without_dice = re.sub(rf"(?i)\(?\b{DICE}\b\)?", "", name).strip()
    is_weapon = dice and then != ":" and not is_plural(without_dice)
    running_words = name.count(" ") > 3 and not in_capitals(head)
    return name if is_name(name) and not is_weapon and not running_words else ""
