"""Rolling up a gunfighter of the first level: 3d6 DEX, d6 hp, and whatever iron he could get."""

from sixgun.core.dice import Dice, Roll, handful, roll_one
from sixgun.core.fields import ValueDict

HIT_DIE = 6

# A weapon and its backups, on a d12.
IRONS = (
    ("derringer", "knife"),
    ("cap and ball revolver",),
    ("cap and ball revolver", "sabre"),
    ("revolver",),
    ("revolver", "knife"),
    ("revolver", "derringer"),
    ("fast draw revolver",),
    ("long barrel revolver",),
    ("scattergun", "derringer"),
    ("shotgun", "knife"),
    ("carbine", "revolver"),
    ("rifle", "revolver"),
)


def roll_up(name: str, dice: Dice) -> ValueDict:
    weapon, *backup = IRONS[roll_one(dice, Roll(name, len(IRONS), "weapons")) - 1]
    return {
        "name": name,
        "hp": roll_one(dice, Roll(name, HIT_DIE, "hp")),
        "level": 1,
        "dex": sum(dice.roll(handful(name, (6, 6, 6), "dex"))),
        "weapon": weapon,
        "backup": backup,
        "hand": "left" if roll_one(dice, Roll(name, 10, "gun hand")) == 1 else "right",
    }
