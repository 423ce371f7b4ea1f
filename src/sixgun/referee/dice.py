"""Where the dice come from in saved play."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from sixgun.core.dice import DiceWanted, Roll, TableDice
from sixgun.referee.run import dice_seed
from sixgun.referee.state import Clock, SavedScene


class DiceSeed(BaseModel):
    """What the program's dice are made from. Undo does not take this back."""

    secret: str = Field(default_factory=lambda: secrets.token_hex(16))
    rerolls: list[Clock] = []  # each point from which the referee asked for new dice

    def at(self, scene: SavedScene, moment: str, clock: Clock) -> str:
        """New dice begin where they were asked for, so going further back finds the old ones."""
        rerolls = sum(since <= clock for since in self.rerolls[scene.old_rerolls :])
        return dice_seed(scene.seed, moment, rerolls)


def by_dice_name(roll: Roll, names: Mapping[str, str]) -> Roll:
    """Dice follow the name that a fighter came on with, so that they are the ones `run` rolls."""
    cause = names.get(roll.ordinal, roll.ordinal) if isinstance(roll.ordinal, str) else roll.ordinal
    return roll._replace(roller=names.get(roll.roller, roll.roller), ordinal=cause)


@dataclass
class SceneDice(TableDice):
    """Sets a fighter's written `rolls` aside when one does not fit, so that play is not stuck."""

    names: Mapping[str, str] = field(default_factory=dict)
    strict: bool = False  # refuse such a roll instead, as `run` does
    set_aside: dict[str, str] = field(default_factory=dict)  # whose, and why

    def roll(self, rolls: Sequence[Roll]) -> list[int]:
        for roll in () if self.strict else rolls:
            queue = self.queued.get(roll.roller)
            if queue and queue[0] > roll.sides and self.slot(roll) not in self.known:
                self.set_aside[roll.roller] = roll.refuse(queue[0])
                queue.clear()
            with suppress(DiceWanted):
                super().roll([roll])
        return super().roll(rolls)

    def automatic(self, roll: Roll) -> int:
        return super().automatic(by_dice_name(roll, self.names))
