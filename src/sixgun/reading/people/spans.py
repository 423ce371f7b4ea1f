"""The spans of a line that speak of one person each, and whether one does at all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from sixgun.reading.people.entry import LOOSE, Token, loose
from sixgun.reading.people.groups import group_of
from sixgun.reading.people.kinds import is_weapon_word
from sixgun.reading.people.labels import FIGURES, VITAL
from sixgun.reading.people.names import NO_NAME, SENTENCE_WORD, NameMatch, find_name, in_capitals
from sixgun.reading.people.weapons import LONGEST_CLAUSE, clauses, opens_with_weapon, read_attack

_WORD = re.compile(r"(?!and\b|each\b)\b[^\W\d]{2}")
_FIGURE = re.compile(r"\d")
_REMARK = re.compile(r"\([^()]{0,80}\)")
_RUNS_ON = re.compile(r" (?!each\b|and \d)[a-z]+(?: [a-z]|[.,]|$)")


@dataclass(frozen=True)
class StatSpan:
    """The part of a line that is about one person: a name, then stats."""

    lead: NameMatch
    tokens: Sequence[Token]  # from the first stat on
    then: str = ""  # the words that lead on to the next span

    @cached_property
    def figures(self) -> set[str]:
        return figures_in(self.tokens)

    @cached_property
    def in_a_row(self) -> set[str]:
        """The most figures that stand together, with no words between them."""
        rows = [set[str]()]
        for piece in self.tokens:
            if piece.key in FIGURES:
                rows[-1].add(piece.key)
            elif piece.key == LOOSE and _WORD.search(_REMARK.sub("", piece.text)):
                rows.append(set())
        return max(rows, key=len)

    @cached_property
    def is_prose(self) -> bool:
        """A sentence, which may mention a figure without being anybody's stats."""
        words = [piece.text for piece in self.tokens if piece.key == LOOSE]
        if len(SENTENCE_WORD.findall(_REMARK.sub("", " ".join([self.lead.after, *words])))) > 1:
            return True
        rest = self._after_first_stat
        return len(self.in_a_row) < 2 and bool(_RUNS_ON.match(rest)) and not opens_with_weapon(rest)

    @property
    def opens_with_stat(self) -> bool:
        return bool(self.tokens) and not self.lead.name and not _WORD.search(self.lead.after)

    @property
    def is_stats(self) -> bool:
        """Stats, even if a sentence goes with them."""
        if not self.is_prose:
            return True
        return len(self.in_a_row) > (1 if "hp" in self.in_a_row else 2)

    @cached_property
    def is_somebody(self) -> bool:
        """A name with stats enough to be sure of. The less plain the name, the more it takes."""
        figures, lead = self.figures, self.lead
        if not lead.name or not figures & VITAL:
            return self._is_armed_band
        if self.is_prose or not lead.plain:
            # "Slim: 4hp. He is tall, and has a limp", or "Here wait 2 Bandits (4hp, knives)".
            set_off = lead.after.strip() in (":", "-", "(") and self.first_stands_alone
            described = set_off and in_capitals(lead.name) and self.tokens[0].key == "hp"
            return described or (self.is_stats and len(figures) > 1)
        if len(figures) > 1:
            return in_capitals(lead.name) or not _WORD.search(lead.after) or "hp" in figures
        sure_name = in_capitals(lead.name) or lead.name.count(" ") < (4 if "hp" in figures else 2)
        return sure_name and "str" not in figures and lead.after.count(" ") < 6

    @property
    def first_stands_alone(self) -> bool:
        return self._after_first_stat[:1] in ",;."

    @property
    def _is_armed_band(self) -> bool:
        """ "3 Bandits: carbine (d8)" are ordinary folk, of whom nothing more need be said."""
        name, after = self.lead.name, self.lead.after.lstrip()
        if not after.startswith((":", "(", "-")) or is_weapon_word(name) or self.is_prose:
            return False
        attack = read_attack(next(clauses(after[1:LONGEST_CLAUSE])))
        return group_of(name, 1).size > 1 and bool(attack.dice) and is_weapon_word(attack.name)

    @property
    def _after_first_stat(self) -> str:
        if len(self.tokens) < 2:
            return self.then
        return self.tokens[1].text if self.tokens[1].key == LOOSE else ""

    def whole(self) -> list[Token]:
        return [loose(self.lead.text), *self.tokens]


def figures_in(tokens: Sequence[Token]) -> set[str]:
    """Those that have a figure: "Hit Dice: varies" has none."""
    return {each.key for each in tokens if each.key in FIGURES and _FIGURE.search(each.value[:20])}


def stat_spans(pieces: Sequence[Token]) -> Iterator[StatSpan]:
    """A stat that comes again after some words may be the next person's, and they his name."""
    start, words_at, seen = 0, 0, set[str]()
    for nth, piece in enumerate(pieces):
        if piece.key == LOOSE and _WORD.search(piece.text):
            words_at = nth
        elif piece.key in FIGURES:
            if piece.key in seen and words_at > start:
                yield _span(pieces[start:words_at], pieces[words_at].text)
                start, seen = words_at, figures_in(pieces[words_at:nth])
            seen.add(piece.key)
    yield _span(pieces[start:])


def _is_a_letter(pieces: Sequence[Token]) -> bool:
    """The A of "A DEX 14 5hp" is a name, as B would be. That of "A 4hp bandit" is not."""
    runs_on = len(pieces) > 2 and pieces[2].key == LOOSE and re.match(r" [^\W\d]", pieces[2].text)
    return len(pieces) > 1 and pieces[0].text.rstrip(" :,-(") in ("A", "I") and not runs_on


def _span(pieces: Sequence[Token], then: str = "") -> StatSpan:
    if pieces and pieces[0].key == LOOSE:
        if _is_a_letter(pieces):
            return StatSpan(NameMatch("", pieces[0].text[0], pieces[0].text[1:]), pieces[1:], then)
        return StatSpan(find_name(pieces[0].text), pieces[1:], then)
    if pieces and pieces[0].key == "name":
        unquoted = re.sub(r'^"([^"]*)"$', r"\1", pieces[0].value)
        return StatSpan(NameMatch("", unquoted, ""), pieces[1:], then)
    return StatSpan(NO_NAME, pieces, then)
