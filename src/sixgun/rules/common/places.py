"""Named places, and sight, cover and distance among them. There is no grid, and no wall."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sixgun.rules.common.condition import Condition

SHIELD_COVER = 3  # that a hostage gives
ARMS_REACH = 2  # no two are ever nearer than this, in yards
OUT_OF_SIGHT = math.inf  # as a range: no weapon reaches it
MOST_BEARINGS = 20_000  # that are remembered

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
    exit: bool = False  # those who flee run for the nearest
    hidden: bool = False
    conditions: tuple[Condition, ...] = ()  # borne by whoever is there
    cannot_see: tuple[str, ...] = ()  # lines closed between places that both lie open
    kind: str | None = None  # these two are only for drawing it
    size: Point | None = None

    @property
    def spot(self) -> "Spot":
        return Spot(self, self.at)


class Spot(NamedTuple):
    """Where someone stands: at a place, or on open ground."""

    place: Place | None
    at: Point


def sees(one: Spot, other: Spot) -> bool:
    """At one place; or, unless that line is closed, with neither enclosed or by either's `sees`."""
    here, there = one.place, other.place
    in_the_open = not (enclosed(one) or enclosed(other))
    if here is None or there is None:
        return in_the_open
    if here is there:
        return True
    if here.name in there.cannot_see or there.name in here.cannot_see:
        return False
    return in_the_open or here.name in (there.sees or ()) or there.name in (here.sees or ())


def enclosed(spot: Spot) -> bool:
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


class Bearing(NamedTuple):
    """How one spot lies from another."""

    yards: int
    range: float  # the same, or OUT_OF_SIGHT
    cover: int


class Survey(dict[Where, "_Outlook"]):
    """`survey[here][there]` is a bearing, measured only once: everyone looks at every enemy."""

    def __init__(self, places: Mapping[str, Place]) -> None:
        self.places = places
        self._spots: dict[Where, Spot] = {name: place.spot for name, place in places.items()}
        self._first = next(iter(self._spots.values()), Spot(None, (0, 0)))
        self.measured = 0
        self.has_conditions = any(place.conditions for place in places.values())
        self.has_hidden = any(place.hidden for place in places.values())

    def spot(self, where: Where) -> Spot:
        if isinstance(where, tuple):
            return Spot(None, where)
        return self._spots.get(where, self._first)

    def __missing__(self, where: Where) -> "_Outlook":
        return self.setdefault(where, _Outlook(self, self.spot(where)))


class _Outlook(dict[Where, Bearing]):
    def __init__(self, survey: Survey, here: Spot) -> None:
        self.survey, self.here = survey, here

    def __missing__(self, where: Where) -> Bearing:
        survey, here, there = self.survey, self.here, self.survey.spot(where)
        survey.measured += 1
        if survey.measured % MOST_BEARINGS == 0:  # points of open ground are without end
            survey.clear()
        far = yards(here, there)
        shot = far if sees(here, there) else OUT_OF_SIGHT
        return self.setdefault(where, Bearing(far, shot, cover(here, there)))
