"""Lookup tables, filled by calling the real rules once for each case that turns up.

NumPy can only follow numbers, so each state of a fighter is numbered in a `Numbering`, and a rule
becomes a `Lookup` from numbers to numbers. House rules then apply by themselves.
"""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from operator import gt
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from sixgun.core.dice import Dice, Roll
from sixgun.odds.support import Unsupported

T = TypeVar("T")
Scalar = TypeVar("Scalar", bound=np.generic)
Numbers = NDArray[np.intp]  # only 32 bits on some machines: wider sums belong in dice.py
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# Past these, filling a table costs more time or memory than playing the fights.
MOST_STATES = 40_000
MOST_CASES = 120_000
MOST_CELLS = 4_000_000
TOO_MANY = "its fighters can be in too many different states"
UNFILLED = np.iinfo(np.intp).min


class Numbering(list[T]):
    """Values, numbered in the order in which they turn up."""

    def __init__(self, *first: T) -> None:
        super().__init__(first)
        self._numbers = {value: number for number, value in enumerate(first)}

    def number(self, value: T) -> int:
        number = self._numbers.setdefault(value, len(self))
        if number == len(self):
            self.append(value)
        if number >= MOST_STATES:
            raise Unsupported(TOO_MANY)
        return number


class Column(Generic[T]):
    """One fact about each value of a numbering."""

    def __init__(self, values: Sequence[T], fact: Callable[[T], object], kind: type = int) -> None:
        self.values, self.fact = values, fact
        self.cells: NDArray[np.generic] = np.empty(0, kind)

    def __call__(self, numbers: Numbers) -> NDArray[Any]:
        if len(self.cells) < len(self.values):
            new = [self.fact(value) for value in self.values[len(self.cells) :]]
            self.cells = np.append(self.cells, np.array(new, self.cells.dtype))
        return self.cells.take(numbers, mode="clip")  # they are in range, and checking costs more


class Lookup:
    """What `rule` gives for one value from each axis, looked up by the values' numbers."""

    def __init__(self, rule: Callable[..., int], *axes: Sequence[object]) -> None:
        self.rule, self.axes = rule, axes
        self.cells = np.full([0] * len(axes), UNFILLED, np.intp)
        self.filled = 0

    def __call__(self, first: Numbers, *others: Numbers | Flags | int) -> Numbers:
        if any(map(gt, map(len, self.axes), self.cells.shape)):
            self._grow()
        at = first
        for numbers, room in zip(others, self.cells.shape[1:], strict=True):
            if room > 1:  # or else they are all 0
                at = np.multiply(at, room, dtype=np.intp)
                at += numbers
        found: Numbers = self.cells.take(at, mode="clip")
        if found.size and found.min() == UNFILLED:
            self._fill(unique(at[found == UNFILLED]))
            found = self.cells.take(at)
        return found

    def _grow(self) -> None:
        old = self.cells
        shape = [
            room if len(axis) <= room else max(len(axis), room * 5 // 4)
            for axis, room in zip(self.axes, old.shape, strict=True)
        ]
        if prod(shape) > MOST_CELLS:
            raise Unsupported(TOO_MANY)
        self.cells = np.full(shape, UNFILLED, np.intp)
        self.cells[tuple(slice(room) for room in old.shape)] = old

    def _fill(self, cells: Numbers) -> None:
        self.filled += len(cells)
        if self.filled > MOST_CASES:
            raise Unsupported(TOO_MANY)
        places = np.unravel_index(cells, self.cells.shape)
        values = [
            [axis[n] for n in at.tolist()] for axis, at in zip(self.axes, places, strict=True)
        ]
        self.cells.put(cells, list(map(self.rule, *values)))


def unique(numbers: Numbers) -> Numbers:
    """As `np.unique`, which takes several times as long."""
    ordered = np.sort(numbers)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def every_outcome(rule: Callable[[Dice], T]) -> Iterator[tuple[T, float]]:
    """What a rule gives for each way in which its dice can fall, and the chance of that way."""
    paths: list[tuple[int, ...]] = [()]
    while paths:
        dice = _Path(path := paths.pop())
        try:
            yield rule(dice), dice.chance
        except _Fork as fork:
            paths += [(*path, way) for way in range(fork.ways)]


class _Fork(Exception):
    def __init__(self, ways: int) -> None:
        self.ways = ways


class _Path:
    """Dice that fall as told, and fork where they have not been told."""

    def __init__(self, path: Sequence[int]) -> None:
        self.rest, self.chance = iter(path), 1.0

    def roll(self, rolls: Sequence[Roll]) -> list[int]:
        return [self.pick(roll.roller, roll.purpose, roll.sides) + 1 for roll in rolls]

    def pick(self, chooser: str, purpose: str, among: int) -> int:
        if (way := next(self.rest, None)) is None:
            raise _Fork(among)
        self.chance /= among
        return way
