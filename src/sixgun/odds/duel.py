"""The exact chances of a duel.

The two pools depend on each other only through the round in which the saves stop. So each
duellist's sum is worked out alone, for each number of saves passed, and the two are then paired.
"""

from collections import Counter
from collections.abc import Sequence
from math import ceil, log
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.fft import irfft, rfft
from numpy.typing import NDArray

from sixgun.odds.figures import Chance, DuelChances
from sixgun.odds.lookup import Floats
from sixgun.rules.common.duel import DuelRules, die_earned, duelists
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.saves import SAVE_DIE, draw

Inexact = TypeVar("Inexact", np.float64, np.complex128)
ROUNDS_AT_ONCE = 8  # between trimmings of the sums that are too unlikely to matter
NEGLIGIBLE = 1e-13  # a duel has no longest length: what is less likely than this is left out


class DuelSums(NamedTuple):
    """The chance that each sum ends the duel: the first's alone, the second's alone, or both's."""

    first: Floats
    second: Floats
    level: Floats  # level at 0 is the fumble

    def chances(self, first: str, second: str) -> DuelChances:
        alone = {first: self.first, second: self.second}
        return DuelChances(
            wins={name: Chance.exactly(sums.sum()) for name, sums in alone.items()},
            both=Chance.exactly(self.level[1:].sum()),
            fumble=Chance.exactly(self.level[0]),
            damage={
                name: {total: p for total, p in enumerate(sums.tolist()) if p > NEGLIGIBLE}
                for name, sums in alone.items()
            },
        )


def is_on(fight: AnyFight) -> bool:
    return sum(map(fight.stands, duelists(fight))) == 2


def sums_of(fight: AnyFight) -> DuelSums:
    """If the duel is off, no sum has any chance."""
    if not is_on(fight):
        return DuelSums(*np.zeros((3, 1)))
    pair = [fight[who] for who in duelists(fight)]
    gains = _gains([each.dex for each in pair], fight.house)
    for gain, fighter in zip(gains, pair, strict=True):
        if not fighter.ready_slots():  # his saves earn him no dice
            gain[0], gain[1:] = gain.sum(), 0
    stops = 1 - gains.sum(1)[:, None, None]
    rounds = ceil(log(NEGLIGIBLE) / log(gains.sum(1).prod()))
    sums = np.zeros((3, (rounds + ROUNDS_AT_ONCE) * gains.shape[1]))
    least, latest = 0, np.ones((2, 1))
    for _ in range(0, rounds, ROUNDS_AT_ONCE):
        pools = _further_pools(latest, gains)
        fails, passes = pools[:, :-1] * stops, pools[:, 1:]
        reached = sums[:, least : least + pools.shape[2]]
        # The saves stop when he fails; or when he passes, and the other fails.
        for his, others in ((fails, fails + passes), (passes, fails)):
            under = others[::-1, :, :-1].cumsum(2)
            reached[:2, 1:] += np.einsum("drs,drs->ds", his[:, :, 1:], under)
            reached[2] += np.einsum("rs,rs->s", his[0], others[1])
        latest = pools[:, -1]
        likely = np.flatnonzero((latest * latest.sum(1)[::-1, None]).max(0) > NEGLIGIBLE / 100)
        if not len(likely):
            break
        least, latest = least + likely[0], latest[:, likely[0] : likely[-1] + 1]
    return DuelSums(*sums)


def _further_pools(latest: Floats, gains: Floats) -> Floats:
    """By duellist, round and sum: the chance that he has passed every save, and has that sum."""
    size = latest.shape[1] + ROUNDS_AT_ONCE * (gains.shape[1] - 1)
    pools = np.zeros((2, ROUNDS_AT_ONCE + 1, size))
    for rows, pool, gain in zip(pools, latest, gains, strict=True):
        rows[0, : len(pool)] = pool
        for row in rows[1:]:
            pool = np.convolve(pool, gain)
            row[: len(pool)] = pool
    return pools


class DuelTable(NamedTuple):
    """Rows are one duellist's DEX, and columns the other's."""

    wins: Floats
    both: Floats
    fumble: Floats


def duel_table(scores: Sequence[int], house: DuelRules) -> DuelTable:
    """Every pairing of the scores.

    Who wins hangs only on the lead of one sum over the other. Convolving is multiplying once the
    chances are Fourier transformed, so there the sum over all rounds is a geometric series.
    """
    gains = _gains(scores, house)
    stops = 1 - gains.sum(1, keepdims=True)
    wins, level = np.zeros((2, len(scores), len(scores)))
    size = 8 * SAVE_DIE
    for row in range(len(scores)):
        others = slice(row + 1)
        while True:
            theirs = rfft(gains[others], size)
            leads = irfft(_ending(theirs[row], stops[row], theirs.conj(), stops[others]), size)
            # Leads one way count up from the start, and the other way down from the end.
            if leads[:, size // 2 - SAVE_DIE : size // 2 + SAVE_DIE].max() < NEGLIGIBLE:
                break
            size *= 2
        wins[row, others] = leads[:, 1 : size // 2].sum(1)
        wins[others, row] = leads[:, size // 2 :].sum(1)
        level[row, others] = level[others, row] = leads[:, 0]
    fumble = _ending(gains[:, :1], stops, gains[:, :1].T, stops.T)
    return DuelTable(*(np.maximum(0, grid) for grid in (wins, level - fumble, fumble)))


def _ending(
    passes: NDArray[Inexact], fails: Floats, other_passes: NDArray[Inexact], other_fails: Floats
) -> NDArray[Inexact]:
    """Any number of rounds that both pass, and then one that either fails."""
    both_pass = passes * other_passes
    either_fails = fails * (other_passes + other_fails) + passes * other_fails
    return np.asarray(either_fails / (1 - both_pass))


def _gains(scores: Sequence[int], house: DuelRules) -> Floats:
    """A row for each DEX: the chance of passing a save, and adding each number to the sum by it."""
    gains = np.zeros((len(scores), max(scores) + 1))
    for gain, dex in zip(gains, scores, strict=True):
        draws = (draw(face, dex) for face in range(1, SAVE_DIE + 1))
        dice = Counter(die_earned(drawn, house) for drawn in draws if drawn is not None)
        for die, faces in dice.items():
            gain[slice(1, die + 1) if die else 0] += faces / SAVE_DIE / (die or 1)
    return gains[:, : gains.nonzero()[1].max() + 1]
