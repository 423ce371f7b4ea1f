"""There is no map: only the scene's distance, and the yards that each fighter has closed."""

from sixgun.rules.arizona.fighter import MELEE_REACH, ArizonaFighter

YARDS_AN_INCH = 2


def apart(one: ArizonaFighter, other: ArizonaFighter, distance: float) -> float:
    return max(0, distance - one.closed - other.closed)


def shot_range(shooter: ArizonaFighter, target: ArizonaFighter, distance: float) -> float:
    return apart(shooter, target, distance) if shooter.range is None else shooter.range


def stride(fighter: ArizonaFighter) -> float:
    return YARDS_AN_INCH * fighter.move_now


def close_in(fighter: ArizonaFighter, target: ArizonaFighter, distance: float) -> ArizonaFighter:
    """Gain a move's worth of yards, but stop within arm's reach of the target."""
    room = max(0, apart(fighter, target, distance) - MELEE_REACH)
    return fighter.but(closed=fighter.closed + min(stride(fighter), room))


def back_away(fighter: ArizonaFighter) -> ArizonaFighter:
    return fighter.but(closed=fighter.closed - stride(fighter))
