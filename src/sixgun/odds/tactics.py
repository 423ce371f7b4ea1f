"""Whom each fighter in a batch aims at, left to itself."""

from collections.abc import Callable, Iterator

import numpy as np

from sixgun.odds.batch import Batch, Sets, as_flags, as_sets
from sixgun.odds.ground import BareGround, Map
from sixgun.odds.lookup import Flags, Floats, Numbers
from sixgun.rules.common.fight import STANDOFF
from sixgun.rules.common.tactics import SENSIBLE, tactics_of

# The place of each byte's first, second, ... eighth set bit. Past the last, it is out of range.
NTH_BIT = np.array(
    [([bit for bit in range(8) if byte >> bit & 1] + [256] * 8)[:8] for byte in range(256)]
).T.copy()
MOST_PAIRS = 100_000  # measured at once
PAIRS_A_TURN = 5  # as work


class Pairs:
    """Some fighters, each paired with each of his foes. `nth` says which of the fighters."""

    def __init__(self, batch: Batch, slots: Numbers, foes: Sets) -> None:
        self.batch, self.count = batch, len(slots)
        cells = np.flatnonzero(as_flags(foes, batch.nobody))
        self.numbers = cells // max(1, self.count)
        self.nth = cells - self.numbers * self.count
        self.slots = slots.take(self.nth)
        self.foes = self.numbers * batch.size + batch.split(slots)[1].take(self.nth)
        batch.tally.turns += len(cells) // PAIRS_A_TURN

    def best(self, *scores: Floats) -> Numbers:
        """Each one's foe with the highest score. Ties go to the next score, and then the first."""
        level = np.ones(len(self.nth), bool)
        for score in scores:
            top, score = np.full(self.count, -np.inf), np.where(level, score, -np.inf)
            np.maximum.at(top, self.nth, score)
            level &= (score == top.take(self.nth)) & (score > -np.inf)
        first = np.full(self.count, self.batch.nobody)
        np.minimum.at(first, self.nth[level], self.numbers[level])
        return first

    def those(self, chosen: Flags) -> Sets:
        flags = np.zeros(self.batch.nobody * self.count, bool)
        flags[self.numbers * self.count + self.nth] = chosen
        return as_sets(flags.reshape(self.batch.nobody, -1))


def in_parts(count: int, width: int) -> Iterator[slice]:
    """Slices to work through in turn, so that memory does not grow as a crowd's square."""
    step = MOST_PAIRS // width
    return (slice(start, start + step) for start in range(0, count, step))


class Tactics:
    """An array of `fighters` has one for each of the `fights`, or a single one for them all."""

    def __init__(
        self, batch: Batch, ground: BareGround | Map, reach: Callable[[Numbers], Floats]
    ) -> None:
        """`reach` gives the yards at which those in some slots can attack."""
        self.batch, self.ground, self.reach = batch, ground, reach
        self._names = np.array([tactics_of(batch.fight, each) for each in batch.cast])
        self._in_use = sorted({*self._names.tolist()})
        self.sensible, self.any_sensible = self._names == SENSIBLE, SENSIBLE in self._in_use
        self.named = np.array([batch.numbers.get(e.target or "", batch.nobody) for e in batch.cast])
        self.stays = np.array([each.stays for each in batch.cast])
        self._any_named = bool((self.named != batch.nobody).any())
        self._range_counts = bool(batch.fight.places or self.stays.any())
        self._nth_bit = np.minimum(NTH_BIT, batch.nobody)

    def aim_anywhere(self, fighters: Numbers, fights: Numbers, foes: Sets) -> Numbers:
        """Each one's named target while that one stands, or else the pick of the tactics."""
        batch = self.batch
        targets = self._by_tactics(fighters * batch.size + fights, batch.seen(foes, fights))
        if self._any_named:
            named = self.named.take(fighters)
            targets += batch.stands.take(named * batch.size + fights) * (named - targets)
        return targets

    def aim(self, fighters: Numbers, fights: Numbers, foes: Sets) -> Numbers:
        """The same; but among places, and for one who stays, those in reach come first."""
        if not self._range_counts:
            return self.aim_anywhere(fighters, fights, foes)
        batch, fighters = self.batch, np.broadcast_to(fighters, len(fights))
        slots, stays = fighters * batch.size + fights, self.stays.take(fighters)
        reach, foes = self.reach(slots), batch.seen(foes, fights)
        limit = reach if batch.fight.places else np.where(stays, reach, np.inf)
        targets = self._by_tactics(slots, self._within(slots, foes, limit))
        lost = np.flatnonzero((targets == batch.nobody) & ~stays)
        targets[lost] = self._nearest(slots[lost], foes[:, lost])
        if self._any_named:
            named = self.named.take(fighters) * batch.size + fights
            own = batch.stands[named] & (~stays | (self.ground.shot_range(slots, named) <= reach))
            targets[own] = self.named[fighters[own]]
        return targets

    def aim_within(self, slots: Numbers, reach: Floats, purpose: str) -> Numbers:
        """The pick of the tactics among the foes whom each one sees within his reach."""
        fighters, fights = self.batch.split(slots)
        foes = self.batch.seen(self.batch.foes(fighters, fights), fights)
        return self._by_tactics(slots, self._within(slots, foes, reach), purpose)

    def _by_tactics(self, slots: Numbers, foes: Sets, purpose: str = "target") -> Numbers:
        if len(self._in_use) == 1:
            return self._by(self._in_use[0], slots, foes, purpose)
        targets, fighters = np.empty_like(slots), self.batch.split(slots)[0]
        for name in self._in_use:
            his = (self._names == name).take(fighters)
            targets[his] = self._by(name, slots[his], foes[:, his], purpose)
        return targets

    def _by(self, name: str, slots: Numbers, foes: Sets, purpose: str) -> Numbers:
        if name == SENSIBLE:
            name = "random" if self.batch.moment.startswith(STANDOFF) else "nearest"
        if name == "nearest":
            return self._nearest(slots, foes)
        return self._pick(slots, foes, purpose, at_random=name == "random")

    def _within(self, slots: Numbers, foes: Sets, reach: Floats) -> Sets:
        near = np.empty_like(foes)
        for some in in_parts(len(slots), self.batch.nobody):
            pairs = Pairs(self.batch, slots[some], foes[:, some])
            yards = self.ground.shot_range(pairs.slots, pairs.foes)
            near[:, some] = pairs.those(yards <= reach[some].take(pairs.nth))
        return near

    def _nearest(self, slots: Numbers, foes: Sets) -> Numbers:
        nearest = np.empty_like(slots)
        for some in in_parts(len(slots), self.batch.nobody):
            pairs = Pairs(self.batch, slots[some], foes[:, some])
            nearest[some] = pairs.best(-self.ground.yards(pairs.slots, pairs.foes))
        return nearest

    def _pick(self, slots: Numbers, among: Sets, purpose: str, *, at_random: bool) -> Numbers:
        """One from each set, the first or any; nobody from an empty one."""
        count, through = among.shape[1], np.bitwise_count(among)
        for row in range(1, len(through)):
            through[row] += through[row - 1]
        choices = through[-1] if at_random else 0
        nth = self.batch.dice.below(choices, slots, purpose)
        if len(among) == 1:
            nth <<= 8
            nth += among[0]
            return np.asarray(self._nth_bit.take(nth, mode="clip"))
        rows = (through[:-1] <= nth.astype(np.uint8)).sum(0, dtype=np.uint8).astype(np.intp)
        at = rows * count + np.arange(count)
        byte = among.take(at)
        nth -= through.take(at) - np.bitwise_count(byte)
        return np.asarray(np.minimum(rows * 8 + NTH_BIT.take(nth * 256 + byte), self.batch.nobody))
