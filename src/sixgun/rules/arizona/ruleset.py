"""`arizona`, as the layers above see it."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from sixgun.core.dice import Dice
from sixgun.core.errors import SixgunError
from sixgun.core.fields import Field, ValueDict, Values
from sixgun.rules.arizona import declare, distance, glance, modifiers, recruits, sheet, wounds
from sixgun.rules.arizona.checks import agility_check
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon, Modifier
from sixgun.rules.arizona.gunfight import gunfight_round, nerve
from sixgun.rules.arizona.house import HOUSE_RULES, House, build_house
from sixgun.rules.arizona.openings import play_duel, play_standoff
from sixgun.rules.arizona.sense import sensible_choice
from sixgun.rules.arizona.trick_shot import shoot_at
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.events import Beat, Event
from sixgun.rules.common.fight import DUEL, ORDINARY, STANDOFF
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.glance import Sight
from sixgun.rules.common.morale import MoraleCall, call_morale
from sixgun.rules.common.ruleset import RuleSet
from sixgun.rules.common.saves import save
from sixgun.rules.common.sheet import FOR_ONE_SCENE


class Arizona(RuleSet[ArizonaFighter, House, ArizonaFight]):
    name = "arizona"
    title = "On The Arizona Hills"
    credit = (
        'the combat rules of "On The Arizona Hills (Gunslinger)" by Thomas Denmark (December '
        "2021), on OD&D, after Blume and Gygax's Boot Hill"
    )
    folder = Path(__file__).parent
    house_rules = HOUSE_RULES
    stages = MappingProxyType({ORDINARY: gunfight_round, STANDOFF: play_standoff, DUEL: play_duel})
    scene_fields = (Field("distance", sheet.YARDS, "Distance, yards"),)
    for_one_scene = (*FOR_ONE_SCENE, "drawn", "surprised", "cover", "stance", "modifiers")
    stat_keys = ("hp", "level", "dex", "ac", "move", "weapon")
    sample_line = '3 Bandits: AC 8, HD 1, hp 4, DEX 12, MV 12", carbine (d8)'
    saves = ("agility", "DEX")
    in_the_back = "make the other one surprised"
    rolls_to_hit = has_doctor = True
    hit_die = recruits.HIT_DIE
    read_first = ("surprised", "acts")
    fighter_type = ArizonaFighter
    fight_type = ArizonaFight

    house = staticmethod(build_house)
    enlist = staticmethod(sheet.enlist)
    values = staticmethod(sheet.values_of)
    amend = staticmethod(sheet.amend)
    gun = staticmethod(glance.gun)
    aim = staticmethod(glance.aim)
    way_to = staticmethod(glance.way_to)
    round_options = staticmethod(declare.options)
    round_choice = staticmethod(declare.usual_choice)
    rest = staticmethod(wounds.rest)

    def sheet(self, house: House) -> Sequence[Field]:
        return sheet.fields(house)

    def rulings(self, fighter: ArizonaFighter) -> Sequence[Field]:
        return sheet.rulings(fighter)

    def roll_up(self, name: str, house: House, dice: Dice) -> ValueDict:
        return recruits.roll_up(name, dice)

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
            parts += self.wounds(fighter)
            parts += [f"cover {fighter.cover}"] if fighter.cover else []
            parts += [modifier.name for modifier in fighter.modifiers if not modifier.secret]
        return ", ".join(parts)

    def looks(self, fighter: ArizonaFighter) -> str:
        if fighter.status == Status.DEAD:
            return ""
        hurt = "badly hurt" if 2 * fighter.hp <= fighter.max_hp else "bleeding"
        return ", ".join([hurt if fighter.hp < fighter.max_hp else "unhurt", *self.wounds(fighter)])

    def wounds(self, fighter: ArizonaFighter) -> list[str]:
        limbs = [f"{limb} crippled" for limb in fighter.crippled]
        return [*limbs, "tended"] if fighter.being_tended else limbs

    def weapon_labels(self, fighter: ArizonaFighter) -> list[str]:
        return [f"{each.name} ({each.damage}{_rounds(each)})" for each in fighter.weapons]

    def how_far(
        self,
        fight: ArizonaFight,
        fighter: ArizonaFighter,
        target: ArizonaFighter,
        weapon: int | None,
    ) -> str:
        yards = glance.yards_shown(fight, fight.shot_range(fighter, target), fighter)
        return distance.in_words(yards, None if weapon is None else fighter.weapons[weapon])

    def sight(self, fight: ArizonaFight, fighter: ArizonaFighter, other: ArizonaFighter) -> Sight:
        yards = glance.yards_shown(fight, fight.yards(fighter, other))
        return Sight(fight.sees(fighter, other), yards, fight.cover(fighter, other))

    def stance_trades(self, house: House) -> dict[str, str]:
        return {name: modifiers.trade(vars(stance)) for name, stance in house.stances.items()}

    def modifier_trades(self, house: House) -> dict[str, str]:
        return {name: modifiers.trade(row) for name, row in house.modifiers.items()}

    def ready_modifiers(self, house: House) -> Mapping[str, Values]:
        return house.modifiers

    def sensible_choice(self, fight: ArizonaFight, fighter: ArizonaFighter) -> Choice:
        return sensible_choice(fight, fighter, fight.round + 1)

    def standing_order(self, fight: ArizonaFight, fighter: ArizonaFighter) -> Choice | None:
        return declare.standing_order(fighter, fight.house)

    def call_save(self, fight: ArizonaFight, who: str, score: str, dice: Dice) -> Event:
        if score == "DEX":
            return save(fight[who], score, dice)
        return agility_check(fight[who], fight.house, dice)

    def call_morale(self, fight: ArizonaFight, call: MoraleCall, dice: Dice) -> Event:
        return call_morale(fight, call, dice, nerve, "morale")

    def shoot_at(
        self, fight: ArizonaFight, who: str, choice: Choice | None, ac: int, dice: Dice
    ) -> tuple[bool, Event]:
        shot = shoot_at(fight, who, choice.stance if choice else None, ac, dice)
        return shot.attack.hits, shot

    def hurt(self, fight: ArizonaFight, who: str, damage: int, dice: Dice) -> Iterator[Beat]:
        yield [wounds.land(fight, wounds.Hit(fight[who], damage))]

    def modify(
        self, fighter: ArizonaFighter, name: str, figures: Values, *, lasting: bool
    ) -> ArizonaFighter:
        if figures:
            return fighter.with_modifier(Modifier(name, **figures, lasting=lasting))
        if all(modifier.name != name for modifier in fighter.modifiers):
            raise SixgunError(f'{fighter.name} has no modifier called "{name}".')
        return fighter.without_condition(name)

    def holster(self, fighter: ArizonaFighter) -> ArizonaFighter:
        return sheet.holstered(super().holster(fighter))


def _rounds(weapon: ArizonaWeapon) -> str:
    return f", {weapon.loaded} of {weapon.holds}" if weapon.needs_loading else ""
