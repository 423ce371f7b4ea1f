"""A check of agility. The rules give it no number to beat, so the referee judges it."""

from collections.abc import Iterator
from dataclasses import dataclass

from sixgun.core.dice import Dice, Roll, roll_one
from sixgun.core.story import Told, line
from sixgun.rules.arizona.fighter import ArizonaFighter
from sixgun.rules.arizona.house import House
from sixgun.rules.arizona.sums import dex_modifier, worked_out
from sixgun.rules.common.events import Audience, Did, Event

CHECK_DIE = 20


@dataclass
class AgilityChecked(Event):
    fighter: ArizonaFighter
    face: int
    modifier: int

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.sees(self.fighter):
            known = to.knows(self.fighter)
            rolled = worked_out(self.face, [("DEX", self.modifier)])
            total = rolled if known else self.face + self.modifier
            yield line(f"{self.fighter.name} makes an agility check: {total}.")


def agility_check(fighter: ArizonaFighter, house: House, dice: Dice) -> Event:
    if fighter.legs_crippled == 2:
        return Did(fighter, "can do nothing that needs agility, with both legs crippled.")
    face = roll_one(dice, Roll(fighter.id, CHECK_DIE, "agility check"))
    return AgilityChecked(fighter, face, dex_modifier(fighter, house, agile=True))
