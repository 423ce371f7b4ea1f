"""Comparing, quoting and listing the words that people type."""

import re
from collections.abc import Iterable
from unicodedata import normalize

# Control characters, line separators, direction overrides and halves of a character.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Zero-width spaces, direction marks, soft hyphens and blank letters. Persian and emoji need their
# joiners and selectors, so those count only where no such character comes before them.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180e\u200b\u200e\u200f\u2060-\u2064"
    "\u206a-\u206f\u2800\u3164\ufeff\uffa0\ufff9-\ufffb]"
)
_IDLE_JOINERS = re.compile("(?<![^\x00-\u058f])[\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e01ef]+")
_ACCENTED = re.compile(r"(?s).?[^\x00-\x7f]{1,200}")


def composed(text: str) -> str:
    """One form for each accented letter: a Mac may save "é" as two characters."""
    if text.isascii():
        return text
    # A heap of accents on one letter takes quadratic time to put in order.
    return _ACCENTED.sub(lambda run: normalize("NFC", run[0]), text)


def without_invisibles(text: str) -> str:
    """The text less any character that takes up no room, and so could disguise a name."""
    return text if text.isascii() else _IDLE_JOINERS.sub("", _INVISIBLE.sub("", text))


def as_it_looks(text: str) -> str:
    """The text as a page shows it: on one line, with no invisible or control characters."""
    if text.isascii() and text.isprintable():
        return text.strip()
    shown = without_invisibles(_UNPRINTABLE.sub("", " ".join(text.split())))
    return " ".join(shown.split())


def fold(word: str) -> str:
    """The form in which keys and names are compared: `Max-HP` and `max_hp` are one."""
    return " ".join(composed(word).casefold().replace("_", " ").replace("-", " ").split())


def printable(text: str) -> str:
    """The text with anything that could command a terminal spelt out instead."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def u_escaped(text: str) -> str:
    """As `printable`, in the escapes that TOML reads back."""
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04X}", text)


def quoted(value: object) -> str:
    """A user's value, short enough and safe enough for an error message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) > 10**20:
        return "a huge number"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    text = str(value)
    text = printable(text if len(text) <= 60 else text[:57] + "...")
    return f'"{text}"' if isinstance(value, str) else text


def listed(words: Iterable[str], last: str = "and") -> str:
    """`Ada, Boone and Cole`."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: float, noun: str) -> str:
    """`1 round`, `2 rounds`."""
    return f"{number:g} {noun}{'' if number == 1 else 's'}"
