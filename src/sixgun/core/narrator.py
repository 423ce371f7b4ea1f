"""Turning a cue into a sentence, from a book of phrases. docs/story.md describes the book."""

import re
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from sixgun.core.dice import Roll, TableDice
from sixgun.core.story import Cue
from sixgun.core.text import listed

REMEMBERED = 60  # a phrase is not used again within so many, while there is another that fits
MOST_NAMED = 8
BLANK = re.compile(r"\{([\w.]+)\}")
ONE_OR_MANY = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")


class Phrasebook(NamedTuple):
    phrases: Mapping[str, Mapping[str, Sequence[str]]]  # by kind of event, then by its tags
    words: Mapping[str, frozenset[str]]  # titles, trades and so on, in lower case
    pronouns: Mapping[str, Mapping[str, str]]

    def fitting(self, cue: Cue, blanks: Mapping[str, str]) -> list[str]:
        """The phrases whose tags the cue has (or lacks, after a `-`), and whose blanks it fills."""
        tags = {*cue["tags"], *blanks}
        return [
            phrase
            for needs, phrases in self.phrases.get(cue["kind"], {}).items()
            if _tags_in(needs, "") <= tags and _tags_in(needs, "-").isdisjoint(tags)
            for phrase in phrases
            if _blanks_in(phrase) <= blanks.keys()
        ]

    def place(self, name: str) -> dict[str, str]:
        """`Hotel roof` as `the hotel roof`, `on the hotel roof` and `from the hotel roof`."""
        first, _, rest = name.partition(" ")
        last = name.split()[-1].lower()
        if rest and first.lower() in self.words["prepositions"]:
            noun, there = rest, f"{first.lower()} {rest}"
            forms = {"": noun, ".at": there, ".from": f"from {there}"}
        else:
            kinds = ("in", "on", "things", "qualifiers")
            common = any(first.lower() in self.words[kind] for kind in kinds)
            noun = f"the {name[0].lower() + name[1:] if rest == rest.lower() else name}"
            if not common:  # its first word may be someone's name, and keeps its capital
                plain = rest.islower() and first.isalpha() and first.lower() not in ("the", "a")
                known = any(last in self.words[kind] for kind in kinds)
                noun = f"the {name}" if plain and known else name
            at = next((word for word in ("in", "on") if last in self.words[word]), "at")
            forms = {"": noun, ".at": f"{at} {noun}", ".from": f"from {noun}"}
        return forms | ({".thing": noun} if last in self.words["things"] else {})


@cache
def _tags_in(needs: str, sign: str) -> frozenset[str]:
    return frozenset(re.findall(rf"(?<!\S){sign}([^\s-]\S*)", needs))


@cache
def _blanks_in(phrase: str) -> frozenset[str]:
    return frozenset(BLANK.findall(phrase))


class Narrator:
    """Remembers whom it has named and what it has said, and nothing else decides its words."""

    def __init__(self, book: Phrasebook) -> None:
        self.book = book
        self._recent: deque[str] = deque(maxlen=REMEMBERED)
        self._met: set[str] = set()
        self._bearers: Counter[str] = Counter()  # how many of those have each word in their name

    def say(self, cue: Cue, moment: str) -> str:
        """The cue's sentence; or nothing, if the book has none for it."""
        names = [*cue["who"], *filter(None, [cue["words"].get("whom")])]
        new = [name for name in names if name not in self._met]
        self._bearers.update(word for name in new for word in name.lower().split())
        blanks = self._blanks(cue)
        self._met.update(new)
        phrase = self._pick(cue, blanks, moment)

        def filled(blank: re.Match[str]) -> str:
            word = re.sub(r"\bThe ", "the ", blanks.get(blank[1], blank[0]))
            if blank.string[: blank.start()][-2:] in ("", ". "):
                return word[:1].upper() + word[1:]
            return word

        return BLANK.sub(filled, phrase)

    def _pick(self, cue: Cue, blanks: Mapping[str, str], moment: str) -> str:
        fitting = self.book.fitting(cue, blanks)
        if not fitting:
            return ""
        last_said = {phrase: nth for nth, phrase in enumerate(self._recent)}
        fresh = [each for each in fitting if each not in last_said]
        fresh = fresh or [min(fitting, key=last_said.__getitem__)]
        # Keyed by the facts and not the scene's seed, which words must never help to guess.
        facts = "|".join(value for _, value in sorted(blanks.items()))
        phrase = fresh[TableDice(moment).automatic(Roll(facts, len(fresh), cue["kind"])) - 1]
        self._recent.append(phrase)
        return ONE_OR_MANY.sub(r"\2" if len(cue["who"]) > 1 else r"\1", phrase)

    def _blanks(self, cue: Cue) -> dict[str, str]:
        blanks = dict(cue["words"])
        if cue["who"]:
            names = [*map(self._called, cue["who"])]
            if len(names) > MOST_NAMED + 1:
                names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} others"]
            blanks["who"] = listed(names)
        if "whom" in blanks:
            blanks["whom"] = self._called(blanks["whom"])
        for role in ("who", "whom"):
            forms = self.book.pronouns.get(blanks.get(f"{role}_is", ""), {})
            blanks |= {f"{role}.{form}": word for form, word in forms.items()}
        for role in blanks.keys() & {"place", "post"}:
            blanks |= {role + form: words for form, words in self.book.place(blanks[role]).items()}
        return blanks

    def _called(self, name: str) -> str:
        """In full at first, and then as a table would say it: Ames, Josie, the Teller."""
        words, known = name.split(), self.book.words
        first, last = words[0].lower(), words[-1].lower()
        if first in known["first_names"]:
            short = words[0]
        elif last in known["trades"] and first != "the":
            return f"the {name}"
        elif first in known["titles"] and last.isalpha():
            short = words[-1]
        else:
            return name
        return short if name in self._met and self._bearers[short.lower()] == 1 else name
