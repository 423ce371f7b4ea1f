"""Dice by the thousand, and the exact chances of a roll for damage.

A roll has 32 bits, so every sum on one names its width. NumPy's own may be too narrow.
"""

from hashlib import blake2b

import numpy as np
from numpy.random import SFC64
from numpy.typing import NDArray

from sixgun.core.notation import Damage
from sixgun.odds.lookup import Flags, Floats, Numbering, Numbers
from sixgun.odds.support import Unsupported

BITS = 32  # to a roll; the bias that this leaves is under 1 in 4 million, even on a d1000
GUIDE_BITS = 12
MOST_KINDS = 256

Rolls = NDArray[np.uint32]


class BatchDice:
    """Rolls one die for each of many fighters, who are given by their slots.

    Who rolls, and what for, makes no difference here. Tests use them to give the rules the same
    dice, so each roll is a share of `BITS` bits that rises with the face.
    """

    def __init__(self, seed: int) -> None:
        # NumPy refuses a negative seed, which `sixgun run` takes.
        self.source = SFC64(int.from_bytes(blake2b(str(seed).encode()).digest()))

    def bits(self, rollers: Numbers, purpose: str) -> Rolls:
        return self.source.random_raw((len(rollers) + 1) // 2).view(np.uint32)[: len(rollers)]

    def below(self, limit: Numbers | int, rollers: Numbers, purpose: str) -> Numbers:
        """From 0 up to the limit, which is left out: a die's face, less 1."""
        rolled = np.multiply(self.bits(rollers, purpose), limit, dtype=np.int64)
        rolled >>= BITS
        return rolled.astype(np.intp, copy=False)

    def fails(self, bars: Rolls, rollers: Numbers, purpose: str) -> Flags:
        """One try at each `bar`."""
        return self.bits(rollers, purpose) >> 1 >= bars

    def choose(self, chances: Floats, rollers: Numbers, purpose: str) -> Numbers:
        """Places in `chances`, each as often as it says."""
        return np.searchsorted(_steps(chances), self.bits(rollers, purpose), side="right")


def bar(chance: float) -> int:
    """A chance as a whole number, which is quicker to roll against. Certainty needs a bit."""
    return round(chance * (1 << BITS - 1))


def damage_chances(damage: Damage, least: int, most: int) -> Floats:
    """The chance of each total from 0 up. One under `least` or over `most` counts as that."""
    reach = max(count * sides for count, sides in damage.handfuls)
    sums = np.arange(max(1, min(reach, most - damage.bonus)) + 1)
    at_most = np.ones(len(sums))  # the best handful is under a sum when every handful is
    for count, sides in damage.handfuls:
        at_most *= _sum_at_most(count, sides, len(sums))
    at_most[-1] = 1
    totals = np.minimum(np.maximum(sums + damage.bonus, least), most)
    chances = np.bincount(totals[1:], np.diff(at_most))
    return np.maximum(chances, 0, dtype=np.float64)


def _sum_at_most(count: int, sides: int, size: int) -> Floats:
    at_most = np.ones(size)
    for _ in range(count):  # a running total makes each die cost `size`, however many its sides
        running = np.concatenate([np.zeros(sides + 1), at_most.cumsum()])
        at_most = (running[sides : sides + size] - running[:size]) / sides
    return at_most


def _steps(chances: Floats) -> NDArray[np.int64]:
    """The roll of `BITS` bits at which each outcome gives way to the next."""
    running = chances.cumsum()
    return np.asarray(np.rint(running / running[-1] * 2.0**BITS), np.int64)


class DamageDice:
    """Rolls many different weapons at once, each at the cost of one die.

    The top bits of a roll nearly always settle the total, and a guide says which. The few rolls
    that fall near a step between two totals are searched for.
    """

    def __init__(self, most: int) -> None:
        self.most = most
        self.kinds = Numbering[tuple[Damage, int]]()
        self.guide = self.totals = np.empty(0, np.intp)
        self.steps = np.empty(0, np.int64)

    def kind(self, damage: Damage, least: int) -> int:
        known, kind = len(self.kinds), self.kinds.number((damage, least))
        if kind >= MOST_KINDS:
            raise Unsupported(f"it has more than {MOST_KINDS} different rolls for damage")
        if kind == known:
            steps = _steps(damage_chances(damage, least, self.most))
            starts = np.arange(2**GUIDE_BITS + 1, dtype=np.int64) << BITS - GUIDE_BITS
            low = np.searchsorted(steps, starts[:-1], side="right")
            high = np.searchsorted(steps, starts[1:] - 1, side="right")
            self.guide = np.append(self.guide, np.where(low == high, low, -1))
            self.steps = np.append(self.steps, (kind << BITS) + steps)
            self.totals = np.append(self.totals, np.arange(len(steps)))
        return kind

    def roll(self, kinds: Numbers, rollers: Numbers, dice: BatchDice) -> Numbers:
        rolled = dice.bits(rollers, "damage")
        cells = np.add(rolled >> BITS - GUIDE_BITS, kinds << GUIDE_BITS, dtype=np.intp)
        totals: Numbers = self.guide.take(cells, mode="clip")
        near = (totals < 0).nonzero()[0]
        starts = np.left_shift(cells[near] >> GUIDE_BITS, BITS, dtype=np.int64)
        totals[near] = self.totals[self.steps.searchsorted(starts + rolled[near], side="right")]
        return totals
