"""Where everyone in a batch stands: among places, or along a scene's one distance.

Those who move together head for where the others stood. So a mover is measured from where he is
`now`, and his target from where he `was`, until `settle` makes the two the same.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sixgun.odds.batch import Batch
from sixgun.odds.lookup import Flags, Floats, Numbers
from sixgun.rules.common import places
from sixgun.rules.common.places import ARMS_REACH, OUT_OF_SIGHT, Spot

Points = NDArray[np.complex128]  # x + iy, so that `abs` is the straight line


class BareGround:
    """A scene without places. Everyone sees everyone, and has closed some yards."""

    def __init__(self, batch: Batch, distance: float, closed: Sequence[float]) -> None:
        self.batch, self.closed = batch, np.array(closed, float)
        self.distance, self.anyone_has_moved = distance, any(closed)

    @cached_property
    def was(self) -> Floats:
        return self.batch.slots(self.closed)

    @cached_property
    def now(self) -> Floats:
        return self.was.copy()

    def yards(self, slots: Numbers, targets: Numbers) -> Floats:
        """Most fights are fought standing still, and then one figure serves for everyone."""
        if not self.anyone_has_moved:
            return np.full(1, self.distance, float)
        return np.maximum(0, self.distance - self.now.take(slots) - self.was.take(targets))

    shot_range = yards

    def sees(self, slots: Numbers, targets: Numbers) -> Flags:
        return np.ones(1, bool)

    def cover(self, slots: Numbers, targets: Numbers) -> Numbers:
        return np.zeros(1, np.intp)

    def indoors(self, slots: Numbers) -> Flags:
        return np.zeros(1, bool)

    sheltered = indoors

    def close_in(self, slots: Numbers, targets: Numbers, strides: Floats) -> Flags:
        """Gives those who meet their targets halfway, which takes places."""
        self.now[slots] += np.clip(self.yards(slots, targets) - ARMS_REACH, 0, strides)
        self.anyone_has_moved = True
        return np.zeros(len(slots), bool)

    def settle(self, slots: Numbers) -> None:
        self.was[slots] = self.now[slots]


class Map:
    """A scene with places. They are numbered, and one more number stands for open ground."""

    def __init__(self, batch: Batch) -> None:
        self.batch, fight = batch, batch.fight
        spots = [*(place.spot for place in fight.places.values()), Spot(None, (0, 0))]
        numbers = {name: number for number, name in enumerate([*fight.places, None])}
        self.numbers, self._open = numbers, numbers[None]
        self._sees = np.array([[places.sees(one, other) for other in spots] for one in spots])
        self._cover = np.array([[places.cover(one, other) for other in spots] for one in spots])
        self._points = np.array([complex(*spot.at) for spot in spots])
        self.covers = np.array([spot.place.cover if spot.place else 0 for spot in spots])
        self._indoors = np.array([places.enclosed(spot) for spot in spots])
        self.exits = np.array([bool(spot.place and spot.place.exit) for spot in spots])
        self.goals: Numbers = batch.slots([numbers[each.heading] for each in batch.cast])
        self.heading: Flags = batch.slots([bool(each.heading) for each in batch.cast])

        start = [fight.spot(each) for each in batch.cast]
        self.was: Points = batch.slots([complex(*spot.at) for spot in start])
        self.was_in: Numbers = batch.slots(
            [numbers[s.place.name if s.place else None] for s in start]
        )
        self.now, self.now_in = self.was.copy(), self.was_in.copy()

    def yards(self, slots: Numbers, targets: Numbers) -> Floats:
        return _rounded(self.was.take(targets) - self.now.take(slots))

    def sees(self, slots: Numbers, targets: Numbers) -> Flags:
        return self._sees.take(self._pairs(slots, targets))

    def shot_range(self, slots: Numbers, targets: Numbers) -> Floats:
        return np.where(self.sees(slots, targets), self.yards(slots, targets), OUT_OF_SIGHT)

    def cover(self, slots: Numbers, targets: Numbers) -> Numbers:
        return self._cover.take(self._pairs(slots, targets))

    def indoors(self, slots: Numbers) -> Flags:
        return self._indoors.take(self.was_in.take(slots))

    def sheltered(self, slots: Numbers) -> Flags:
        return np.asarray(self.indoors(slots) | (self.covers.take(self.was_in.take(slots)) > 0))

    def at_a_place(self, slots: Numbers) -> Flags:
        return np.asarray(self.was_in.take(slots) != self._open)

    def yards_to_places(self, slots: Numbers) -> Floats:
        """A row for each place."""
        return _rounded(self._points[:-1, None] - self.was.take(slots))

    def seen_from(self, places: Numbers, targets: Numbers) -> tuple[Floats, Numbers]:
        """The range of each target, and his cover."""
        pairs = places * len(self._points) + self.was_in.take(targets)
        yards = _rounded(self.was.take(targets) - self._points.take(places))
        return np.where(self._sees.take(pairs), yards, OUT_OF_SIGHT), self._cover.take(pairs)

    def _pairs(self, slots: Numbers, targets: Numbers) -> Numbers:
        return self.now_in.take(slots) * len(self._points) + self.was_in.take(targets)

    def close_in(self, slots: Numbers, targets: Numbers, strides: Floats) -> Flags:
        """`slots` are in order. Gives those who meet a target that closes in on them too."""
        yards, here, there = self.yards(slots, targets), self.was[slots], self.was[targets]
        self._move(slots, there, self.was_in[targets], strides, yards - ARMS_REACH <= strides)
        other = np.minimum(slots.searchsorted(targets), len(slots) - 1)
        mutual = (slots[other] == targets) & (targets[other] == slots)
        both = strides + strides[other]
        meet: Flags = mutual & (yards > ARMS_REACH) & (yards <= both + ARMS_REACH)
        self.now[slots[meet]] = (here * strides[other] + there * strides)[meet] / both[meet]
        self.now_in[slots[meet]] = self._open
        return meet

    def keep_going(self, slots: Numbers, strides: Floats) -> None:
        goals = self.goals[slots]
        arrive = _rounded(self._points[goals] - self.was[slots]) <= strides
        self._move(slots, self._points[goals], goals, strides, arrive)
        self.heading[slots] &= ~arrive

    def yards_to_exit(self, slots: Numbers) -> Floats:
        """To the nearest, which becomes each one's goal."""
        yards = np.where(self.exits[:-1, None], self.yards_to_places(slots), np.inf)
        self.goals[slots] = yards.argmin(0)
        return np.asarray(yards.min(0))

    def flee(self, slots: Numbers, strides: Floats) -> None:
        self.yards_to_exit(slots)
        self.batch.fleeing[slots] = True
        away = self.was_in[slots] != self.goals[slots]
        self.keep_going(slots[away], strides[away])

    def get_away(self, slots: Numbers) -> None:
        self.batch.put_out(slots[self.exits[self.was_in[slots]]])

    def head_for(self, slots: Numbers, place: str | None) -> None:
        self.goals[slots], self.heading[slots] = self.numbers[place], place is not None

    def go_at_once(self, slots: Numbers) -> None:
        self.keep_going(slots, np.full(len(slots), np.inf))
        self.settle(slots)

    def join(self, slots: Numbers, targets: Numbers) -> None:
        self.now[slots], self.now_in[slots] = self.was[targets], self.was_in[targets]
        self.heading[slots] = False
        self.settle(slots)

    def _move(
        self, slots: Numbers, goals: Points, places: Numbers, strides: Floats, arrive: Flags
    ) -> None:
        self.now[slots[arrive]], self.now_in[slots[arrive]] = goals[arrive], places[arrive]
        walk = ~arrive & (strides > 0)
        lines = goals[walk] - self.was[slots[walk]]
        lines[lines == 0] = -1  # any way is as good as another
        self.now[slots[walk]] += lines * strides[walk] / abs(lines)
        self.now_in[slots[walk]] = self._open

    def settle(self, slots: Numbers) -> None:
        self.was[slots], self.was_in[slots] = self.now[slots], self.now_in[slots]


def _rounded(lines: Points) -> Floats:
    yards = np.abs(lines)
    yards += 0.5 + 1e-9
    return np.maximum(np.floor(yards, out=yards), ARMS_REACH, out=yards)
