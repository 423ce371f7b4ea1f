"""What a fighter can declare before the dice are rolled, and what he declares left to itself."""

from collections.abc import Iterator
from dataclasses import dataclass

from sixgun.rules.arizona.distance import shot_range
from sixgun.rules.arizona.fighter import ArizonaFight, ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.house import ORDINARY_STANCE, RUN, House, Stance
from sixgun.rules.common.choices import ATTACK, PASS, Choice, Option, others, peaceful_options

RELOAD, CLOSE_IN, BACK_AWAY = "reload", "close in", "back away"


@dataclass(frozen=True)
class Declared:
    """A choice, with the stance and the arms that it commits him to for the round."""

    choice: Choice
    stance: Stance
    weapon: ArizonaWeapon | None
    arms: tuple[str, ...]


def declare(fighter: ArizonaFighter, choice: Choice, house: House) -> Declared:
    weapon = None if choice.weapon is None else fighter.weapons[choice.weapon]
    stance = house.stances[choice.stance or ORDINARY_STANCE]
    return Declared(choice, stance, weapon, fighter.arms_for(weapon) if weapon else ())


def can_take(fighter: ArizonaFighter, stance: Stance) -> bool:
    """With two crippled legs there is no running or evading."""
    return not (stance.agile and fighter.legs_crippled == 2)


def left_to_itself(
    fighter: ArizonaFighter, target: str | None, yards: float, house: House
) -> Choice:
    """Attack if a loaded weapon reaches; or else reload one that does; or else close in."""

    def stance(name: str) -> str:
        able = name in house.stances and can_take(fighter, house.stances[name])
        return name if able else ORDINARY_STANCE

    usable = fighter.usable()
    if not usable or target is None:
        return Choice(PASS, stance=ORDINARY_STANCE)
    reaching = [place for place in usable if yards <= fighter.weapons[place].reach]
    if loaded := [place for place in reaching if not fighter.weapons[place].empty]:
        return Choice(ATTACK, loaded[0], target, stance(fighter.stance))
    if reaching:
        return Choice(RELOAD, reaching[0], stance=ORDINARY_STANCE)
    return Choice(CLOSE_IN, usable[0], target, stance(RUN))


def usual_choice(fight: ArizonaFight, fighter: ArizonaFighter, target: str | None) -> Choice:
    yards = shot_range(fighter, fight[target], fight.distance) if target else 0
    return left_to_itself(fighter, target, yards, fight.house)


def options(fight: ArizonaFight, fighter: ArizonaFighter) -> Iterator[Option]:
    stances = tuple(name for name, each in fight.house.stances.items() if can_take(fighter, each))
    targets = others(fight, fighter)
    usable = {place: fighter.weapons[place] for place in fighter.usable()}
    yards = {name: shot_range(fighter, fight[name], fight.distance) for name in targets}
    for place, weapon in usable.items():
        in_reach = tuple(name for name in targets if yards[name] <= weapon.reach)
        if in_reach and not weapon.empty:
            yield Option(ATTACK, place, in_reach, stances)
    for place, weapon in usable.items():
        if weapon.spent:
            yield Option(RELOAD, place, stances=stances)
    if fighter.move_now:
        carried: list[int | None] = [*usable] if usable else [None]
        yield from (Option(CLOSE_IN, place, targets, stances) for place in carried if targets)
        yield Option(BACK_AWAY, stances=stances)
    yield from peaceful_options(fight, fighter, stances)
