"""`arizona`, as the layers above see it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from sixgun.core.dice import Dice
from sixgun.core.errors import SixgunError
from sixgun.core.fields import Field, ValueDict, Values
from sixgun.rules.arizona import declare, distance, recruits, sheet, wounds
from sixgun.rules.arizona.checks import agility_check
from sixgun.rules.arizona.fighter import ArizonaFight, ArizonaFighter, ArizonaWeapon, Modifier
from sixgun.rules.arizona.gunfight import gunfight_round, nerve
from sixgun.rules.arizona.house import HOUSE_RULES, House, build_house
from sixgun.rules.common.choices import Choice, Option
from sixgun.rules.common.events import Beat, Event
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.morale import try_nerve
from sixgun.rules.common.ruleset import Rest, RuleSet


class Arizona(RuleSet[ArizonaFighter, House, ArizonaFight]):
    name = "arizona"
    title = "On The Arizona Hills"
    credit = (
        'the combat rules of "On The Arizona Hills (Gunslinger)" by Thomas Denmark (December '
        "2021), on OD&D, after Blume and Gygax's Boot Hill"
    )
    folder = Path(__file__).parent
    house_rules = HOUSE_RULES
    stages = MappingProxyType({ORDINARY: gunfight_round})
    scene_fields = (Field("distance", sheet.YARDS, "Distance, yards"),)
    for_one_scene = ("side", "target", "hidden", "drawn", "surprised", "cover", "stance")
    stat_keys = ("hp", "level", "dex", "ac", "move", "weapon")
    sample_line = '3 Bandits: AC 8, HD 1, hp 4, DEX 12, MV 12", carbine (d8)'
    saves = ("agility",)
    has_doctor = True
    fighter_type = ArizonaFighter
    fight_type = ArizonaFight

    def house(self, values: Values) -> House:
        return build_house(values)

    def sheet(self, house: House) -> Sequence[Field]:
        return sheet.fields(house)

    def rulings(self, fighter: ArizonaFighter, house: House) -> Sequence[Field]:
        return sheet.rulings(fighter)

    def enlist(self, values: Values, house: House) -> ArizonaFighter:
        return sheet.enlist(values, house)

    def roll_up(self, name: str, house: House, dice: Dice) -> ValueDict:
        return recruits.roll_up(name, dice)

    def values(self, fighter: ArizonaFighter) -> ValueDict:
        return sheet.values_of(fighter)

    def amend(self, fighter: ArizonaFighter, values: Values, house: House) -> ArizonaFighter:
        return sheet.amend(fighter, values, house)

    def condition(self, fighter: ArizonaFighter) -> ValueDict:
        move = fighter.move_now
        return {
            "crippled": list(fighter.crippled),
            "move": int(move) if move == int(move) else move,
            "in_hand": fighter.held and fighter.held.name,
        }

    def numbers(self, fighter: ArizonaFighter) -> str:
        parts = [f"hp {fighter.hp}/{fighter.max_hp}"]
        if fighter.status != Status.DEAD:
            parts += _limbs(fighter)
            parts += [f"cover {fighter.cover}"] if fighter.cover else []
            parts += [modifier.name for modifier in fighter.modifiers]
        return ", ".join(parts)

    def looks(self, fighter: ArizonaFighter) -> str:
        if fighter.status == Status.DEAD:
            return ""
        hurt = "badly hurt" if 2 * fighter.hp <= fighter.max_hp else "bleeding"
        return ", ".join([hurt if fighter.hp < fighter.max_hp else "unhurt", *_limbs(fighter)])

    def weapon_labels(self, fighter: ArizonaFighter) -> list[str]:
        return [f"{each.name} ({each.damage}{_rounds(each)})" for each in fighter.weapons]

    def how_far(
        self,
        fight: ArizonaFight,
        fighter: ArizonaFighter,
        target: ArizonaFighter,
        weapon: int | None,
    ) -> str:
        yards = distance.shot_range(fighter, target, fight.distance)
        return distance.in_words(yards, None if weapon is None else fighter.weapons[weapon])

    def stance_trades(self, house: House) -> dict[str, str]:
        return {
            name: _trade(stance.speed, stance.to_hit, stance.ac) or "no change"
            for name, stance in house.stances.items()
        }

    def ready_modifiers(self, house: House) -> Mapping[str, Mapping[str, int]]:
        return house.modifiers

    def options(self, fight: ArizonaFight, fighter: ArizonaFighter) -> list[Option]:
        return list(declare.options(fight, fighter)) if fighter.standing else []

    def usual_choice(
        self, fight: ArizonaFight, fighter: ArizonaFighter, target: str | None
    ) -> Choice:
        return declare.usual_choice(fight, fighter, target)

    def call_save(self, fight: ArizonaFight, who: str, score: str, dice: Dice) -> Event:
        return agility_check(fight[who], fight.house, dice)

    def call_morale(self, fight: ArizonaFight, side: str, dice: Dice) -> Event:
        return try_nerve(fight, side, "called for", dice, nerve)

    def hurt(self, fight: ArizonaFight, who: str, damage: int, dice: Dice) -> Iterator[Beat]:
        before = fight[who]
        after = fight.put(wounds.take_hit(before, None, damage, before.hp, fight.house))
        yield [wounds.Wounded(before, after, None, damage)]

    def modify(
        self, fighter: ArizonaFighter, name: str, figures: Mapping[str, int], *, lasting: bool
    ) -> ArizonaFighter:
        others = tuple(modifier for modifier in fighter.modifiers if modifier.name != name)
        if figures:
            return fighter.but(modifiers=(*others, Modifier(name, **figures, lasting=lasting)))
        if others == fighter.modifiers:
            raise SixgunError(f'{fighter.name} has no modifier called "{name}".')
        return fighter.but(modifiers=others)

    def holster(self, fighter: ArizonaFighter) -> ArizonaFighter:
        return sheet.holstered(super().holster(fighter))

    def rest(self, fighter: ArizonaFighter, rest: Rest, house: House) -> ArizonaFighter:
        return wounds.rest(fighter, rest, house)


def _limbs(fighter: ArizonaFighter) -> list[str]:
    return [f"{limb} crippled" for limb in fighter.crippled]


def _rounds(weapon: ArizonaWeapon) -> str:
    return f", {weapon.holds - weapon.spent} of {weapon.holds}" if weapon.needs_loading else ""


def _trade(speed: int, to_hit: int, ac: int) -> str:
    parts = [f"speed {speed:+}"] if speed else []
    parts += [f"to hit {to_hit:+}"] if to_hit else []
    parts += [f"AC {abs(ac)} {'better' if ac > 0 else 'worse'}"] if ac else []
    return ", ".join(parts)
