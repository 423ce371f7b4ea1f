"""A game's book of phrases."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from sixgun.core.narrator import Phrasebook
from sixgun.rules.common.names import FIRST_NAMES

COMMON = Path(__file__).parent


@cache
def phrasebook(game: Path) -> Phrasebook:
    """The phrases in a game's folder, with those that both games share."""
    phrases, lists = _read(COMMON / "phrases.toml"), _read(COMMON / "words.toml")
    for kind, own in _read(game / "phrases.toml").items():
        phrases[kind] = phrases.get(kind, {}) | own
    pronouns = lists.pop("pronouns")
    lists["first_names"] += FIRST_NAMES.lower()
    return Phrasebook(phrases, {key: frozenset(lists[key].split()) for key in lists}, pronouns)


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
