"""A game's book of phrases, and what they need to know of a weapon."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from sixgun.core.narrator import Phrasebook
from sixgun.rules.common.fighter import Weapon
from sixgun.rules.common.names import FIRST_NAMES
from sixgun.rules.common.weapon_kinds import most_like

COMMON = Path(__file__).parent

_TAGS = {
    "revolver": "gun bullet",
    "derringer": "gun bullet",
    "carbine": "gun bullet long",
    "rifle": "gun bullet long",
    "buffalo rifle": "gun bullet long",
    "shotgun": "gun buckshot",
    "scattergun": "gun buckshot",
    "dynamite": "blast",
    "bow": "bow",
    "thrown knife": "thrown",
    "knife": "melee blade",
    "club": "melee club",
    "unarmed": "melee fist",
    "teeth": "melee teeth",
    "claws": "melee claws",
}
_CATCH_ALLS = ("", "revolver", "knife", "unarmed")  # rows that stand in for what a chart lacks


def weapon_tags(weapon: Weapon | None) -> tuple[str, ...]:
    """What sort of thing it is. A club in `odd` follows the knife's row, and is still a club."""
    if weapon is None:
        return ()
    return _weapon_tags(weapon.name, weapon.kind, weapon.hand_to_hand, weapon.blast)


@lru_cache(maxsize=1024)
def _weapon_tags(name: str, kind: str, melee: bool, blast: bool) -> tuple[str, ...]:
    for word in (name, kind) if kind in _CATCH_ALLS else (kind, name):
        tags = _TAGS.get(most_like(word, _TAGS) or "", "").split()
        if tags and melee == ("melee" in tags):
            return tuple(tags)
    return ("melee", "club") if melee else ("blast",) if blast else ("gun", "bullet")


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
