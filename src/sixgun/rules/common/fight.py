"""A fight as it stands between two beats."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

from sixgun.rules.common.fighter import Fighter

F = TypeVar("F", bound=Fighter)
H = TypeVar("H")

ORDINARY = "fight"
MOST_ROUNDS = 100


@dataclass
class Fight(Generic[F, H]):
    """What both games keep. Each adds its own setting, and all fields but `house` are saved."""

    house: H
    fighters: dict[str, F] = field(default_factory=dict)  # by id, in scene order; see `put`
    stage: str = ORDINARY  # what is resolved next: an opening, or a round of ordinary fighting
    fight_on: bool = True
    tactics: str = "random"
    duelists: tuple[str, ...] = ()
    round: int = 0  # rounds of ordinary fighting begun
    favoured: tuple[str, ...] = ()  # sides that go first, by their DRAW or the referee's word
    tested: tuple[tuple[str, str], ...] = ()  # each side and trigger whose morale was checked

    # Who stands is asked at every turn, and must not cost a pass over everyone each time.
    _targets: dict[str, str] | None = field(default=None, init=False, compare=False)
    _enemies: dict[str, list[str]] = field(default_factory=dict, init=False, compare=False)
    _strengths: Counter[str] | None = field(default=None, init=False, compare=False)

    def __getitem__(self, who: str) -> F:
        return self.fighters[who]

    def put(self, fighter: F) -> F:
        old = self.fighters.get(fighter.id)
        self.fighters[fighter.id] = fighter
        if old is not None and _footing(old) == _footing(fighter):
            return fighter
        if old is not None and old.standing and not fighter.standing:
            self._strike_off(old)
        else:
            self._forget()
        return fighter

    def _strike_off(self, fallen: F) -> None:
        self._enemies = {}
        if self._targets is not None:
            self._targets.pop(fallen.id, None)
        if self._strengths is not None:
            self._strengths[fallen.side] -= 1
            if not self._strengths[fallen.side]:
                del self._strengths[fallen.side]

    def _forget(self) -> None:
        self._enemies, self._targets, self._strengths = {}, None, None

    def copy(self) -> Self:
        twin = copy(self)
        twin.fighters = dict(self.fighters)
        twin._forget()
        return twin

    def stands(self, who: str | None) -> bool:
        return who in self.fighters and self.fighters[who or ""].standing

    def standing(self) -> list[F]:
        return [fighter for fighter in self.fighters.values() if fighter.standing]

    def enemies(self, side: str) -> list[str]:
        """Those whom tactics may pick, in scene order."""
        if side not in self._enemies:
            self._enemies[side] = [who for who, its in self._in_sight().items() if its != side]
        return self._enemies[side]

    def _in_sight(self) -> dict[str, str]:
        if self._targets is None:
            self._targets = {
                each.id: each.side
                for each in self.fighters.values()
                if each.standing and not (each.hidden or each.late)
            }
        return self._targets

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
        return _once_each(each.side for each in self.standing())

    @property
    def decided(self) -> bool:
        if self._strengths is None:
            self._strengths = Counter(each.side for each in self.standing())
        return len(self._strengths) <= 1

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


AnyFight = Fight[Any, Any]


def _footing(fighter: Fighter) -> tuple[object, ...]:
    return fighter.status, fighter.side, fighter.hidden, fighter.late


def _once_each(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
