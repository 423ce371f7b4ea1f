"""The sheet of an `arizona` fighter, and what the referee can set on it."""

from collections.abc import Sequence

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Field, Flag, Maybe, Number, Several, ValueDict, Values, Word
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.house import MOVE, WEAPON_FIELDS, House
from sixgun.rules.arizona.limbs import LIMBS
from sixgun.rules.arizona.modifiers import with_conditions, with_listed
from sixgun.rules.arizona.wounds import cripple, with_hp
from sixgun.rules.common import sheet
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.sheet import MOST_YARDS
from sixgun.rules.common.weapons import WeaponKind, weapon_fields

YARDS = Number(0, MOST_YARDS, whole=False)
CRIPPLED = Field("crippled", Several(Word(*LIMBS), len(LIMBS)), "Crippled")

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
        sheet.COVER,
        Field("drawn", Flag(), "Weapon drawn"),
        Field("surprised", Flag(), "Surprised"),
        MOVE,
        Field("hand", Word("right", "left"), "Gun hand"),
        Field("morale", Number(0, 12), "Morale"),
        CRIPPLED,
        Field("modifiers", Several(Word(*house.modifiers), 20), "Modifiers", ("modifier",)),
        *sheet.PART,
    )


def rulings(fighter: ArizonaFighter) -> Sequence[Field]:
    return (
        sheet.STATUS,
        sheet.hit_points(least=0)[0],
        CRIPPLED,
        Field("in_hand", Maybe(Word(*(weapon.name for weapon in fighter.weapons))), "In hand"),
        Field("loaded", Number(0, 999), "Rounds in the gun"),
        Field("range", Maybe(YARDS), "This round's range, yards"),
        Field("closed", Number(-MOST_YARDS, MOST_YARDS, whole=False), "Yards closed"),
        sheet.ACTS,
    )


def enlist(values: Values, house: House) -> ArizonaFighter:
    given = sheet.within_maximum(sheet.with_scores(values, {"hp": 4, "dex": 10}), "hp")
    given.setdefault(
        "weapon", ArizonaWeapon(sheet.USUAL_WEAPON, **house.weapons[sheet.USUAL_WEAPON])
    )
    given["crippled"] = tuple(sorted(set(given.get("crippled", ()))))
    drawn = given.pop("drawn", False)
    listed, conditions = given.pop("modifiers", ()), given.pop("conditions", ())
    fighter = with_listed(_drawn(ArizonaFighter(**given), drawn), listed, house)
    return with_conditions(fighter, conditions, house) if conditions else fighter


def values_of(fighter: ArizonaFighter) -> ValueDict:
    gun = fighter.held or fighter.weapon
    return vars(fighter) | {
        "drawn": _has_drawn(fighter),
        "in_hand": fighter.held and fighter.held.name,
        "loaded": gun.loaded if gun and gun.needs_loading else 0,
        "modifiers": tuple(each.name for each in fighter.modifiers if each.on_sheet),
    }


def amend(fighter: ArizonaFighter, values: Values, house: House) -> ArizonaFighter:
    before, values = fighter, sheet.with_consequences(values, vars(fighter))
    worked_out = ("drawn", "in_hand", "loaded", "crippled", "status", "modifiers", "conditions")
    fighter = fighter.but(**{key: values[key] for key in values if key not in worked_out})
    sheet.within_maximum(vars(fighter), "hp")
    if "weapon" in values or "backup" in values:
        fighter = _rearmed(fighter, before)
    if "modifiers" in values:
        fighter = with_listed(fighter, values["modifiers"], house)
    if "conditions" in values:
        fighter = with_conditions(fighter, values["conditions"], house)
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


def _rearmed(fighter: ArizonaFighter, before: ArizonaFighter) -> ArizonaFighter:
    """A weapon that he still has keeps its load, and stays in his hand if it was there."""
    unmatched, held = dict(enumerate(before.weapons)), None
    for slot, weapon in enumerate(fighter.weapons):
        old = next((n for n, each in unmatched.items() if each.name == weapon.name), None)
        if old is not None:
            spent = unmatched.pop(old).spent
            fighter = fighter.with_spent(
                slot, min(spent, weapon.holds) if weapon.needs_loading else 0
            )
            held = slot if old == before.in_hand else held
    if held in fighter.usable():
        return fighter.but(in_hand=held)
    return _drawn(fighter, _has_drawn(before))


def _has_drawn(fighter: ArizonaFighter) -> bool:
    """Nobody draws his fists or his teeth."""
    return fighter.in_hand == 0 and not fighter.weapons[0].always_in_hand


def _drawn(fighter: ArizonaFighter, drawn: bool) -> ArizonaFighter:
    """A crippled arm holds nothing."""
    ready = 0 in fighter.usable() and (drawn or fighter.weapons[0].always_in_hand)
    return fighter.but(in_hand=0 if ready else None)


def _holding(fighter: ArizonaFighter, name: str | None) -> ArizonaFighter:
    slots = [slot for slot in fighter.usable() if fighter.weapons[slot].name == name]
    if name and not slots:
        with blame("in_hand", "In hand"):
            raise SixgunError(f"{fighter.name} has not the arms to hold the {name}.")
    return fighter.but(in_hand=slots[0] if slots else None)


def _loaded(fighter: ArizonaFighter, rounds: int) -> ArizonaFighter:
    gun = fighter.held or fighter.weapon
    most = gun.holds if gun and gun.needs_loading else 0
    if rounds > most:
        with blame("loaded", "Rounds in the gun"):
            raise SixgunError(
                f"the {gun.name} holds {most}, not {rounds}." if gun else "there is no gun to load."
            )
    return fighter.with_spent(fighter.in_hand or 0, most - rounds) if gun else fighter


def holstered(fighter: ArizonaFighter) -> ArizonaFighter:
    for slot in range(len(fighter.weapons)):
        fighter = fighter.with_spent(slot, 0)
    lasting = {each.name for each in fighter.conditions}
    modifiers = tuple(each for each in fighter.modifiers if each.name in lasting)
    return _drawn(fighter.but(closed=0, modifiers=modifiers), drawn=False)
