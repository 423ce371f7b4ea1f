"""The switches and charts of `odd`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sixgun.core.charts import Figures, HouseRule, Rows
from sixgun.core.fields import DiceText, Field, Flag, Number, Several, Word
from sixgun.core.notation import MOST_SIDES, Damage
from sixgun.rules.common.sheet import USUAL_WEAPON

WEAPON_FIELDS = (Field("damage", DiceText(), "Damage"), Field("blast", Flag(), "Blast"))

HOUSE_RULES = (
    HouseRule(
        "reveal_unfired",
        Flag(),
        "ours",
        "After a standoff, tell whom those who never fired were aiming at.",
    ),
    HouseRule(
        "duel_dice",
        Several(Number(1, MOST_SIDES), 20, least=1, rising=True),
        "post",
        "In a duel, each DRAW earns the largest of these dice that it meets or exceeds.",
    ),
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
    weapons: Mapping[str, Mapping[str, Any]]
