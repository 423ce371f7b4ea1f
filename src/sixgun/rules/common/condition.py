"""One condition. conditions.py has what they do."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Condition:
    """A few words on a fighter or a place, such as "on fire"."""

    name: str
    rounds: int | None = None  # None: until removed
    secret: bool = False
    damage: int | str | None = None  # a number or dice, dealt as each round ends
    for_scene: bool = False  # it ends with the scene, as one with rounds always does
