"""What a place is drawn as: the kind that it was given, or one guessed from its name."""

import re
import tomllib
from pathlib import Path

from sixgun.core.text import fold
from sixgun.rules.common.places import Place, Point

KINDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_KIND_BY_WORD = {word: kind for kind, row in KINDS.items() for word in row["words"].split()}


def kind_of(place: Place) -> str:
    """The last telling word decides, so "Hotel roof" is a roof; and so is "Roof of the hotel"."""
    phrases = re.split(r" (?:of|by|at|in|on|behind|outside) ", fold(place.name))
    words = (word for phrase in phrases for word in reversed(re.findall(r"\w+", phrase)))
    guesses = (_KIND_BY_WORD[word] for word in words if word in _KIND_BY_WORD)
    return place.kind or next(guesses, "open" if place.sees is None else "room")


def size_of(place: Place) -> Point:
    east, north = place.size or KINDS[kind_of(place)]["size"]
    return east, north
