"""Finding a name among the words ahead of the stats."""

import re
from functools import lru_cache
from typing import NamedTuple

from sixgun.core.plurals import is_plural
from sixgun.reading.people.groups import COUNT, group_of
from sixgun.reading.people.labels import DICE, SENTENCE_WORD, key_of
from sixgun.reading.weapons.phrases import is_gun, is_weapon_word

LONGEST_NAME = 70  # a sheet allows a little more, which leaves room for a number
MOST_WORDS = 7

_EPITHET = re.compile(r" (?:with|from|for|by|to)(?=(?: the| an?)?(?: [A-Z][\w'-]{0,30}){1,3}$)")
_NOT_A_NAME = re.compile(
    r"(?:If|When|While|They|Their|He|She|We|I|You|There|These|This|Each|Any|Can|Has|In|On|At|For"
    r"|Its?)(?: (?![A-Z])|$)|(?:and|or|of|in|on|at|against) |(?:.* )?(?:and|or|of|in|an?|the|use)$"
    r"|(?:An?|The|Some|One)$|[A-Z]{1,4} [-+]\d"
)
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:Mr|Dr|St|Lt|Jr|Sr|Ms|No|Fr))(?<!\b(?:Mrs|Col|Gen|Sgt|Rev|Cpl|Pvt|Maj))"
    r"(?<!\b(?:Capt|Prof))[.!?]\"? |; "
)
_SECTION = re.compile(
    r"(?i)(?:(?:stat(?:s|istics?| ?block| ?line)?|attributes?|abilit(?:y|ies)|scores?|combat|game"
    r"|attacks?|actions|weapons?|equipment|gear|description|traits?|special|values?|field|details?"
    r"|property|special abilities|warband scale|tactics|notes?|lore|appearance|behaviou?r)"
    r"\W{0,3}){1,2}|(?:tiny|small|medium|large|huge) (?:humanoid|beast|undead|animal).{0,30}"
)
_LIST_HEADING = re.compile(
    r"(?i).*\b(?:monsters|bestiary|creatures|npcs?|characters|encounters?|enemies|foes|cast|people"
    r"|roster|appendix|chapter|stats)\b|(?:room|area|hex|level|part|scene)? ?[a-z]?\d|[a-z]$"
)
_ROW_NUMBER = re.compile(r"(?:#|Room |Area |Hex )?[A-Z]?\d{1,3}[a-z]?(?:-\d{1,3})?(?:[.):;,]| -) ")
# "Bear, Grizzly" and "Elemental (Fire)" are names; "Jed, the barkeep" and "Jed (drunk)" say more.
_REMARK = re.compile(
    r"[:;=]| - |,(?! ?[A-Z][^\W\d][^\d,:;.(]{0,30}+(?:$|[,:(]))"
    rf"| ?\((?!(?:x ?)?\d{{1,9}}(?: ?x)? ?\)|{DICE}\)$|[A-Z][^\W\d]+(?:[ -][A-Z][^\W\d]+)?\))"
)
_CAPITALISED = r"\"?[^\W\da-z_][\w'.-]*\"?"
_NAME_AT_END = (
    re.compile(
        rf"(?i)\b(?:{COUNT}|{DICE}) (?:[^\W\d][\w'-]* ){{0,2}}(?:[\w'-]{{2,}}s|\w*men)"
        r"(?=(?: [a-z]+){0,4}$)"
    ),
    re.compile(rf"(?<!\S){_CAPITALISED}(?: (?:(?:the|of|de|la|van) )?{_CAPITALISED}){{0,4}}$"),
    re.compile(r"(?:(?<=\ba )|(?<=\ban )|(?<=\bthe )|(?<=\btheir ))(?:[\w'-]+ ){0,2}[\w'-]+$"),
)
_SUBJECT = re.compile(rf"({_CAPITALISED}(?: {_CAPITALISED}){{0,3}}) (?:has|is|with)\b")
_WITH = re.compile(r"(?: armed)? with ([\w' -]{1,30})(?=[,:(]|$)")  # "4 guards with carbines"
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
    if len(text) > LONGEST_NAME or text.count(" ") >= MOST_WORDS or not any(map(str.isalpha, text)):
        return False
    is_sentence = SENTENCE_WORD.search(_EPITHET.sub("", text)) or _NOT_A_NAME.match(text)
    return not is_sentence and not is_section(text)


def is_section(text: str) -> bool:
    """A heading inside a stat block, such as "Attacks"."""
    return bool(_SECTION.fullmatch(text))


def in_capitals(text: str) -> bool:
    """As titles are written: every word but the little ones begins with a capital."""
    words = re.findall(r"[^\W\d][\w'-]*", _EPITHET.sub("", text))
    small = [word for word in words if word[0].islower()]
    return len(small) < len(words) and all(len(word) < 4 for word in small)


def is_list_heading(text: str) -> bool:
    """A heading over any number of people, such as "Monsters" or "12. The Cellar"."""
    return bool(_LIST_HEADING.match(text[:LONGEST_NAME]))


def heading_name(text: str) -> NameMatch:
    """A heading is all name, but for a number ahead of it or a remark that is set off."""
    row = _ROW_NUMBER.match(text)
    name = text[row.end() if row else 0 :].rstrip(" :")
    marks = [" - ", *"0123456789"] + ([] if in_capitals(name) else [":"])  # not "Relic: Tin Man"
    has_remark = any(mark in name for mark in marks) or not is_name(name)
    found = find_name(text) if has_remark and name.count(" ") else NO_NAME
    return found if found.name and found.plain else NameMatch(row[0] if row else "", name, "")


@lru_cache(maxsize=4)  # each line is looked at as a wrapped end, as stats and as a title
def find_name(text: str, bold: tuple[str, ...] = ()) -> NameMatch:
    """The name in the words that lead up to a line's first stat; "" if there is none."""
    found = _find_name(text)
    for mark in (": ", " - "):  # "On the trail: 3 Road agents"
        caption, _, rest = text.rstrip(_EDGES).rpartition(mark)
        group = _find_name(text[len(caption + mark) :]) if caption and rest else NO_NAME
        is_counted = group_of(group.name, 1).plural and not is_weapon_word(group.name)
        if group.plain and is_counted and not group.before:
            return group._replace(before=caption + mark)
    # A name in bold is taken whole, unless a count or a kind goes with it: "**Bandit** (3)".
    for name in reversed(bold) if not group_of(found.name, 1).plural else ():
        before, present, after = text.rpartition(name) if is_name(name) else ("", "", "")
        is_placed = not before or (not after.strip(_EDGES) and not is_weapon_word(name))
        goes_on = found.alone and found.name.startswith((f"{name} (", f"{name} x"))
        inner = _find_name(name) if present and is_placed and not goes_on else NO_NAME
        if inner.name and inner.plain and not key_of(name):
            return NameMatch(before + inner.before, inner.name, inner.after + after)
    return found


def _find_name(text: str) -> NameMatch:
    row = _ROW_NUMBER.match(text)
    after_bracket = len(") ") if text.startswith(") ") else 0  # it closes the one before
    start, end = row.end() if row else after_bracket, len(text.rstrip(_EDGES + "."))
    opened = text.rfind("(", 0, end)  # no sentence ends inside "Goblin (Int. Low;"
    stops = _SENTENCE_END.finditer(text, start, opened if opened > text.rfind(")") else end)
    last = max([start, *(stop.end() for stop in stops)])
    then = text[end:].strip()
    counted = _NAME_AT_END[0].search(text, max(last, end - LONGEST_NAME), end)
    if counted and is_plural(counted[0]) and then in ("(", ":") and not in_capitals(text[last:end]):
        at = counted.start()
        return NameMatch(text[:at], counted[0], text[counted.end() :], plain=at == start)
    for at in (start, last) if then.startswith(".") else (last, start):
        if name := _opening_name(text[at : min(end, at + 3 * LONGEST_NAME)], then):
            return NameMatch(text[:at], name, text[at + len(name) :])
    if subject := _SUBJECT.match(text, last):
        if is_name(subject[1]):
            return NameMatch(text[:last], subject[1], text[subject.end(1) :], plain=False)
    elif then in ("(", ":", "-", "["):
        for pattern in _NAME_AT_END:
            found = pattern.search(text, max(last, end - LONGEST_NAME), end)
            if found and is_name(found[0]):
                return NameMatch(text[: found.start()], found[0], text[found.end() :], plain=False)
    return NameMatch("", "", text)


def _opening_name(text: str, then: str) -> str:
    stops = [found.start() for end in (_REMARK, _SENTENCE_END) if (found := end.search(text))]
    stops += [armed.start()] if (armed := _WITH.search(text)) and is_gun(armed[1]) else []
    name = text[: min(stops, default=len(text))].rstrip(_EDGES)
    head, comma, tail = map(str.strip, name.partition(","))
    is_remark = is_gun(tail) or tail.startswith(("Male ", "Female ")) or not is_name(name)
    name = head if comma and is_remark else name
    # "Knife (d6)" and "knife d6" are weapons; "2d4 Bandits" and "Bandit (2d4):" are people.
    dice = re.search(rf"(?i)\(?\b{DICE}\b", text[: len(name) + 9].partition(". ")[0])
    without_dice = re.sub(rf"(?i)\(?\b{DICE}\b\)?", "", name).strip()
    is_kind = in_capitals(without_dice) and not is_weapon_word(without_dice)
    is_weapon = dice and then != ":" and not is_plural(without_dice) and not is_kind
    running_words = name.count(" ") > 3 and not in_capitals(head) and then != ":"
    return name if is_name(name) and not is_weapon and not running_words else ""
