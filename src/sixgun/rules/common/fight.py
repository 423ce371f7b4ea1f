"""A fight as it stands between two beats."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from typing import Generic, Self, TypeVar

from sixgun.rules.common.fighter import Fighter

F = TypeVar("F", bound=Fighter)
H = TypeVar("H")

ORDINARY = "fight"
MOST_ROUNDS = 100


@dataclass
class Fight(Generic[F, H]):
    house: H
    fighters: dict[str, F]  # in scene order; change one with `put`
    stage: str = ORDINARY  # what is resolved next: an opening, or a round of ordinary fighting
    fight_on: bool = True
    tactics: str = "random"
    duelists: tuple[str, ...] = ()
    distance: float = 10
    round: int = 0  # rounds of ordinary fighting begun
    favoured: tuple[str, ...] = ()  # sides that go first, by their DRAW or the referee's word
    tested: tuple[tuple[str, str], ...] = ()  # each side and trigger whose morale was checked

    # Who stands changes far less often than it is asked for.
    _enemies: dict[str, list[str]] = field(default_factory=dict, init=False, compare=False)
    _standing_sides: list[str] | None = field(default=None, init=False, compare=False)

    def __getitem__(self, name: str) -> F:
        return self.fighters[name]

    def put(self, fighter: F) -> F:
        old = self.fighters.get(fighter.name)
        self.fighters[fighter.name] = fighter
        if old is None or _footing(old) != _footing(fighter):
            self._enemies, self._standing_sides = {}, None
        return fighter

    def copy(self) -> Self:
        twin = copy(self)
        twin.fighters, twin._enemies = dict(self.fighters), {}
        return twin

    def stands(self, name: str | None) -> bool:
        return name in self.fighters and self.fighters[name or ""].standing

    def standing(self) -> list[F]:
        return [fighter for fighter in self.fighters.values() if fighter.standing]

    def enemies(self, side: str) -> list[str]:
        """Those whom tactics may pick, in scene order."""
        if side not in self._enemies:
            self._enemies[side] = [
                other.name
                for other in self.fighters.values()
                if other.side != side and other.status == "standing"
                if not (other.hidden or other.late)
            ]
        return self._enemies[side]

    def sides(self) -> dict[str, list[F]]:
        """Each side's members. Sides come in the order of their first fighters."""
        sides: dict[str, list[F]] = {}
        for fighter in self.fighters.values():
            sides.setdefault(fighter.side, []).append(fighter)
        return sides

    def turn_order(self) -> list[str]:
        sides = self.sides()
        return _once_each([*(side for side in self.favoured if side in sides), *sides])

    def standing_sides(self) -> list[str]:
        if self._standing_sides is None:
            self._standing_sides = _once_each(
                [each.side for each in self.fighters.values() if each.status == "standing"]
            )
        return self._standing_sides

    @property
    def decided(self) -> bool:
        return len(self.standing_sides()) <= 1

    @property
    def winner(self) -> str | None:
        sides = self.standing_sides()
        return sides[0] if len(sides) == 1 else None

    def goes_on(self, rounds: int | None = None) -> bool:
        """Whether there is more to resolve. An opening is played whatever the limit."""
        if self.stage != ORDINARY:
            return True
        limit = MOST_ROUNDS if rounds is None else min(rounds, MOST_ROUNDS)
        return self.fight_on and self.round < limit and not self.decided

    @property
    def moment(self) -> str:
        """The name of the next resolution, which keys its dice."""
        return f"round {self.round + 1}" if self.stage == ORDINARY else self.stage


def _footing(fighter: Fighter) -> tuple[object, ...]:
    return fighter.status, fighter.side, fighter.hidden, fighter.late


def _once_each(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
