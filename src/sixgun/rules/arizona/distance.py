"""There is no map: only the scene's distance, and the yards that each fighter has closed."""

from bisect import bisect_left

from sixgun.rules.arizona.fighter import MELEE_REACH, ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.house import RANGE_BANDS

YARDS_AN_INCH = 2


def apart(one: ArizonaFighter, other: ArizonaFighter, distance: float) -> float:
    return max(0, distance - one.closed - other.closed)


def shot_range(shooter: ArizonaFighter, target: ArizonaFighter, distance: float) -> float:
    return apart(shooter, target, distance) if shooter.range is None else shooter.range


def range_band(weapon: ArizonaWeapon, yards: float) -> str:
    return RANGE_BANDS[bisect_left(weapon.ranges, yards)]


def in_words(yards: float, weapon: ArizonaWeapon | None) -> str:
    """`72 yards, long range`."""
    far = f"{yards:g} yard{'' if yards == 1 else 's'}"
    if weapon and yards > weapon.reach:
        return f"{far}, out of reach"
    return f"{far}, {range_band(weapon, yards)} range" if weapon and not weapon.melee else far


def stride(fighter: ArizonaFighter) -> float:
    return YARDS_AN_INCH * fighter.move_now


def close_in(fighter: ArizonaFighter, target: ArizonaFighter, distance: float) -> ArizonaFighter:
    """Gain a move's worth of yards, but stop within arm's reach of the target."""
    room = max(0, apart(fighter, target, distance) - MELEE_REACH)
    return fighter.but(closed=fighter.closed + min(stride(fighter), room))


def back_away(fighter: ArizonaFighter) -> ArizonaFighter:
    return fighter.but(closed=fighter.closed - stride(fighter))
