"""Makes the dice for a campaign's rolls, asks for real ones, and saves the faces."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from sixgun.core.dice import DiceWanted, Roll, TableDice, Typed
from sixgun.referee.state import Rolling, SavedScene
from sixgun.referee.step import Step
from sixgun.rules.common.events import Noted
from sixgun.rules.common.fighter import Fighter

DRAW = "DEX save"


def by_dice_name(roll: Roll, names: Mapping[str, str]) -> Roll:
    """The roll with each id swapped for the name he came on with, to match the dice of `run`."""
    cause = names.get(roll.ordinal, roll.ordinal) if isinstance(roll.ordinal, str) else roll.ordinal
    return roll._replace(roller=names.get(roll.roller, roll.roller), ordinal=cause)


@dataclass
class SceneDice(TableDice):
    """A campaign's dice. Written `rolls` that do not fit are set aside, so play is never stuck."""

    names: Mapping[str, str] = field(default_factory=dict)
    pressing: Collection[str] = ()
    asking: bool = True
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

    def is_asked_for(self, roll: Roll) -> bool:
        pressed = roll.purpose == DRAW and roll.roller in self.pressing
        return self.asking and (pressed or super().is_asked_for(roll))

    def automatic(self, roll: Roll) -> int:
        return super().automatic(by_dice_name(roll, self.names))


def rolls_openly(scene: SavedScene, fighter: Fighter) -> bool:
    """Whether he may be asked for a real die. The unseen are not: the pause would betray them.

    One who rolls in a round before he has arrived is arriving in that very beat.
    """
    return not (fighter.unseen if scene.call else fighter.hidden)


def dice_for(step: Step, rolling: Rolling) -> SceneDice:
    scene = step.scene
    seen = {key for key, fighter in scene.fight.fighters.items() if rolls_openly(scene, fighter)}
    return SceneDice(
        seed=step.seed.at(scene, rolling.moment, scene.clock),
        known=rolling.known(),
        queued={key: [*faces] for key, faces in scene.queued.items()},
        by_hand=seen.intersection(step.game.by_hand),
        pressing=seen.intersection(rolling.pressing),
        names=scene.dice_names,
        strict=step.strict,
    )


def wait_for(step: Step, rolling: Rolling, dice: SceneDice, missing: DiceWanted) -> None:
    """Note which real dice are missing. Sixgun's untold faces are dropped, to allow a reroll."""
    if list(map(dice.slot, missing.rolls)) != list(map(dice.slot, rolling.wanted)):
        rolling.wanted = list(missing.rolls)
    dice.known = {
        slot: face
        for slot, face in dice.known.items()
        if isinstance(face, Typed) or slot in rolling.faces
    }
    keep_dice(step, rolling, dice)


def keep_dice(step: Step, rolling: Rolling, dice: SceneDice) -> None:
    scene = step.scene
    rolling.remember(dice.known)
    for key, why in dice.set_aside.items():
        if key in scene.queued:
            step.tell(
                [Noted(f"The rolls written for {scene.fight[key].name} are set aside: {why}")]
            )
    scene.queued = {key: [*faces] for key, faces in dice.queued.items() if faces}
