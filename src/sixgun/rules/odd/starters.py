"""Rolling up a gunfighter: 3d6 for each score, d6 HP, and a package from the starter table."""

from sixgun.core.dice import Dice, Roll, handful, roll_one
from sixgun.core.fields import ValueDict
from sixgun.core.text import fold
from sixgun.rules.odd.house import House, starter_row


def roll_up(name: str, house: House, dice: Dice) -> ValueDict:
    scores = {key: sum(dice.roll(handful(name, (6, 6, 6), key))) for key in ("str", "dex", "wil")}
    hp = roll_one(dice, Roll(name, 6, "hp"))
    package = house.starters[starter_row(max(scores.values()), hp)]
    weapon, *backup = package["weapons"]
    armours = {fold(item): row.get("armour", 0) for item, row in house.equipment.items()}
    return {
        "name": name,
        "hp": hp,
        **scores,
        "armour": sum(armours[fold(item)] for item in package["kit"]),
        "weapon": weapon,
        "backup": backup,
        "gear": "; ".join([*package["kit"], package["keepsake"]]),
    }
