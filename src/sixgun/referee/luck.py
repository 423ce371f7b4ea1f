"""Where the program's dice come from in saved play. Undo does not take this back."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from sixgun.core.dice import DiceWanted, Roll, TableDice
from sixgun.referee.game import Clock, SavedScene
from sixgun.referee.run import dice_seed


class Luck(BaseModel):
    secret: str = Field(default_factory=lambda: secrets.token_hex(16))
    rerolls: list[Clock] = []  # each point from which the referee asked for new dice

    def seed(self, scene: SavedScene, moment: str, clock: Clock) -> str:
        """New dice begin where they were asked for, so going further back finds the old ones."""
        rerolls = sum(since <= clock for since in self.rerolls[scene.old_rerolls :])
        return dice_seed(scene.seed, moment, rerolls)


@dataclass
class PatientDice(TableDice):
    """Sets a fighter's written `rolls` aside when one does not fit, so that play is not stuck."""

    set_aside: dict[str, str] = field(default_factory=dict)  # whose, and why

    def roll(self, rolls: Sequence[Roll]) -> list[int]:
        for roll in rolls:
            queue = self.queued.get(roll.roller)
            if queue and queue[0] > roll.sides and self.slot(roll) not in self.known:
                self.set_aside[roll.roller] = roll.refuse(queue[0])
                queue.clear()
            with suppress(DiceWanted):
                super().roll([roll])
        return super().roll(rolls)
