"""Who stands, whom each one aims at and who has won, in many fights at once."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sixgun.odds.dice import BatchDice
from sixgun.odds.lookup import Flags, Numbers, Scalar
from sixgun.odds.tally import DEAD, LIVES_AND_WINS, NO_WINNER, OUT, WINS, Fate
from sixgun.rules.common.fight import AnyFight

# A set of fighters for each fight: one column a fight, one bit a fighter, eight to a row.
Sets = NDArray[np.uint8]

# The place of each byte's first, second, ... eighth set bit. Past the last, it is out of range.
NTH_BIT = np.array(
    [([bit for bit in range(8) if byte >> bit & 1] + [256] * 8)[:8] for byte in range(256)]
).T.copy()


# Having once freed this much, glibc keeps freed memory, and does not ask anew for every array.
np.empty(2**24, np.uint8)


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
        self.side = np.array([self.sides.index(each.side) for each in cast])
        self.named = np.array([self.numbers.get(each.target, self.nobody) for each in cast])
        self.any_named = bool((self.named != self.nobody).any())
        self.rivals = as_sets(self.side[:, None] != self.side)
        self.members = as_sets(self.side[:, None] == np.arange(len(self.sides)))
        self.bit = (1 << np.arange(len(cast)) % 8).astype(np.uint8)
        self.nth_bit = np.minimum(NTH_BIT, self.nobody)
        self.in_sight = as_sets(np.array([[not each.hidden] for each in cast]))
        self.stands: Flags = self.slots([each.standing for each in cast])
        self.standing = as_sets(np.array([[each.standing] for each in cast])).repeat(size, axis=1)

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
        bits = self.bit.take(fighters)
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
            picked = self.nth_bit.take(nth * 256 + among[0], mode="clip")
        else:
            rows = (through[:-1] <= nth.astype(np.uint8)).sum(0, dtype=np.uint8).astype(np.intp)
            at = rows * count + np.arange(count)
            byte = among.take(at)
            nth -= through.take(at) - np.bitwise_count(byte)
            picked = np.minimum(rows * 8 + NTH_BIT.take(nth * 256 + byte), self.nobody)
        return picked

    def sides_standing(self) -> Flags:
        """A row for each side."""
        return np.asarray((self.standing[:, None] & self.members[:, :, None]).any(0))

    def undecided(self) -> Flags:
        """For each fight, whether more than one side stands."""
        return np.asarray(self.sides_standing().sum(0, dtype=np.uint8) > 1)

    def count(self, fate: str, happened: Flags) -> Counter[Fate]:
        """`happened` has a row for each fighter."""
        rows = zip(self.cast, happened, strict=True)
        return Counter({(fate, each.name): int(np.count_nonzero(row)) for each, row in rows})

    def fates(self, dead: Flags) -> Counter[Fate]:
        """All that has happened, in fights that end as these stand."""
        wins = self.sides_standing() & ~self.undecided()
        sides = zip(self.sides, wins, strict=True)
        counts = Counter[Fate]({(WINS, side): int(np.count_nonzero(row)) for side, row in sides})
        counts[NO_WINNER] = self.size - counts.total()
        counts.update(self.count(OUT, ~self.rows(self.stands)))
        counts.update(self.count(DEAD, self.rows(dead)))
        counts.update(self.count(LIVES_AND_WINS, ~self.rows(dead) & wins[self.side]))
        return counts
