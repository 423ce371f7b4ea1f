"""What a fighter can declare before the dice are rolled, and what he declares left to itself."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from sixgun.rules.arizona import modifiers
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon, Modifier
from sixgun.rules.arizona.house import ORDINARY_STANCE, RUN, House, Stance
from sixgun.rules.common import orders
from sixgun.rules.common.actions import AnyAction, action_in, action_of, offers
from sixgun.rules.common.choices import ATTACK, PASS, Choice, Option

RELOAD, CLOSE_IN = "reload", "close in"
GUN_ARM = "gun arm"  # the target's: where a called shot goes if nobody names a location

_same_choice = lru_cache(1024)(Choice)  # finding one again is quicker than making it


@dataclass
class Declared:
    """A choice, with the stance and the arms that it commits him to for the round."""

    choice: Choice
    action: AnyAction
    stance: Stance
    weapon: ArizonaWeapon | None
    arms: tuple[str, ...]
    second: int | None = None  # the slot of a second gun
    called: str | None = None  # the location of a called shot
    sensible: bool = False  # his own sense chose it, and he thinks again when things change

    def in_effect(self, fighter: ArizonaFighter) -> list[Modifier]:
        """Two guns and a called shot cost nothing in a round when he cannot try them."""
        return [
            each
            for each in fighter.modifiers
            if (each.guns == 1 or self.second is not None) and (self.called or not each.called)
        ]


def declare(fighter: ArizonaFighter, choice: Choice, house: House) -> Declared:
    """The fighter already has any modifiers that go with the choice."""
    stance = house.stances[choice.stance or ORDINARY_STANCE]
    action = action_in(ArizonaFight.game, choice.action)
    weapon = action.weapon(house, fighter, choice)
    if not isinstance(weapon, ArizonaWeapon):
        return Declared(choice, action, stance, None, ())
    second = called = None
    if fighter.modifiers and action.may_strike(weapon):
        if choice.weapon is not None and any(each.guns > 1 for each in fighter.modifiers):
            second = modifiers.second_gun(fighter, choice.weapon)
        if any(each.called for each in fighter.modifiers) and modifiers.can_call(weapon, house):
            called = choice.location or GUN_ARM
    return Declared(choice, action, stance, weapon, fighter.arms_for(weapon), second, called)


def can_take(fighter: ArizonaFighter, stance: Stance) -> bool:
    """With two crippled legs there is no running or evading."""
    return not (stance.agile and fighter.legs_crippled == 2)


def if_able(fighter: ArizonaFighter, stance: str, house: House) -> str:
    if stance == ORDINARY_STANCE:
        return stance
    able = stance in house.stances and can_take(fighter, house.stances[stance])
    return stance if able else ORDINARY_STANCE


def left_to_itself(
    fighter: ArizonaFighter, target: str | None, yards: float, house: House
) -> Choice:
    """Attack if a loaded weapon reaches; or else reload one that does; or else close in."""
    usable, weapons = fighter.usable(), fighter.weapons
    if not usable or target is None:
        return _same_choice(PASS, stance=ORDINARY_STANCE)
    empty = []
    for slot in usable:
        if yards <= weapons[slot].reach:
            if not weapons[slot].empty:
                return _same_choice(ATTACK, slot, target, if_able(fighter, fighter.stance, house))
            empty.append(slot)
    if empty:
        return _same_choice(RELOAD, empty[0], None, ORDINARY_STANCE)
    return _same_choice(CLOSE_IN, usable[0], target, if_able(fighter, RUN, house))


def usual_choice(fight: ArizonaFight, fighter: ArizonaFighter, target: str | None) -> Choice:
    yards = fight.shot_range(fighter, fight[target]) if target else 0
    return left_to_itself(fighter, target, yards, fight.house)


def standing_order(fighter: ArizonaFighter, house: House) -> Choice | None:
    """He flees, or keeps going, at a run and with no weapon."""
    order = orders.standing_order(fighter)
    if order is None or order in (fighter.plan, fighter.watching):
        return order
    return replace(order, stance=if_able(fighter, RUN, house))


def options(fight: ArizonaFight, fighter: ArizonaFighter) -> Iterator[Option]:
    house = fight.house
    stances = tuple(name for name, each in house.stances.items() if can_take(fighter, each))
    for option in offers(fight, fighter):
        if (action := action_of(fight, option)).has_stance and not fight.calm:
            option = _with_modifiers(replace(option, stances=stances), action, fighter, house)
        yield option


def _with_modifiers(
    option: Option, action: AnyAction, fighter: ArizonaFighter, house: House
) -> Option:
    """With the modifiers that he could declare, and the locations that he could call."""
    weapon = None if option.weapon is None else fighter.weapons[option.weapon]
    attacks = weapon is not None and action.may_strike(weapon)
    extras = modifiers.offered(fighter, house, option.weapon, attacks=attacks)
    if not (weapon and attacks and modifiers.can_call(weapon, house)):
        return replace(option, modifiers=extras)
    locations = tuple(dict.fromkeys(band.value for band in house.locations))
    check = partial(_calls_rightly, fighter, house)
    return replace(option, modifiers=extras, locations=locations, check=check)


def _calls_rightly(fighter: ArizonaFighter, house: House, choice: Choice) -> bool:
    """Only a called shot names a location."""
    declared = modifiers.with_declared(fighter, choice.modifiers, house)
    return choice.location is None or any(each.called for each in declared.modifiers)
