"""What a screen shows of an `arizona` fighter's gun, his aim and his way."""

from math import ceil

from sixgun.core.text import counted
from sixgun.rules.arizona.attack import aim_attack
from sixgun.rules.arizona.declare import declare
from sixgun.rules.arizona.distance import least_gap, range_band
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.house import ORDINARY_STANCE
from sixgun.rules.arizona.modifiers import other_gun, with_declared
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.glance import Aim, Gun


def gun(fighter: ArizonaFighter) -> Gun | None:
    usable = (fighter.weapons[slot] for slot in fighter.usable())
    weapon = fighter.held or next(usable, fighter.weapon)
    if weapon is None:
        return None
    drawn = weapon is fighter.held or weapon.always_in_hand
    if weapon.needs_loading:
        return Gun(weapon.name, drawn, weapon.loaded, weapon.holds, _second(fighter))
    return Gun(weapon.name, drawn)


def _second(fighter: ArizonaFighter) -> tuple[int, int] | None:
    """A pair's other gun is shown once it has been fired, or while he is ready to fire both."""
    slot = None if fighter.in_hand is None else other_gun(fighter, fighter.in_hand)
    if slot is None:
        return None
    other, both = fighter.weapons[slot], any(each.guns > 1 for each in fighter.modifiers)
    return (other.loaded, other.holds) if other.needs_loading and (other.spent or both) else None


def yards_shown(fight: ArizonaFight, yards: float, shooter: ArizonaFighter | None = None) -> float:
    """Two who closed in at once have each counted the whole gap, but stand at arm's reach."""
    ruled = shooter is not None and shooter.range is not None
    return yards if ruled or fight.places else max(yards, least_gap(fight))


def aim(fight: ArizonaFight, fighter: ArizonaFighter, choice: Choice) -> Aim:
    house = fight.house
    weapon = action_of(fight, choice).weapon(house, fighter, choice)
    if choice.target is None or not isinstance(weapon, ArizonaWeapon) or fight.stage != ORDINARY:
        return Aim(in_reach=True)
    shooter = with_declared(_without_secrets(fighter), choice.modifiers, house)
    target = _without_secrets(fight[choice.target])
    yards = fight.shot_range(shooter, target)
    if yards > weapon.reach:
        return Aim(in_reach=False)
    declared, guard = declare(shooter, choice, house), house.stances[ORDINARY_STANCE]
    attack = aim_attack(fight, shooter, weapon, declared, target, guard, secrets=False)
    return Aim(True, None if weapon.melee else range_band(weapon, yards), attack.chance)


def _without_secrets(fighter: ArizonaFighter) -> ArizonaFighter:
    if not fighter.modifiers:
        return fighter
    return fighter.but(modifiers=tuple(each for each in fighter.modifiers if not each.secret))


def way_to(fight: ArizonaFight, fighter: ArizonaFighter, place: str) -> str:
    goal = fight.places[place]
    yards, pace = fight.yards(fighter, fighter.moved_to(goal.spot)), fighter.stride
    parts = [counted(yards, "yard")]
    parts += [counted(ceil(yards / pace), "round")] if pace else []
    parts += [f"cover {goal.cover}"] if goal.cover else []
    return ", ".join(parts)
