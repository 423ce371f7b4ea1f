"""Whom each fighter in a batch aims at, left to itself."""

from collections.abc import Callable, Iterator

import numpy as np

from sixgun.odds.batch import Batch, Sets, as_flags, as_sets
from sixgun.odds.ground import Line, Map
from sixgun.odds.lookup import Floats, Numbers

# The place of each byte's first, second, ... eighth set bit. Past the last, it is out of range.
NTH_BIT = np.array(
    [([bit for bit in range(8) if byte >> bit & 1] + [256] * 8)[:8] for byte in range(256)]
).T.copy()
ANY_RANGE = 1e18  # but not out of sight
MOST_PAIRS = 100_000  # measured at once
PAIRS_A_TURN = 10  # as work


class Tactics:
    """An array of `fighters` has one for each of the `fights`, or a single one for them all."""

    def __init__(
        self, batch: Batch, ground: Line | Map, reach: Callable[[Numbers], Floats]
    ) -> None:
        """`reach` gives the yards at which those in some slots can attack."""
        self.batch, self.ground, self.reach, self.name = batch, ground, reach, batch.fight.tactics
        self.named = np.array([batch.numbers.get(e.target or "", batch.nobody) for e in batch.cast])
        self.stays = np.array([each.stays for each in batch.cast])
        self._any_named = bool((self.named != batch.nobody).any())
        self._range_counts = bool(batch.fight.places or self.stays.any())
        self._nth_bit = np.minimum(NTH_BIT, batch.nobody)

    def aim_anywhere(self, fighters: Numbers, fights: Numbers, foes: Sets) -> Numbers:
        """Each one's named target while that one stands, or else the pick of the tactics."""
        targets = self._by_tactics(fighters, fights, foes)
        if self._any_named:
            named = self.named.take(fighters)
            targets += self.batch.stands.take(named * self.batch.size + fights) * (named - targets)
        return targets

    def aim(self, fighters: Numbers, fights: Numbers, foes: Sets) -> Numbers:
        """The same; but among places, and for one who stays, those whom he can attack come first.

        Most can attack the first one whom they think of, and only the rest need look round.
        """
        batch, targets = self.batch, self.aim_anywhere(fighters, fights, foes)
        if not self._range_counts:
            return targets
        fighters = np.broadcast_to(fighters, len(fights))
        slots, stays = fighters * batch.size + fights, self.stays.take(fighters)
        picky = stays | (targets != self.named.take(fighters)) if batch.fight.places else stays
        reach = self.reach(slots)
        beyond = self.ground.shot_range(slots, targets * batch.size + fights) > reach
        again = np.flatnonzero(picky & beyond)
        targets[again] = self.aim_within(slots[again], reach[again])
        lost = again[(targets[again] == batch.nobody) & ~stays[again]]
        targets[lost] = self._nearest(slots[lost], foes[:, lost])
        return targets

    def aim_within(self, slots: Numbers, reach: Floats) -> Numbers:
        """The pick of the tactics among the foes whom each one sees within his reach."""
        fighters, fights = self.batch.split(slots)
        foes = self.batch.foes(fighters, fights)
        for some, yards in self._survey(slots, foes, self.ground.shot_range):
            foes[:, some] = as_sets(yards <= reach[some])
        return self._by_tactics(fighters, fights, foes)

    def _by_tactics(self, fighters: Numbers, fights: Numbers, foes: Sets) -> Numbers:
        if self.name == "nearest":
            return self._nearest(fighters * self.batch.size + fights, foes)
        return self._pick(foes & self.batch.in_sight, at_random=self.name == "random")

    def _nearest(self, slots: Numbers, foes: Sets) -> Numbers:
        nearest = np.empty_like(slots)
        for some, yards in self._survey(slots, foes, self.ground.yards):
            nearest[some] = np.where(yards.min(0) < np.inf, yards.argmin(0), self.batch.nobody)
        return nearest

    def _survey(
        self, slots: Numbers, foes: Sets, measure: Callable[[Numbers, Numbers], Floats]
    ) -> Iterator[tuple[slice, Floats]]:
        """Some at a time, the yards to every fighter: infinite, to one who is no foe in sight."""
        batch, step = self.batch, MOST_PAIRS // self.batch.nobody
        batch.tally.turns += len(slots) * batch.nobody // PAIRS_A_TURN
        for some in (slice(start, start + step) for start in range(0, len(slots), step)):
            everyone = np.arange(batch.nobody)[:, None] * batch.size + batch.split(slots[some])[1]
            is_foe = as_flags(foes[:, some] & batch.in_sight, batch.nobody)
            yield some, np.where(is_foe, measure(slots[some], everyone), np.inf)

    def _pick(self, among: Sets, *, at_random: bool) -> Numbers:
        """One from each set, the first or any; nobody from an empty one."""
        count, through = among.shape[1], np.bitwise_count(among)
        for row in range(1, len(through)):
            through[row] += through[row - 1]
        nth = self.batch.dice.below(through[-1], count) if at_random else np.zeros(count, np.intp)
        if len(among) == 1:
            nth <<= 8
            nth += among[0]
            return np.asarray(self._nth_bit.take(nth, mode="clip"))
        rows = (through[:-1] <= nth.astype(np.uint8)).sum(0, dtype=np.uint8).astype(np.intp)
        at = rows * count + np.arange(count)
        byte = among.take(at)
        nth -= through.take(at) - np.bitwise_count(byte)
        return np.asarray(np.minimum(rows * 8 + NTH_BIT.take(nth * 256 + byte), self.batch.nobody))
