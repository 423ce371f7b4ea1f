"""The figures that a referee is given."""

from dataclasses import asdict, dataclass, field
from math import sqrt
from typing import Literal, Self

from sixgun.core.fields import ValueDict

Z95 = 1.959964
ROUNDING = 1e-10

Difficulty = Literal["easy", "even", "deadly"]  # for the party; fairer.py has the figures


@dataclass(frozen=True)
class Chance:
    """`margin` is the 95% half-width of a simulated figure, and 0 for an exact one."""

    p: float
    margin: float = 0

    @classmethod
    def exactly(cls, p: float) -> Self:
        """What is certain comes out as 0 or 1, though the sums behind it were cut short."""
        return cls(float(p if ROUNDING < p < 1 - ROUNDING else round(p)))

    @classmethod
    def counted(cls, times: int, fights: int) -> Self:
        """The margin reaches the further end of Wilson's interval, so it is never 0."""
        p, pull = times / fights, Z95**2 / fights
        centre = (p + pull / 2) / (1 + pull)
        reach = sqrt(pull * (p * (1 - p) + pull / 4)) / (1 + pull)
        return cls(p, abs(centre - p) + reach)

    def opposite(self) -> Self:
        return type(self)(1 - self.p, self.margin)

    def differs_from(self, other: "Chance") -> bool:
        """Whether the gap between the two is more than luck would make."""
        return abs(self.p - other.p) > max(1e-9, sqrt(self.margin**2 + other.margin**2))


@dataclass(frozen=True)
class DuelChances:
    wins: dict[str, Chance]
    both: Chance
    fumble: Chance
    damage: dict[str, dict[int, float]]  # the chance of winning alone with each sum

    def mean_damage(self, name: str) -> float:
        """What he deals on average when he wins, before Armour."""
        dealt = sum(damage * p for damage, p in self.damage[name].items())
        return dealt / self.wins[name].p if self.wins[name].p else 0

    def to_dict(self) -> dict[str, object]:
        damage = {
            name: {str(total): p for total, p in sums.items()} for name, sums in self.damage.items()
        }
        return {**asdict(self), "damage": damage}


@dataclass(frozen=True)
class Chances:
    """The odds of a scene. `to_dict()` is what `sixgun odds --json` prints."""

    summary: str
    method: str
    trials: int
    seed: int | None  # None if nothing was simulated
    sides: dict[str, Chance]
    no_winner: Chance
    fighters: dict[str, dict[str, Chance]]  # out and dead, and perhaps shot or crippled
    duel: DuelChances | None
    _lives_and_wins: dict[str, Chance] = field(repr=False)
    _party_death: Chance = field(repr=False)

    def to_dict(self) -> ValueDict:
        keys = {key: each for key, each in asdict(self).items() if key[0] != "_" and key != "duel"}
        return keys | ({"duel": self.duel.to_dict()} if self.duel else {})


def lives_and_wins(chances: Chances, name: str) -> Chance:
    """That he is alive at the end, and his side has won. Advice is ranked by it."""
    return chances._lives_and_wins[name]


def party_death(chances: Chances) -> Chance:
    """That anyone in the party is dead at the end."""
    return chances._party_death
