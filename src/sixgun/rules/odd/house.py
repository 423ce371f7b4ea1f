"""The switches and charts of `odd`."""

from collections.abc import Mapping
from dataclasses import dataclass

from sixgun.core.charts import Figures, HouseRule, Rows
from sixgun.core.errors import blame, unknown
from sixgun.core.fields import DiceText, Field, Flag, Number, Several, Text, Values, Word
from sixgun.core.notation import Damage
from sixgun.core.text import fold
from sixgun.rules.common.duel import DUEL_DICE
from sixgun.rules.common.sheet import USUAL_WEAPON
from sixgun.rules.common.standoff import REVEAL_UNFIRED

LOWEST_ROW = 9  # of the starter table

WEAPON_FIELDS = (Field("damage", DiceText(), "Damage"), Field("blast", Flag(), "Blast"))

HOUSE_RULES = (
    REVEAL_UNFIRED,
    DUEL_DICE,
    HouseRule(
        "duel_damage",
        Word("hp", "str"),
        "post",
        'A duel\'s damage comes off HP first ("hp"), or goes straight to STR ("str").',
    ),
    HouseRule("duel_armour", Flag(), "ours", "Armour counts in a duel.", ("duel_armor",)),
    HouseRule(
        "gang_up",
        Word("each", "highest"),
        "base",
        'When several of a side attack one target, "each" attack counts, or only the "highest".',
    ),
    HouseRule(
        "morale",
        Flag(),
        "base",
        "A side with no player saves against WIL at half losses, and a lone fighter at 0 HP.",
    ),
    HouseRule(
        "days_to_recover",
        Number(0, 365),
        "base",
        "The days of full rest that restore STR, DEX and WIL.",
    ),
    HouseRule(
        "attacks",
        Figures(
            Field("impaired", DiceText(), "Impaired"), Field("enhanced", DiceText(), "Enhanced")
        ),
        "base",
        "What an impaired or an enhanced attack rolls, whatever the weapon.",
    ),
    HouseRule(
        "weapons",
        Rows("Weapon", *WEAPON_FIELDS, model=USUAL_WEAPON),
        "base",
        "Weapons, by the base game's classes. The Western names are ours.",
    ),
    HouseRule(
        "equipment",
        Rows(
            "Item",
            Field("price", Number(0, 100_000, whole=False), "Price, $"),
            Field("armour", Number(0, 99), "Armour", ("armor",)),
            Field("about", Text(120), "About"),
        ),
        "ours",
        "What the general store sells. The post calls for such a list, and gives none.",
    ),
    HouseRule(
        "starters",
        Rows(
            "Highest score and HP",
            Field("weapons", Several(Text(), 4, least=1), "Weapons"),
            Field("kit", Several(Text(), 4), "Kit"),
            Field("keepsake", Text(120), "Keepsake"),
        ),
        "ours",
        f"What a new gunfighter owns: the weaker the rolls, the better. A score of {LOWEST_ROW} "
        "stands for all below it. Weapons and kit come from the two lists above.",
    ),
)


@dataclass(frozen=True)
class House:
    reveal_unfired: bool
    duel_dice: tuple[int, ...]
    duel_damage: str
    duel_armour: bool
    gang_up: str
    morale: bool
    days_to_recover: int
    attacks: Mapping[str, Damage]
    weapons: Mapping[str, Values]
    equipment: Mapping[str, Values]
    starters: Mapping[str, Values]


def starter_row(highest: int, hp: int) -> str:
    return f"score {max(highest, LOWEST_ROW)}, hp {hp}"


def build_house(values: Values) -> House:
    house = House(**values)
    rows = [starter_row(score, hp) for score in range(LOWEST_ROW, 19) for hp in range(1, 7)]
    lists = {"weapons": house.weapons, "kit": house.equipment}
    known = {column: set(map(fold, names)) for column, names in lists.items()}
    with blame("starters"):
        for row, package in house.starters.items():
            if row not in rows:
                raise unknown("row", row, rows)
            for column, names in lists.items():
                if strays := [name for name in package[column] if fold(name) not in known[column]]:
                    with blame(f'"{row}": {column}'):
                        raise unknown("item", strays[0], names)
    return house
