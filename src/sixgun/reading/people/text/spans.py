"""The spans of a line that speak of one person each, and whether one does at all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from sixgun.reading.people.entry import LOOSE, REMARK, Token, words
from sixgun.reading.people.groups import group_of
from sixgun.reading.people.labels import FIGURES, SENTENCE_WORD, VITAL
from sixgun.reading.people.loadout import LONGEST_CLAUSE, attacks_in, opens_with_weapon
from sixgun.reading.people.parts import parted
from sixgun.reading.people.text.names import NO_NAME, NameMatch, find_name, in_capitals, is_section
from sixgun.reading.people.text.scan import figures_in
from sixgun.reading.weapons.phrases import GUNS, is_gun, is_weapon_word

SET_OFF = (":", "-", "(", "[")

_WORD = re.compile(r"(?!and\b|each\b)\b[^\W\d]{2}")
_BRACKETED = re.compile(r"\([^()]{0,80}\)")
_MARK = re.compile(r"([AI]|\d{1,4}(?=:))([ :,(-]*)")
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
            elif piece.key == LOOSE and _WORD.search(_BRACKETED.sub("", piece.text)):
                rows.append(set())
        return max(rows, key=len)

    @cached_property
    def is_prose(self) -> bool:
        """A sentence, which may mention a figure without being anybody's stats."""
        between = (token.text.partition(". ")[0] for token in self.tokens if token.key == LOOSE)
        said = _BRACKETED.sub("", parted(" ".join([self.lead.after, *between]))[0])
        if len(SENTENCE_WORD.findall(said)) > 1:
            return True
        rest = self._after_first_stat.replace(" per ", ", ")  # "1 HP per root, 16 STR"
        runs_on = len(self.in_a_row) < 2 and bool(_RUNS_ON.match(rest))
        return runs_on and not opens_with_weapon(rest) and not is_gun(rest.split()[0])

    @property
    def opens_with_stat(self) -> bool:
        unworded = not _WORD.search(self.lead.after) or is_section(self.lead.after)
        return bool(self.tokens) and not self.lead.name and unworded

    @property
    def is_aside(self) -> bool:
        """Figures in the run of a sentence: "Each band is led by a 3 HD (14hp) chief"."""
        set_off = self.lead.after.strip() in SET_OFF and (self.lead.plain or len(self.in_a_row) > 2)
        runs_in = self.lead.text.lower().endswith((" a ", " an ", " of ", " with ", " by ", " as "))
        is_lone = len(self.figures) < 2 and bool(_RUNS_ON.match(self._after_first_stat))
        is_told = (self.is_prose or runs_in) and len(self.in_a_row) < 3 and not set_off
        return (is_told or is_lone) and not self._is_counted

    @property
    def is_described(self) -> bool:
        """What stands ahead of the stats reads more like a description than a name."""
        set_off = self.lead.after.lstrip().startswith(SET_OFF)
        return not (set_off or in_capitals(self.lead.name) or self._is_counted)

    @property
    def _is_counted(self) -> bool:
        return group_of(self.lead.name, 1).size > 1

    @property
    def is_run(self) -> bool:
        is_bracketed = self.lead.after.strip() == "(" and self._is_counted
        return len(self.in_a_row) > (1 if "hp" in self.in_a_row or is_bracketed else 2)

    @property
    def is_stats(self) -> bool:
        """Stats, even if a sentence goes with them."""
        return self.is_run or not self.is_prose

    @cached_property
    def plays_a_part(self) -> bool:
        """A name with no stats, but a part in the scene: "Mrs. Pell, bystander, in the Bank"."""
        lead = self.lead
        is_named = lead.plain and (in_capitals(lead.name) or self._is_counted) and not lead.before
        name, _, remark = lead.name.partition(" (")
        if not is_named or not parted(name)[0] or self.figures & VITAL:
            return False
        said = [remark + lead.after, *(each.text for each in self.tokens[:9] if each.key == LOOSE)]
        rest, parts = parted("".join(said)[:LONGEST_CLAUSE])
        if any(each.key == "side" for each in self.tokens) or not all(p.unsure for p in parts):
            return True
        # A gun will do, unless what is ahead of it may be a label: "Back Room: a rifle".
        listed = attacks_in(rest.lstrip(" :-(,").removeprefix("with "))
        is_armed = any(is_weapon_word(each.name, GUNS) and is_gun(each.name) for each in listed)
        is_label = not parts and (" " not in name or rest.startswith((": a ", ": an ")))
        is_thing = is_weapon_word(name) or is_gun(name.split()[0])
        return is_armed and not (is_label or is_thing or self.is_prose)

    @cached_property
    def is_somebody(self) -> bool:
        """A name with stats enough to be sure of. The less plain the name, the more it takes."""
        figures, lead = self.figures, self.lead
        if not lead.name or not figures & VITAL:
            # "3 Bandits: carbine (d8)" are ordinary folk, of whom nothing more need be said.
            if not (self._is_counted and lead.after.lstrip().startswith(SET_OFF)) or self.is_prose:
                return False
            listed = attacks_in(lead.after[:LONGEST_CLAUSE].lstrip(" :-(["))[:1]
            armed = any(each.dice and is_weapon_word(each.name) for each in listed)
            return armed and not is_weapon_word(lead.name)
        first = self.tokens[0]
        if self.is_prose or not lead.plain:
            # "Slim: 4hp. He is tall, and has a limp", or "Here wait 2 Bandits (4hp, knives)".
            set_off = lead.after.strip()[-1 if self._is_counted else 0 :] in SET_OFF
            is_named = in_capitals(lead.name) or self._is_counted or first.text[0].isalpha()
            described = set_off and is_named and first.key == "hp" and self.first_stands_alone
            return described or (self.is_stats and len(figures - {"level"}) > 1)
        if len(figures) > 1:
            return in_capitals(lead.name) or not _WORD.search(lead.after) or "hp" in figures
        is_short = lead.name.count(" ") < (
            2 if "hp" not in figures else 6 if ":" in lead.after else 4
        )
        sure_name = is_short or in_capitals(lead.name) or self._is_counted
        return sure_name and "str" not in figures and lead.after.count(" ") < 6

    @property
    def first_stands_alone(self) -> bool:
        return self._after_first_stat[:1] in ",;.)"

    @property
    def _after_first_stat(self) -> str:
        if len(self.tokens) < 2:
            return self.then
        return parted(self.tokens[1].text)[0] if self.tokens[1].key == LOOSE else ""

    def whole(self) -> list[Token]:
        return [words(self.lead.text), *self.tokens]


def stat_spans(pieces: Sequence[Token], bold: tuple[str, ...] = ()) -> Iterator[StatSpan]:
    """A stat that comes again after some words may be the next person's, and they his name."""
    start, words_at, seen = 0, 0, set[str]()
    for nth, piece in enumerate(pieces):
        if piece.key == LOOSE and _WORD.search(piece.text):
            words_at = nth
        elif piece.key == REMARK:  # more of the same stats, so those words were no name
            words_at = start
        elif piece.key in FIGURES:
            if piece.key in seen and words_at > start:
                yield _span(pieces[start:words_at], bold, pieces[words_at].text)
                start, seen = words_at, figures_in(pieces[words_at:nth])
            seen.add(piece.key)
    yield _span(pieces[start:], bold)


def _span(pieces: Sequence[Token], bold: tuple[str, ...], then: str = "") -> StatSpan:
    if pieces and pieces[0].key == LOOSE:
        # The A of "A DEX 14 5hp" is a name, as B or 49 would be. That of "A 4hp bandit" is not.
        mark = _MARK.fullmatch(pieces[0].text) if len(pieces) > 1 else None
        if mark and not any(p.key == LOOSE and _RUNS_ON.match(p.text) for p in pieces[2:3]):
            return StatSpan(NameMatch("", mark[1], mark[2]), pieces[1:], then)
        return StatSpan(find_name(pieces[0].text, bold), pieces[1:], then)
    if pieces and pieces[0].key == "name":
        name = pieces[0].value
        name = name[1:-1] if name.count('"') == 2 and name[0] == name[-1] == '"' else name
        return StatSpan(NameMatch("", name, ""), pieces[1:], then)
    return StatSpan(NO_NAME, pieces, then)
