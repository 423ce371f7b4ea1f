"""`odd`, as the layers above see it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from types import MappingProxyType

from sixgun.core.dice import Dice
from sixgun.core.fields import Field, Flag, Maybe, Number, ValueDict, Values, Word
from sixgun.rules.common import sheet
from sixgun.rules.common.actions import offers
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.events import Beat, Event
from sixgun.rules.common.fight import DUEL, ORDINARY, STANDOFF
from sixgun.rules.common.fighter import Status, Weapon
from sixgun.rules.common.glance import Aim
from sixgun.rules.common.morale import MoraleCall, call_morale
from sixgun.rules.common.ruleset import RuleSet
from sixgun.rules.common.saves import save
from sixgun.rules.common.sense import Sense
from sixgun.rules.common.weapons import WeaponKind, weapon_fields
from sixgun.rules.odd import actions, harm, starters
from sixgun.rules.odd.fight import asked_in_mid_round, fight_round, nerve
from sixgun.rules.odd.fighter import ENHANCED, IMPAIRED, NORMAL, OddFight, OddFighter
from sixgun.rules.odd.house import HOUSE_RULES, WEAPON_FIELDS, House, build_house
from sixgun.rules.odd.openings import play_duel, play_standoff
from sixgun.rules.odd.sense import WITS, as_choice

SCORE, MINDLESS_TOO = Number(1, 20), Number(0, 20)
MANNER = Word(NORMAL, IMPAIRED, ENHANCED)
DEFAULTS = {"str": 10, "dex": 10, "wil": 10, "hp": 3}


class Odd(RuleSet[OddFighter, House, OddFight]):
    name = "odd"
    title = "Into the Odd"
    credit = (
        '"Mexican Standoffs and Quick-Draw Duels in Into the Odd" (blog post, 12 February 2018), '
        "on Chris McDowall's Into the Odd"
    )
    folder = Path(__file__).parent
    house_rules = HOUSE_RULES
    stages = MappingProxyType({ORDINARY: fight_round, STANDOFF: play_standoff, DUEL: play_duel})
    for_one_scene = (*sheet.FOR_ONE_SCENE, "attack", "surprised")
    stat_keys = ("hp", "str", "dex", "wil", "armour", "weapon")
    sample_line = "3 Bandits: 4hp, STR 11, DEX 12, WIL 9, carbine (d8)"
    saves = ("STR", "DEX", "WIL")
    in_the_back = 'give attack = "enhanced"'
    sides_take_turns = True
    fighter_type = OddFighter
    fight_type = OddFight

    house = staticmethod(build_house)
    roll_up = staticmethod(starters.roll_up)
    round_options = staticmethod(offers)
    round_choice = staticmethod(actions.usual_attack)
    rest = staticmethod(harm.rest)

    def sheet(self, house: House) -> Sequence[Field]:
        return (
            sheet.NAME,
            sheet.SIDE,
            *sheet.hit_points(least=0),
            Field("str", SCORE, "STR", ("strength",)),
            Field("dex", SCORE, "DEX", ("dexterity",)),
            Field("wil", MINDLESS_TOO, "WIL", ("will", "willpower")),
            Field("armour", Number(0, 99), "Armour", ("armor",)),
            *weapon_fields(WeaponKind(WEAPON_FIELDS, house.weapons, Weapon)),
            Field("attack", MANNER, "Attacks"),
            Field("surprised", Flag(), "Surprised"),
            Field("max_str", SCORE, "Full STR"),
            Field("max_dex", SCORE, "Full DEX"),
            Field("max_wil", MINDLESS_TOO, "Full WIL"),
            *sheet.PART,
        )

    def rulings(self, fighter: OddFighter) -> Sequence[Field]:
        return (
            sheet.STATUS,
            Field("str", MINDLESS_TOO, "STR", ("strength",)),
            Field("this_attack", Maybe(MANNER), "This round's attack"),
            sheet.ACTS,
        )

    def enlist(self, values: Values, house: House) -> OddFighter:
        weapon = Weapon(sheet.USUAL_WEAPON, **house.weapons[sheet.USUAL_WEAPON])
        return self._from_values({"weapon": weapon, **sheet.with_scores(values, DEFAULTS)})

    def values(self, fighter: OddFighter) -> ValueDict:
        values = dict(vars(fighter))
        values["str"] = values.pop("strength")
        return values

    def amend(self, fighter: OddFighter, values: Values, house: House) -> OddFighter:
        changed = self.values(fighter) | sheet.with_consequences(values, vars(fighter))
        changed["status"] = Status(changed["status"])
        if changed["str"] == 0:
            if "str" in values or changed["status"] == Status.DEAD:
                changed["status"] = Status.DEAD
            else:
                changed["str"] = 1  # brought back by the referee, and nobody lives at STR 0
        return self._from_values(changed)

    def _from_values(self, values: Values) -> OddFighter:
        filled = sheet.within_maximum(values, *DEFAULTS)
        return OddFighter(strength=filled.pop("str"), **filled)

    def condition(self, fighter: OddFighter) -> ValueDict:
        return {"str": fighter.strength}

    def numbers(self, fighter: OddFighter) -> str:
        armour = f", Armour {fighter.protection}" if fighter.protection else ""
        tended = ", tended" if fighter.being_tended else ""
        return (
            f"HP {fighter.hp}/{fighter.max_hp}, STR {fighter.strength}/{fighter.max_str}, "
            f"DEX {fighter.dex}{armour}{tended}"
        )

    def looks(self, fighter: OddFighter) -> str:
        if fighter.status == Status.DEAD:
            return ""
        if fighter.strength < fighter.max_str:
            hurt = "badly hurt" if 2 * fighter.strength <= fighter.max_str else "bleeding"
            return f"{hurt}, tended" if fighter.being_tended else hurt
        return "rattled" if fighter.hp < fighter.max_hp else "unhurt"

    def wounds(self, fighter: OddFighter) -> list[str]:
        scores = {
            "STR": (fighter.strength, fighter.max_str),
            "DEX": (fighter.dex, fighter.max_dex),
            "WIL": (fighter.wil, fighter.max_wil),
        }
        lost = [f"{name} {now}/{full}" for name, (now, full) in scores.items() if now < full]
        return [*lost, "tended"] if fighter.being_tended else lost

    def weapon_labels(self, fighter: OddFighter) -> list[str]:
        return [f"{w.name} ({w.damage}{' blast' if w.blast else ''})" for w in fighter.weapons]

    def aim(self, fight: OddFight, fighter: OddFighter, choice: Choice) -> Aim:
        return Aim(actions.would_see(fight, fighter, choice))

    def way_to(self, fight: OddFight, fighter: OddFighter, place: str) -> str:
        return "cover" if fight.places[place].cover else "no cover"

    def asked_later(self, fight: OddFight) -> list[str]:
        return [who for side in asked_in_mid_round(fight).values() for who in side]

    def sensible_choice(self, fight: OddFight, fighter: OddFighter) -> Choice:
        return as_choice(fight, Sense(fight, fighter, WITS, fight.round + 1).intent())

    def call_save(self, fight: OddFight, who: str, score: str, dice: Dice) -> Event:
        return save(fight[who], score, dice)

    def call_morale(self, fight: OddFight, call: MoraleCall, dice: Dice) -> Event:
        return call_morale(fight, call, dice, nerve, "wil")

    def hurt(self, fight: OddFight, who: str, damage: int, dice: Dice) -> Iterator[Beat]:
        return harm.land(fight, [], [harm.Hit(who, damage, "")], dice)
