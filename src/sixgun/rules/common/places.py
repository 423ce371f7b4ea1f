"""Named places, and sight, cover and distance among them. There is no grid, and no wall."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

ARMS_REACH = 2  # no two are ever nearer than this, in yards
OUT_OF_SIGHT = math.inf  # as a range: no weapon reaches it

Point = tuple[float, float]

# A place's name, or a point of open ground. None is the scene's first place.
Where = str | Point | None


@dataclass(frozen=True)
class Place:
    name: str
    at: Point = (0, 0)
    cover: int = 0
    sees: tuple[str, ...] | None = None  # a place with such a list is enclosed
    note: str | None = None

    @property
    def spot(self) -> "Spot":
        return Spot(self, self.at)


class Spot(NamedTuple):
    """Where someone stands: at a place, or on open ground."""

    place: Place | None
    at: Point


def sees(one: Spot, other: Spot) -> bool:
    """At one place; or with neither enclosed; or where either place names the other."""
    if not (_enclosed(one) or _enclosed(other)):
        return True
    here, there = one.place, other.place
    if here is None or there is None:
        return False
    return here is there or here.name in (there.sees or ()) or there.name in (here.sees or ())


def _enclosed(spot: Spot) -> bool:
    return spot.place is not None and spot.place.sees is not None


def cover(shooter: Spot, target: Spot) -> int:
    """A place's cover counts against a shot from anywhere else."""
    return target.place.cover if target.place and target.place is not shooter.place else 0


def yards(one: Spot, other: Spot) -> int:
    """The straight line, to the nearest yard. A half rounds up, however it was arrived at."""
    return max(ARMS_REACH, math.floor(math.dist(one.at, other.at) + 0.5 + 1e-9))


def towards(start: Spot, goal: Spot, covered: float) -> Point:
    """The point so many yards along the straight line; for less than 0, straight away."""
    (x, y), (goal_x, goal_y) = start.at, goal.at
    length = math.dist(start.at, goal.at)
    if not length:  # any way is as good as another
        return x - covered, y
    return x + (goal_x - x) * covered / length, y + (goal_y - y) * covered / length


class Survey:
    """A scene's places, each pair measured only once: everyone looks at every enemy each round."""

    def __init__(self, places: Mapping[str, Place]) -> None:
        self.places = places
        self._spots: dict[Where, Spot] = {name: place.spot for name, place in places.items()}
        self._first = next(iter(self._spots.values()), Spot(None, (0, 0)))
        self._outlooks: dict[tuple[Where, bool], _Outlook] = {}

    def spot(self, where: Where) -> Spot:
        if isinstance(where, tuple):
            return Spot(None, where)
        return self._spots.get(where, self._first)

    def yards_from(self, where: Where, *, by_sight: bool) -> Mapping[Where, float]:
        """The yards to anywhere else; `by_sight`, what cannot be seen is out of every range."""
        outlook = self._outlooks.get((where, by_sight))
        if outlook is None:
            outlook = _Outlook(self, self.spot(where), by_sight)
            if not isinstance(where, tuple):
                self._outlooks[where, by_sight] = outlook
        return outlook


class _Outlook(dict[Where, float]):
    """Filled in as it is asked. Points of open ground are not kept, for they are without end."""

    def __init__(self, survey: Survey, here: Spot, by_sight: bool) -> None:
        self.survey, self.here, self.by_sight = survey, here, by_sight

    def __missing__(self, where: Where) -> float:
        there = self.survey.spot(where)
        unseen = self.by_sight and not sees(self.here, there)
        far = OUT_OF_SIGHT if unseen else yards(self.here, there)
        if there.place:
            self[where] = far
        return far
