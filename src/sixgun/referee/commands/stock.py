"""Keeping a kind of NPC once, and adding any number of them."""

from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.dice import TableDice, handful
from sixgun.core.errors import SixgunError, blame, unknown
from sixgun.core.fields import Number
from sixgun.core.naming import which
from sixgun.core.notation import Damage
from sixgun.core.text import fold, listed, quoted
from sixgun.referee.commands.arguments import Keys, Name
from sixgun.referee.commands.arrivals import AddFighters
from sixgun.referee.naming import labels_in_use
from sixgun.referee.prep.state import Prep, Stock
from sixgun.referee.prep.stock import as_stock, in_stock, kinds_in, sheet_under, shipped
from sixgun.referee.saving import HouseRules, house_of
from sixgun.referee.step import Command, Step
from sixgun.rules.common.scene import MOST_FIGHTERS
from sixgun.rules.common.sheet import MOST_HP

MOST_STOCK = 2000


class KeepStock(Command):
    """Keep kinds of NPC for any scene. Undo does not reach this.

    Each takes the place of one of its name, which stays in stock as "Bandit (earlier)".
    """

    do: Literal["keep_stock"] = "keep_stock"
    fighters: list[Keys] = Field(
        default=[], max_length=MOST_STOCK, description="A fighter's keys, and `hit_dice`."
    )
    stats: str = Field(default="", max_length=20_000, description="Or stat lines.")
    update: bool = Field(default=False, description="Change only these keys of a kind in stock.")

    def apply(self, step: Step) -> str:
        rules, prep, sheets = step.rules, step.prep, self.fighters
        house = house_of(rules, step.game.house)
        if self.stats or not sheets:
            from sixgun.reading.people import read_people  # most commands have no need of it

            sheets = [*sheets, *kinds_in(read_people(self.stats, rules, house.played, "stats"))]
        if self.update:
            sheets = [_laid_over(step, house, each) for each in sheets]
        stock = [as_stock(rules, house, each) for each in sheets]
        kinds = {fold(str(each["sheet"]["name"])): each for each in stock}
        aside = {} if self.update else _set_aside(prep, kinds)
        if len({*prep.stock, *aside, *kinds}) > MOST_STOCK:
            raise SixgunError(f"That is too much stock: the most is {MOST_STOCK:,} kinds of NPC.")
        for key, each in (aside | kinds).items():
            prep.put("stock", key, each)
        if not self.update:
            step.notify(f"In stock: {_in_brief(kinds)}.")
        if aside:
            step.notify(f"What you had before is kept too: {_in_brief(aside)}.")
        return ""


def _set_aside(prep: Prep, new: dict[str, Stock]) -> dict[str, Stock]:
    """The kinds that these would replace, under other names, since no undo reaches the stock."""
    aside: dict[str, Stock] = {}
    for old in (each for key, each in prep.stock.items() if new.get(key, each) != each):
        stem, taken = str(old["sheet"]["name"])[:65], {*prep.stock, *new, *aside}
        names = (f"{stem} (earlier {nth})" if nth > 1 else f"{stem} (earlier)" for nth in count(1))
        name = next(each for each in names if fold(each) not in taken)
        aside[fold(name)] = {**old, "sheet": old["sheet"] | {"name": name}}
    return aside


def _in_brief(kinds: dict[str, Stock]) -> str:
    names = [str(each["sheet"]["name"]) for each in kinds.values()]
    return listed(names) if len(names) < 9 else f"{len(names)} kinds"


def _laid_over(step: Step, house: HouseRules, keys: Keys) -> Keys:
    if old := in_stock(step.rules, step.prep).get(fold(str(keys.get("name")))):
        return {**sheet_under(step.rules, house, old), "hit_dice": old["hit_dice"], **keys}
    return keys


class DropStock(Command):
    """Take one of the referee's own kinds of NPC out of stock. Undo does not reach this."""

    do: Literal["drop_stock"] = "drop_stock"
    name: Name

    def apply(self, step: Step) -> str:
        key, own = fold(self.name), step.prep.stock
        if key not in own and key in shipped(step.rules):
            raise SixgunError(
                f"{quoted(self.name)} comes with Sixgun. It can be changed, but stays."
            )
        if key not in own:
            raise unknown(
                "stock NPC", self.name, (str(each["sheet"]["name"]) for each in own.values())
            )
        step.prep.put("stock", key, None)
        return ""


class AddStock(Command):
    """Add so many of a stock NPC, as `add_fighters` would. They are all on one side."""

    do: Literal["add_stock"] = "add_stock"
    name: Name
    count: int | Annotated[str, Field(max_length=40)] = Field(default=1, description='3, or "2d4".')
    roll_hp: bool = Field(default=False, description="Roll each one's hp on the Hit Dice.")
    values: Keys = Field(default={}, description="Keys for them all, such as `side` or `place`.")

    def apply(self, step: Step) -> str:
        stock = {
            str(each["sheet"]["name"]): each for each in in_stock(step.rules, step.prep).values()
        }
        name = which(self.name, stock, "stock NPC")
        sheet = sheet_under(step.rules, step.game.house_in_force, stock[name])
        hit_dice = stock[name]["hit_dice"]
        unseen = any(map(self.values.get, ("hidden", "arrives")))
        dice = _dice_for(step, name, unseen=unseen)
        count = self._count(step, dice)
        # A second Miner is numbered here, or else he would be renamed, and his side with him.
        alone = count == 1 and labels_in_use(step.game, unseen_too=unseen).unused(name) == name
        names = [name] if alone else [f"{name[:70]} {nth}" for nth in range(1, count + 1)]
        sheets = [{"side": name, **sheet, "name": each, **self.values} for each in names]
        if self.roll_hp and hit_dice:
            rolled = [_roll(dice, Damage.parse(hit_dice), each) for each in names]
            for each, hp in zip(sheets, rolled, strict=True):
                each["hp"] = each["max_hp"] = min(hp, MOST_HP)
            step.notify(
                f"HP on {hit_dice}: {listed(str(each['hp']) for each in sheets)}.", secret=True
            )
        elif self.roll_hp:
            step.notify(f"{name} has no Hit Dice, so the hp are as kept.", secret=True)
        return AddFighters(fighters=sheets).apply(step)

    def _count(self, step: Step, dice: TableDice) -> int:
        with blame("count", "How many"):
            if "d" not in str(self.count).lower():
                return int(Number(1, MOST_FIGHTERS).read(self.count))
            written = Damage.parse(str(self.count))
            if written.total(written.dice) > MOST_FIGHTERS:
                raise SixgunError(f"{written} could be too many: the most is {MOST_FIGHTERS}.")
        count = _roll(dice, written, "how many")
        step.notify(f"{written} came up {count}.", secret=True)
        return count


def _dice_for(step: Step, name: str, *, unseen: bool) -> TableDice:
    """The dice for one lot of stock NPCs: the same after an undo, and others for the next lot."""
    game = step.game
    # The dice of those in sight must not hang on who is hidden.
    named = game.open_scene.labels if game.open_scene and not unseen else game.everyone()
    lot = f"{game.clock[0]}|{name}|{sum(each.startswith(name[:70]) for each in named)}"
    return TableDice(f"{step.seed.secret}|stock|{lot}|{len(step.seed.rerolls)}")


def _roll(dice: TableDice, written: Damage, what: str) -> int:
    return max(1, written.total(dice.roll(handful(what, written.dice, "stock"))))
