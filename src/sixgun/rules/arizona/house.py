"""The switches and charts of `arizona`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sixgun.core.charts import Band, Bands, Figures, HouseRule, Rows
from sixgun.core.errors import SixgunError
from sixgun.core.fields import DiceText, Field, Flag, Number, Several, Values, Word
from sixgun.core.notation import MOST_SIDES
from sixgun.rules.arizona.limbs import Location
from sixgun.rules.common.duel import DUEL_DICE
from sixgun.rules.common.sheet import MOST_YARDS, USUAL_WEAPON
from sixgun.rules.common.standoff import REVEAL_UNFIRED

ORDINARY_STANCE, RUN = "ordinary", "run"
RANGE_BANDS = ("short", "medium", "long", "extreme")
RECONSTRUCTED = "Our reconstruction, not the author's chart: type in the book's if you own it."

BONUS = Number(-99, 99)
SPEED = Field("speed", BONUS, "Speed")
TO_HIT = Field("to_hit", BONUS, "To hit")
BETTER_AC = Field("ac", BONUS, "AC better by")
WEAPON_FIELDS = (
    SPEED,
    Field("damage", DiceText(), "Damage"),
    TO_HIT,
    Field("hands", Number(0, 2), "Hands"),
    Field("ranges", Several(Number(0, MOST_YARDS), 4, least=4, rising=True), "Ranges"),
    Field("holds", Number(0, 999), "Holds"),
    Field("reloads", Number(0, 999), "Reloads"),
    Field("melee", Flag(), "Melee"),
    Field("bare", Flag(), "Bare"),
    Field("blast", Flag(), "Blast"),
    Field("subdues", Flag(), "Subdues"),
)
MOVE = Field("move", Number(0, 999, whole=False), "Move, inches")
MODIFIER_FIELDS = (
    SPEED,
    TO_HIT,
    BETTER_AC,
    MOVE,
    Field("guns", Number(1, 2), "Guns"),
    Field("called", Flag(), "Names the location"),
)


def moot_keys(weapon: Values) -> Sequence[str]:
    if weapon["melee"]:
        return ("ranges", "holds", "reloads")
    return () if weapon["holds"] else ("reloads",)


HOUSE_RULES = (
    HouseRule(
        "low_totals",
        Word("last", "hold"),
        "ours",
        'A First Shot total of 0 or less acts "last", or only gets the weapon in hand ("hold").',
    ),
    HouseRule("retarget", Flag(), "ours", "One whose target has fallen picks another in reach."),
    HouseRule("ammunition", Flag(), "base", "Each shot spends a round, and guns run empty."),
    HouseRule("wounds", Flag(), "post", "Roll where each hit lands; limbs can be crippled."),
    HouseRule("zero_hp", Word("dead", "down"), "base", 'At 0 hp one is "dead", or only "down".'),
    HouseRule("doctor_for_arms", Flag(), "ours", "A crippled arm needs a Doctor, as a leg does."),
    HouseRule(
        "morale",
        Flag(),
        "ours",
        "A side with no player rolls 2d6 at its first loss and at half losses.",
    ),
    HouseRule("days_per_hp", Number(1, 365), "base", "The full days of rest that heal 1 hp."),
    HouseRule("first_shot_die", Number(1, MOST_SIDES), "post", "The die rolled for First Shot."),
    HouseRule("location_die", Number(1, MOST_SIDES), "ours", "The die rolled for hit location."),
    HouseRule(
        "standoff_edge",
        BONUS,
        "ours",
        "What the side with a standoff's best DRAW adds to First Shot in round 1.",
    ),
    REVEAL_UNFIRED,
    DUEL_DICE,
    HouseRule(
        "stances",
        Rows(
            "Stance",
            SPEED,
            TO_HIT,
            BETTER_AC,
            Field("agile", Flag(), "Needs legs"),
            model=ORDINARY_STANCE,
        ),
        "ours",
        f"First Shot chart: the post's stances, with our numbers. {RECONSTRUCTED}",
    ),
    HouseRule(
        "situations",
        Figures(
            Field("surprised", BONUS, "Surprised, in the first round"),
            Field("holstered", BONUS, "One-handed weapon not in hand"),
            Field("slung", BONUS, "Two-handed weapon not in hand"),
        ),
        "ours",
        f"First Shot chart: penalties to speed, of which only the worst counts. {RECONSTRUCTED}",
    ),
    HouseRule(
        "modifiers",
        Rows("Modifier", *MODIFIER_FIELDS),
        "ours",
        'Ready-made modifiers for the post\'s "other factors", which the referee hands out or a '
        "fighter declares. One with a move replaces his own. With 2 guns he fires a second too.",
    ),
    HouseRule(
        "to_hit",
        Figures(
            *(Field(band, BONUS, f"{band.capitalize()} range") for band in RANGE_BANDS),
            Field("off_hand", BONUS, "Off hand"),
        ),
        "ours",
        "What range and the off hand add to an attack.",
    ),
    HouseRule(
        "dex_modifier",
        Bands("DEX", Field("modifier", BONUS, "Modifier")),
        "base",
        "What DEX adds to First Shot and to a shot. The first and last rows reach further.",
    ),
    HouseRule(
        "level_bonus",
        Bands("Level", Field("bonus", BONUS, "Bonus")),
        "base",
        "An attack hits at or over 19 - AC - this bonus. The last row reaches further.",
    ),
    HouseRule(
        "locations",
        Bands("Roll", Field("location", Location(), "Location")),
        "ours",
        "Hit locations, after Boot Hill 3e. The limbs are left arm, right arm, left leg and "
        f"right leg. {RECONSTRUCTED}",
        ("location",),
    ),
    HouseRule(
        "weapons",
        Rows("Weapon", *WEAPON_FIELDS, model=USUAL_WEAPON, moot=moot_keys),
        "ours",
        "Ranged Weapon Table, after Boot Hill 2e. Ranges are short, medium, long and extreme, in "
        "yards. One that holds 0 needs no loading. A melee weapon reaches 2 yards; a bare one "
        "is never drawn or dropped. A blast hits everyone at the target's place. One that subdues "
        f"neither cripples nor kills. {RECONSTRUCTED}",
    ),
)


@dataclass(frozen=True)
class Stance:
    name: str
    speed: int
    to_hit: int
    ac: int
    agile: bool


@dataclass(frozen=True)
class House:
    low_totals: str
    retarget: bool
    ammunition: bool
    wounds: bool
    zero_hp: str
    doctor_for_arms: bool
    morale: bool
    days_per_hp: int
    first_shot_die: int
    location_die: int
    standoff_edge: int
    reveal_unfired: bool
    duel_dice: tuple[int, ...]
    stances: Mapping[str, Stance]
    situations: Mapping[str, int]
    modifiers: Mapping[str, Values]
    to_hit: Mapping[str, int]
    dex_modifier: Sequence[Band[int]]
    level_bonus: Sequence[Band[int]]
    locations: Sequence[Band[str]]
    weapons: Mapping[str, Values]


def build_house(values: Values) -> House:
    stances = {name: Stance(name, **row) for name, row in values["stances"].items()}
    house = House(**{**values, "stances": stances})
    first, last, die = house.locations[0].low, house.locations[-1].high, house.location_die
    if (first, last) != (1, die):
        fault = "there is a gap" if first > 1 or last < die else "there is a row too many"
        raise SixgunError(
            f"locations: {fault}: the rows cover {first} to {last}, but a d{die} shows 1 to {die}. "
            "Mend the rows, or set location_die."
        ).plainly(
            f"Locations: {fault}: the rows cover {first} to {last}, but a d{die} shows 1 to {die}. "
            "Mend the rows, or change the die rolled for hit location."
        )
    return house
