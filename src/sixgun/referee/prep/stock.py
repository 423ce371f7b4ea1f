"""Stock NPCs: the dozen that come with each game, and the referee's own."""

import re
from functools import cache
from typing import TYPE_CHECKING, cast

from sixgun.core.errors import blame
from sixgun.core.fields import DiceText, Field, Maybe, read_fields
from sixgun.core.text import fold, quoted
from sixgun.reading.files import read_toml
from sixgun.reading.scene_writing import short_sheet
from sixgun.reading.weapons import sheet_fields
from sixgun.referee.prep.added_rows import rows_used, with_rows
from sixgun.referee.prep.state import Keys, Prep, Stock
from sixgun.referee.saving import HouseRules
from sixgun.rules.common.ruleset import Rules

if TYPE_CHECKING:
    from sixgun.reading.people import Reading

HIT_DICE = Field("hit_dice", Maybe(DiceText()), "Hit Dice")
ONE_MANS_OWN = ("target", "place", "player", "keep", "hidden", "arrives")


@cache
def shipped(rules: Rules) -> dict[str, Stock]:
    tables = cast(list[Keys], read_toml(rules.folder / "stock.toml")["npc"])
    return {
        fold(str(keys["name"])): {
            "rules": rules.name,
            "sheet": {key: value for key, value in keys.items() if key != HIT_DICE.key},
            "hit_dice": str(keys[HIT_DICE.key]),
        }
        for keys in tables
    }


def in_stock(rules: Rules, prep: Prep) -> dict[str, Stock]:
    """Every kind of NPC by folded name: the referee's own, then the built-in with other names."""
    own = {key: each for key, each in sorted(prep.stock.items()) if each["rules"] == rules.name}
    return own | {key: each for key, each in shipped(rules).items() if key not in own}


def sheet_under(rules: Rules, house: HouseRules, kind: Stock) -> Keys:
    """A stock NPC's sheet under these house rules, with figures for any weapon that they lack."""
    values = with_rows(rules, house.values, kind.get("rows", {}))
    if values is house.values:
        return kind["sheet"]
    theirs = rules.house(values)
    fighter = rules.new_fighter(read_fields(sheet_fields(rules, theirs), kind["sheet"]), theirs)
    return short_sheet(rules, house.played, fighter)


def as_stock(rules: Rules, house_rules: HouseRules, keys: Keys) -> Stock:
    house = house_rules.played
    with blame(f"stock {quoted(keys.get('name', ''))}"):
        values = read_fields((*sheet_fields(rules, house), HIT_DICE), keys)
        dice = values.pop(HIT_DICE.key, None)
        general = {key: value for key, value in values.items() if key not in ONE_MANS_OWN}
        sheet = short_sheet(rules, house, rules.new_fighter(general, house).healed())
    rows = rows_used(rules, house_rules.values, [sheet])
    return {"rules": rules.name, "sheet": sheet, "hit_dice": dice and str(dice), "rows": rows}


def kinds_in(reading: "Reading") -> list[Keys]:
    """One sheet for each kind of person read: "3 Bandits" are one Bandit."""
    kinds: dict[str, Keys] = {}
    for person in reading.people:
        name = re.sub(r" \d+$", "", person.name) if person.group else person.name
        dice = person.hit_dice and str(person.hit_dice)
        kinds.setdefault(name, {**person.without_defaults(), "name": name, HIT_DICE.key: dice})
    return list(kinds.values())
