"""What a screen shows of a fighter at a glance, as the rules work it out."""

from typing import NamedTuple


class Sight(NamedTuple):
    """One fighter, from where another stands."""

    seen: bool
    yards: float | None  # None in a scene without distances
    cover: int


class Aim(NamedTuple):
    """An attack that someone might choose."""

    in_reach: bool
    band: str | None = None  # "short" to "extreme", for a weapon with ranges
    chance: float | None = None  # of a hit, against the ordinary stance. It gives away the AC.


class Gun(NamedTuple):
    """The weapon in his hand, or else the one that he would draw."""

    name: str
    drawn: bool = True
    loaded: int | None = None
    holds: int | None = None
    second: tuple[int, int] | None = None  # the same two, of the gun in his other hand
