"""Who stands, whom each one aims at and who has won, in many fights at once."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sixgun.odds.dice import BatchDice
from sixgun.odds.lookup import Flags, Numbers, Scalar
from sixgun.odds.tally import DEAD, LIVES_AND_WINS, NO_WINNER, OUT, WINS, Fate
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Status

# A set of fighters for each fight: one column a fight, one bit a fighter, eight to a row.
Sets = NDArray[np.uint8]

NO_SIDE = -1
# The place of each byte's first, second, ... eighth set bit. Past the last, it is out of range.
NTH_BIT = np.array(
    [([bit for bit in range(8) if byte >> bit & 1] + [256] * 8)[:8] for byte in range(256)]
)


def as_sets(flags: Flags) -> Sets:
    return np.packbits(flags, axis=0, bitorder="little")


class Batch:
    """Many copies of one fight, played side by side.

    Fighters are numbered in scene order, and one more number stands for nobody. What differs from
    fight to fight is in flat arrays with a *slot* for each: `fighter * size + fight`.
    """

    def __init__(self, fight: AnyFight, size: int, dice: BatchDice) -> None:
        self.size, self.dice, self.first_only = size, dice, fight.tactics == "first"
        self.cast = cast = list(fight.fighters.values())
        self.nobody = len(cast)
        self.numbers = {who: number for number, who in enumerate(fight.fighters)}
        self.sides = list(fight.sides())
        self.side = np.array([*(self.sides.index(each.side) for each in cast), NO_SIDE])
        self.named = np.array([self.numbers.get(each.target, self.nobody) for each in cast])
        self.any_named = bool((self.named != self.nobody).any())
        self.rivals = as_sets(self.side[:-1, None] != self.side)
        self.in_sight = as_sets(np.array([[not each.hidden] for each in cast]))
        self.stands: Flags = self.slots([each.standing for each in cast])
        self.dead: Flags = self.slots([each.status == Status.DEAD for each in cast])
        self.standing = as_sets(self.rows(self.stands))

    def slots(self, values: ArrayLike) -> NDArray[Any]:
        """Each fighter's value in every fight. Nobody's is 0."""
        each = np.asarray(values)
        return np.append(each, np.zeros(1, each.dtype)).repeat(self.size)

    def rows(self, slots: NDArray[Scalar]) -> NDArray[Scalar]:
        """The same slots, with a row for each fighter."""
        return slots.reshape(-1, self.size)[:-1]

    def split(self, slots: Numbers) -> tuple[Numbers, Numbers]:
        """The fighter and the fight of each slot."""
        fighters = slots // self.size
        return fighters, slots - fighters * self.size

    def put_out(self, slots: Numbers) -> None:
        """Each must be standing, and be given only once."""
        self.stands[slots] = False
        fighters, fights = self.split(slots)
        bits = (1 << (fighters & 7)).astype(np.uint8)
        np.subtract.at(self.standing.reshape(-1), (fighters >> 3) * self.size + fights, bits)

    def foes(self, fighters: Numbers, fights: Numbers) -> Sets:
        """Those of other sides who stand, hidden or not."""
        return self.standing.take(fights, axis=1) & self.rivals.take(fighters, axis=1)

    def aim(self, fighters: Numbers, fights: Numbers, foes: Sets) -> Numbers:
        """Each one's named target while that one stands, or else the pick of the tactics."""
        targets = self.by_tactics(foes)
        if self.any_named:
            named = self.named.take(fighters)
            targets += self.stands.take(named * self.size + fights) * (named - targets)
        return targets

    def by_tactics(self, foes: Sets) -> Numbers:
        return self._pick(foes & self.in_sight, at_random=not self.first_only)

    def _pick(self, among: Sets, *, at_random: bool) -> Numbers:
        """One from each set, the first or any; nobody from an empty one."""
        count, through = among.shape[1], np.bitwise_count(among)
        for row in range(1, len(through)):
            through[row] += through[row - 1]
        nth = self.dice.below(through[-1], count) if at_random else np.zeros(count, np.intp)
        if len(among) == 1:
            picked = NTH_BIT.take(among[0].astype(np.intp) * 8 + nth)
        else:
            rows = (through[:-1] <= nth.astype(np.uint8)).sum(0, dtype=np.uint8).astype(np.intp)
            at = rows * count + np.arange(count)
            byte = among.take(at)
            nth -= through.take(at) - np.bitwise_count(byte)
            picked = rows * 8 + NTH_BIT.take(byte.astype(np.intp) * 8 + nth)
        fighters: Numbers = np.minimum(picked, self.nobody)
        return fighters

    def _first_standing(self, fights: Numbers) -> Numbers:
        return self._pick(self.standing.take(fights, axis=1), at_random=False)

    def undecided(self, fights: Numbers) -> Numbers:
        """Those of the fights in which more than one side stands."""
        return fights.compress(self.is_undecided(fights))

    def is_undecided(self, fights: Numbers) -> Flags:
        return np.asarray(self.foes(self._first_standing(fights), fights).any(0))

    def count(self, fate: str, happened: Flags) -> Counter[Fate]:
        """`happened` has a row for each fighter."""
        rows = zip(self.cast, happened, strict=True)
        return Counter({(fate, each.name): int(np.count_nonzero(row)) for each, row in rows})

    def fates(self) -> Counter[Fate]:
        """All that has happened, in fights that end as these stand."""
        fights = np.arange(self.size)
        winners = self.side.take(self._first_standing(fights))
        winners[self.is_undecided(fights)] = NO_SIDE
        wins = np.bincount(winners - NO_SIDE, minlength=len(self.sides) + 1).tolist()
        fates = [NO_WINNER, *((WINS, side) for side in self.sides)]
        counts = Counter(dict(zip(fates, wins, strict=True)))
        dead = self.rows(self.dead)
        counts.update(self.count(OUT, ~self.rows(self.stands)))
        counts.update(self.count(DEAD, dead))
        counts.update(self.count(LIVES_AND_WINS, ~dead & (self.side[:-1, None] == winners)))
        return counts
