"""A typed line, read a piece at a time. What it leaves out or leaves in doubt is asked for."""

import re
from collections.abc import Iterable, Sequence

from sixgun.cli.terminal.keyboard import MOST_WORDS_IN_A_NAME, Keyboard
from sixgun.core.errors import SixgunError, unknown
from sixgun.core.naming import alike
from sixgun.core.text import fold, quoted

MOST_LISTED = 30

_WORD = re.compile(r"[^\s,]+")
_SMALL_TALK = re.compile(r"(?i)[\s,]*(?:(?:to|at|and|with|for)\s+)?")


class NeverMind(Exception):
    """A question was left unanswered, so the command is dropped."""


def unbroken(option: str) -> str:
    """The option with no-break spaces, so that a long list wraps only between options."""
    return option.replace(" ", "\N{NO-BREAK SPACE}")


def numbered(options: Sequence[str]) -> str:
    shown = [unbroken(f"{nth}. {each}") for nth, each in enumerate(options[:MOST_LISTED], 1)]
    return "  ".join(shown) + ("  ..." if len(options) > MOST_LISTED else "")


def meant(typed: str, options: Sequence[str]) -> list[str]:
    """The options that a number from their list, or all or part of a name, may mean."""
    by_number = {str(nth): option for nth, option in enumerate(options, 1)}
    return [by_number[typed]] if typed in by_number else alike(typed, options)


def _fitting(typed: str, options: Sequence[str]) -> list[str]:
    """The options that fit, where `cole's side` fits Cole Younger's side too."""
    owner, mark, thing = typed.partition("'s ")
    owned = (each for each in options if mark and fold(each).endswith(fold(mark + thing)))
    return alike(typed, options) or alike(owner, owned)


class Words:
    def __init__(self, keys: Keyboard, line: str = "") -> None:
        self.keys, self.left = keys, line.strip()

    def __bool__(self) -> bool:
        return bool(self.left.strip(" ,"))

    def one_of(self, options: Iterable[str], question: str, what: str = "name") -> str:
        options = list(options)
        if not options:
            raise SixgunError(f"There is no {what} to choose from.")
        if not self:
            return self.pick(options, question, what)
        fitting = self._take(options)
        if not fitting:
            raise unknown(what, self.left.split()[0], options)
        return self._just_one(fitting, what)

    def some_of(
        self,
        options: Sequence[str],
        question: str,
        what: str = "name",
        until: re.Pattern[str] | None = None,
    ) -> list[str]:
        """All that the line names, or those that come before a match of `until`."""
        if not self:
            return self.listed_in(self.text(question, numbered(options), options), options, what)
        found = [self.one_of(options, question, what)]
        while self and not (until and until.match(self.left.lstrip(" ,"))):
            found.append(self.one_of(options, question, what))
        return found

    def listed_in(self, typed: str, options: Sequence[str], what: str = "name") -> list[str]:
        """The options in an answer to a numbered list: all by number, or all by name."""
        numbers = _WORD.findall(typed)
        if all(each.isdecimal() for each in numbers):
            return [self.settle(each, options, what) for each in numbers]
        return Words(self.keys, typed).some_of(options, "", what)

    def known_or_new(self, typed: str, options: Sequence[str], what: str = "name") -> str:
        return self.settle(typed, options, what) if meant(typed, options) else typed

    def pick(
        self, options: Sequence[str], question: str, what: str = "name", usual: str | None = None
    ) -> str:
        """Ask, whatever is left of the line."""
        enter = f"Enter for {usual}." if usual else "Enter cancels."
        typed = self.keys.ask("", [f"{question} {enter}", numbered(options)], options) or usual
        if not typed:
            raise NeverMind
        return self.settle(typed, options, what)

    def number(self, question: str) -> int:
        self.left = self.left.lstrip(" ,") or self.text(question)
        word, _, self.left = self.left.partition(" ")
        if not re.fullmatch(r"[-+]?[0-9]{1,9},?", word):
            raise SixgunError(f"{quoted(word)} is not a whole number.")
        return int(word.rstrip(","))

    def text(self, question: str, hint: str = "", words: Iterable[str] = ()) -> str:
        """The rest of the line, or else the answer to the question."""
        above = [f"{question} Enter cancels.", *filter(None, [hint])]
        if text := self.rest() or self.keys.ask("", above, words):
            return text
        raise NeverMind

    def rest(self) -> str:
        text, self.left = self.left.strip(" ,"), ""
        return text

    def after(self, joining: str) -> "Words":
        """Take off what follows the first of these words, such as `at|to`."""
        self.left, *tail = re.split(rf"(?i)\s(?:{joining})\s", f" {self.left} ", maxsplit=1)
        return Words(self.keys, "".join(tail))

    def has(self, word: str) -> bool:
        """Whether this word is anywhere in what is left. It is taken out."""
        self.left, found = re.subn(rf"(?i)\b{word}\b", "", self.left)
        return bool(found)

    def settle(self, typed: str, options: Sequence[str], what: str) -> str:
        fitting = meant(typed, options)
        if not fitting:
            raise unknown(what, typed, options)
        return self._just_one(fitting, what)

    def _just_one(self, fitting: Sequence[str], what: str) -> str:
        return fitting[0] if len(fitting) == 1 else self.pick(fitting, "Which do you mean?", what)

    def _take(self, options: Sequence[str]) -> list[str]:
        """Use up the longest run of words that fits any option."""
        small_talk = _SMALL_TALK.match(self.left)
        start = small_talk.end() if small_talk else 0
        ends = [word.end() for word in _WORD.finditer(self.left, start)]
        for end in dict.fromkeys([*ends[-1:], *reversed(ends[:MOST_WORDS_IN_A_NAME])]):
            if fitting := _fitting(self.left[start:end], options):
                self.left = self.left[end:].strip()
                return fitting
        self.left = self.left[start:]
        return []
