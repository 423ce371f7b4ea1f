"""The sheet of an `arizona` fighter, and what the referee can set on it."""

from collections.abc import Sequence

from sixgun.core.errors import SixgunError
from sixgun.core.fields import Field, Flag, Maybe, Number, Several, ValueDict, Values, Word
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.house import MOST_YARDS, WEAPON_FIELDS, House
from sixgun.rules.arizona.limbs import LIMBS
from sixgun.rules.arizona.wounds import cripple, with_hp
from sixgun.rules.common import sheet
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.weapons import WeaponKind, weapon_fields

YARDS = Number(0, MOST_YARDS, whole=False)

# The post's own names for the stances.
STANCE_NAMES = {
    "careful aim": "careful",
    "aiming": "aim",
    "ordinary shot": "ordinary",
    "normal": "ordinary",
    "rushing": "rush",
    "hip shooting": "hip",
    "hipshooting": "hip",
    "hip shot": "hip",
    "running": "run",
    "evading": "evade",
}


def fields(house: House) -> Sequence[Field]:
    return (
        sheet.NAME,
        sheet.SIDE,
        *sheet.hit_points(least=1),
        Field("level", Number(0, 99), "Level"),
        Field("dex", Number(1, 25), "DEX", ("dexterity",)),
        Field("ac", Number(-20, 20), "AC", ("armor class", "armour class")),
        *weapon_fields(WeaponKind(WEAPON_FIELDS, house.weapons, ArizonaWeapon)),
        Field("stance", Word(*house.stances, aliases=STANCE_NAMES), "Usual stance"),
        Field("cover", Number(0, 4), "Cover"),
        Field("drawn", Flag(), "Weapon drawn"),
        Field("surprised", Flag(), "Surprised"),
        Field("move", Number(0, 999, whole=False), "Move, inches"),
        Field("hand", Word("right", "left"), "Gun hand"),
        Field("morale", Number(0, 12), "Morale"),
        *sheet.PART,
    )


def rulings(fighter: ArizonaFighter) -> Sequence[Field]:
    return (
        sheet.STATUS,
        sheet.hit_points(least=0)[0],
        Field("crippled", Several(Word(*LIMBS), len(LIMBS)), "Crippled"),
        Field("in_hand", Maybe(Word(*(weapon.name for weapon in fighter.weapons))), "In hand"),
        Field("loaded", Number(0, 999), "Rounds in the gun"),
        Field("range", Maybe(YARDS), "This round's range, yards"),
        Field("closed", Number(-MOST_YARDS, MOST_YARDS, whole=False), "Yards closed"),
    )


def enlist(values: Values, house: House) -> ArizonaFighter:
    given = sheet.within_maximum(sheet.with_scores(values, {"hp": 4, "dex": 10}), "hp")
    given.setdefault(
        "weapon", ArizonaWeapon(sheet.USUAL_WEAPON, **house.weapons[sheet.USUAL_WEAPON])
    )
    drawn = given.pop("drawn", False)
    return _drawn(ArizonaFighter(**given), drawn)


def values_of(fighter: ArizonaFighter) -> ValueDict:
    gun = fighter.held or fighter.weapon
    return vars(fighter) | {
        "drawn": fighter.in_hand == 0,
        "in_hand": fighter.held and fighter.held.name,
        "loaded": gun.holds - gun.spent if gun.needs_loading else 0,
    }


def amend(fighter: ArizonaFighter, values: Values, house: House) -> ArizonaFighter:
    worked_out = ("drawn", "in_hand", "loaded", "crippled", "status")
    fighter = fighter.but(**{key: values[key] for key in values if key not in worked_out})
    sheet.within_maximum(vars(fighter), "hp")
    if "weapon" in values or "backup" in values:
        fighter = _drawn(fighter, fighter.in_hand == 0)
    if "crippled" in values:
        fighter = fighter.but(crippled=tuple(set(fighter.crippled) & set(values["crippled"])))
        for limb in values["crippled"]:
            fighter = cripple(fighter, limb)
    if "drawn" in values:
        fighter = _drawn(fighter, values["drawn"])
    if "in_hand" in values:
        fighter = _holding(fighter, values["in_hand"])
    if "loaded" in values:
        fighter = _loaded(fighter, values["loaded"])
    if "status" in values:
        status = Status(values["status"])
        up = status in (Status.STANDING, Status.YIELDED)
        return fighter.but(status=status, hp=max(1, fighter.hp) if up else fighter.hp)
    return with_hp(fighter, fighter.hp, house) if "hp" in values else fighter


def _drawn(fighter: ArizonaFighter, drawn: bool) -> ArizonaFighter:
    """A crippled arm holds nothing."""
    ready = (drawn or fighter.weapon.always_in_hand) and 0 in fighter.usable()
    return fighter.but(in_hand=0 if ready else None)


def _holding(fighter: ArizonaFighter, name: str | None) -> ArizonaFighter:
    places = [place for place in fighter.usable() if fighter.weapons[place].name == name]
    if name and not places:
        raise SixgunError(f"in_hand: {fighter.name} has not the arms to hold the {name}.")
    return fighter.but(in_hand=places[0] if places else None)


def _loaded(fighter: ArizonaFighter, rounds: int) -> ArizonaFighter:
    gun = fighter.held or fighter.weapon
    most = gun.holds if gun.needs_loading else 0
    if rounds > most:
        raise SixgunError(f"loaded: the {gun.name} holds {most}, not {rounds}.")
    return fighter.with_spent(fighter.in_hand or 0, most - rounds)


def holstered(fighter: ArizonaFighter) -> ArizonaFighter:
    for place in range(len(fighter.weapons)):
        fighter = fighter.with_spent(place, 0)
    return _drawn(fighter.but(closed=0, modifiers=()), drawn=False)
