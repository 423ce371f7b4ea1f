"""What is counted when a fight ends."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Status

WINS, OUT, DEAD, SHOT, CRIPPLED = "wins", "out", "dead", "shot", "crippled"
LIVES_AND_WINS = "lives and wins"

# What happened, and the name of the fighter or side. Ids are secret, and never in a result.
Fate = tuple[str, str | None]
NO_WINNER: Fate = (WINS, None)
DEATH_IN_THE_PARTY: Fate = (DEAD, None)

# NumPy's own cost for a pass over a batch, however few are in it, as so many fighters' turns.
TURNS_A_PASS = 1000


@dataclass
class Tally:
    """How often each fate has come about, in so many fights."""

    fights: int = 0
    turns: int = 0  # the work done, which unlike the time taken is the same on every machine
    counts: Counter[Fate] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.turns += other.turns
        self.counts.update(other.counts)


def contenders(fight: AnyFight) -> list[str]:
    """The sides that have anyone but bystanders."""
    return [side for side, its in fight.sides().items() if not all(e.bystander for e in its)]


def combatants(fight: AnyFight) -> list[Fighter]:
    """Those who are standing, and are in the fight or due to arrive in it."""
    return [e for e in fight.fighters.values() if e.standing and not (e.bystander or e.waits)]


def party(fight: AnyFight) -> list[Fighter]:
    """The player characters; or, with none, the first side."""
    able = [each for each in fight.fighters.values() if not each.bystander]
    return [each for each in able if each.player] or [e for e in able if e.side == able[0].side]


def fates(fight: AnyFight) -> Iterator[Fate]:
    """All that has happened in a fight that ends as this one stands."""
    winner = fight.winner
    yield WINS, winner
    if any(each.status == Status.DEAD for each in party(fight)):
        yield DEATH_IN_THE_PARTY
    for fighter in fight.fighters.values():
        name = fighter.name
        if not fighter.standing:
            yield OUT, name
        if fighter.status == Status.DEAD:
            yield DEAD, name
            continue
        if getattr(fighter, "crippled", ()):
            yield CRIPPLED, name
        if fighter.side == winner:
            yield LIVES_AND_WINS, name
