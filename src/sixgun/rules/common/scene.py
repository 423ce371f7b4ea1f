"""A scene as it was set, before any die is rolled."""

from collections.abc import Mapping
from dataclasses import dataclass

from sixgun.core.errors import blame
from sixgun.core.fields import Number, Values
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.ruleset import Rules

MOST_FIGHTERS = 200


@dataclass(frozen=True)
class Scene:
    """Made by `load_scene`, and given to `run` or `chances`. Its attributes are private."""

    rules: Rules
    start: AnyFight  # never changed: play a copy
    house_values: Values
    rolls: Mapping[str, tuple[int, ...]]
    title: str = ""
    about: str = ""
    source: str = "scene"  # what an error should call it
    warnings: tuple[str, ...] = ()

    def fight(self) -> AnyFight:
        return self.start.copy()

    def queued_rolls(self) -> dict[str, list[int]]:
        return {who: list(faces) for who, faces in self.rolls.items() if faces}


def checked_rounds(rounds: int | None) -> int | None:
    """A limit on the rounds of ordinary fighting: 0 is the opening alone."""
    with blame("rounds"):
        return None if rounds is None else int(Number(0, 10**9).read(rounds))
