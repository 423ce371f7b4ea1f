"""Range bands, and a turn's movement: among places, or by the yards that each has closed."""

from bisect import bisect_left

from sixgun.core.text import counted
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.house import RANGE_BANDS
from sixgun.rules.common.places import ARMS_REACH, OUT_OF_SIGHT, Spot, towards


def range_band(weapon: ArizonaWeapon, yards: float) -> str:
    return RANGE_BANDS[bisect_left(weapon.ranges, yards)]


def in_words(yards: float, weapon: ArizonaWeapon | None) -> str:
    """`72 yards, long range`."""
    if yards == OUT_OF_SIGHT:
        return "out of sight"
    far = counted(yards, "yard")
    if weapon and yards > weapon.reach:
        return f"{far}, out of reach"
    return f"{far}, {range_band(weapon, yards)} range" if weapon and not weapon.melee else far


def least_gap(fight: ArizonaFight) -> float:
    """Nobody closes to less than arm's reach, though a scene may start nearer."""
    return min(ARMS_REACH, fight.distance)


def close_in(
    fight: ArizonaFight, fighter: ArizonaFighter, target: ArizonaFighter
) -> ArizonaFighter:
    """A move's worth of yards, up to arm's reach. Among places, he is then where the target is."""
    room = max(0, fight.yards(fighter, target) - ARMS_REACH)
    if not fight.places:
        return fighter.but(closed=fighter.closed + min(fighter.stride, room))
    if room <= fighter.stride:
        return fighter.moved_to(fight.spot(target))
    return _walk(fight, fighter, fight.spot(target), fighter.stride)


def meeting(fight: ArizonaFight, one: ArizonaFighter, other: ArizonaFighter) -> Spot | None:
    """Where two who close in on each other at once meet, if they do: moves divide the line."""
    share, others_share = one.stride, other.stride
    both = share + others_share
    if not (fight.places and ARMS_REACH < fight.yards(one, other) <= both + ARMS_REACH):
        return None
    (x, y), (other_x, other_y) = fight.spot(one).at, fight.spot(other).at
    return Spot(
        None,
        ((x * others_share + other_x * share) / both, (y * others_share + other_y * share) / both),
    )


def back_away(
    fight: ArizonaFight, fighter: ArizonaFighter, enemy: ArizonaFighter | None, both: bool
) -> ArizonaFighter:
    """Straight away from the nearest enemy, who may be backing away too (`both`)."""
    if fight.places:
        return _walk(fight, fighter, fight.spot(enemy), -fighter.stride) if enemy else fighter
    # Two who closed in at once each counted the whole gap, and it must not be walked twice.
    overlap = max(0, least_gap(fight) - fight.gap(fighter, enemy)) if enemy else 0
    return fighter.but(closed=fighter.closed - fighter.stride - (overlap / 2 if both else overlap))


def _walk(fight: ArizonaFight, fighter: ArizonaFighter, goal: Spot, yards: float) -> ArizonaFighter:
    if not yards:
        return fighter
    return fighter.moved_to(Spot(None, towards(fight.spot(fighter), goal, yards)))
