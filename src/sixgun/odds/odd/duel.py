"""The exact chances of a duel.

The two pools depend on each other only through the round in which the saves stop. So each
duellist's sum is worked out alone, for each number of saves passed, and the two are then paired.
"""

from collections.abc import Sequence
from math import ceil, log
from typing import NamedTuple

import numpy as np

from sixgun.odds.figures import Chance, DuelChances
from sixgun.odds.tables import Floats
from sixgun.rules.odd.duel import die_earned
from sixgun.rules.odd.house import House
from sixgun.rules.odd.saves import SAVE_DIE, draw

NEGLIGIBLE = 1e-13  # a duel has no longest length: what is less likely than this is left out


class Sums(NamedTuple):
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


class Pool(NamedTuple):
    """One duellist's chances, with a row for each round and a column for each sum."""

    fails: Floats  # he fails in this round, and not before
    passes: Floats  # he passes this round, and all before


def duel_sums(first_dex: int, second_dex: int, house: House) -> Sums:
    first, second = _pools([first_dex, second_dex], house)
    level = np.einsum("rs,rs->s", first.fails, second.fails + second.passes)
    level += np.einsum("rs,rs->s", first.passes, second.fails)
    return Sums(_beats(first, second), _beats(second, first), level)


class DuelTable(NamedTuple):
    """Rows are one duellist's DEX, and columns the other's."""

    wins: Floats
    both: Floats
    fumble: Floats


def duel_table(scores: Sequence[int], house: House) -> DuelTable:
    """Every pairing at once: the sums over rounds and totals are products of matrices."""
    wins, fumble = np.zeros((2, len(scores), len(scores)))
    gains = [_gain(dex, house) for dex in scores]
    reached = [np.ones(1) for _ in scores]
    stops = np.array([1 - gain.sum() for gain in gains])[:, None]
    for _ in range(_rounds(max(gain.sum() for gain in gains) ** 2)):
        passed = [_trimmed(np.convolve(*each)) for each in zip(reached, gains, strict=True)]
        before, passes = np.split(_stacked([*reached, *passed]), 2)
        fails = before * stops
        wins += fails @ _under(fails + passes).T + passes @ _under(fails).T
        fumble += np.outer(fails[:, 0], fails[:, 0] + passes[:, 0])
        fumble += np.outer(passes[:, 0], fails[:, 0])
        reached = passed
    return DuelTable(wins, np.maximum(0, 1 - wins - wins.T - fumble), fumble)


def _gain(dex: int, house: House) -> Floats:
    """The chance of passing one save, and of adding each number to the sum by it."""
    draws = [draw(face, dex) for face in range(1, SAVE_DIE + 1)]
    dice = [die_earned(drawn, house) or 0 for drawn in draws if drawn is not None]
    gain = np.zeros(max(dice) + 1)
    for die in dice:
        gain[min(1, die) : die + 1] += 1 / SAVE_DIE / max(1, die)
    return gain


def _rounds(both_pass: float) -> int:
    return ceil(log(NEGLIGIBLE) / log(both_pass))


def _pools(scores: Sequence[int], house: House) -> list[Pool]:
    gains = [_gain(dex, house) for dex in scores]
    rounds = _rounds(gains[0].sum() * gains[1].sum())
    rows = []
    for gain in gains:
        rows.append(np.ones(1))
        for _ in range(rounds):
            rows.append(np.convolve(rows[-1], gain))
    return [
        Pool(reached[:-1] * (1 - gain.sum()), reached[1:])
        for reached, gain in zip(np.split(_stacked(rows), 2), gains, strict=True)
    ]


def _beats(one: Pool, other: Pool) -> Floats:
    """The saves stop when he fails, or when he passes and the other fails."""
    sums: Floats = np.einsum("rs,rs->s", one.fails, _under(other.fails + other.passes))
    sums += np.einsum("rs,rs->s", one.passes, _under(other.fails))
    return sums


def _under(chances: Floats) -> Floats:
    """The chance of any sum less than each."""
    under = np.zeros_like(chances)
    np.cumsum(chances[:, :-1], axis=1, out=under[:, 1:])
    return under


def _trimmed(chances: Floats) -> Floats:
    return chances


def _stacked(rows: Sequence[Floats]) -> Floats:
    stack = np.zeros((len(rows), max(map(len, rows))))
    for place, row in zip(stack, rows, strict=True):
        place[: len(row)] = row
    return stack
