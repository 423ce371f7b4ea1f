"""What is counted when a fight ends."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sixgun.rules.common.fight import Fight
from sixgun.rules.common.fighter import Status

WINS, OUT, DEAD, SHOT, CRIPPLED = "wins", "out", "dead", "shot", "crippled"
LIVES_AND_WINS = "lives and wins"

# What happened, and to which fighter or side.
Fate = tuple[str, str | None]
NO_WINNER: Fate = (WINS, None)

# NumPy's own cost for a pass over a batch, however few are in it, as so many fighters' turns.
TURNS_A_PASS = 1000


class BeyondTables(Exception):
    """A fast path cannot express the scene. The message finishes "because ..."."""


@dataclass
class Tally:
    fights: int = 0
    turns: int = 0  # the work done, which unlike the time taken is the same on every machine
    counts: Counter[Fate] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.turns += other.turns
        self.counts.update(other.counts)


def fates(fight: Fight[Any, Any]) -> Iterator[Fate]:
    """All that has happened in a fight that ends as this one stands."""
    winner = fight.winner
    yield WINS, winner
    for name, fighter in fight.fighters.items():
        if not fighter.standing:
            yield OUT, name
        if fighter.status == Status.DEAD:
            yield DEAD, name
            continue
        if getattr(fighter, "crippled", ()):
            yield CRIPPLED, name
        if fighter.side == winner:
            yield LIVES_AND_WINS, name
