"""A few words on a fighter, for some rounds or until removed."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.core.text import fold, quoted
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name, Names, some_names
from sixgun.referee.rulings import ConditionsChanged
from sixgun.referee.step import Command, Step
from sixgun.rules.common.conditions import ConditionKind, shown
from sixgun.rules.common.fight import MOST_ROUNDS
from sixgun.rules.common.fighter import Fighter


class SetCondition(Command):
    """Give fighters a condition such as "on fire", or take one away."""

    do: Literal["set_condition"] = "set_condition"
    fighters: Annotated[Names, Field(min_length=1)]
    text: Name
    rounds: Annotated[int | None, Field(ge=1, le=MOST_ROUNDS)] = None
    secret: bool = False
    remove: bool = False

    def apply(self, step: Step) -> str:
        game, scene = step.game, step.game.open_scene
        who = [step.anyone(name) for name in self.fighters]
        if self.remove and not (who := [each for each in who if self._is_on(step, each)]):
            raise SixgunError(f"Nobody named has the condition {quoted(self.text)}.")
        what = f"ending {quoted(self.text)}" if self.remove else quoted(self.text)
        ruling = f"{what} for {some_names(who)}"
        in_play = [each.id for each in who if scene and each.id in game.cast]
        with amending(step, ruling if in_play else None):
            changes = [ConditionsChanged(each, self._changed(step, each)) for each in who]
            for change in changes:
                game.put(change.after)
            if scene is None or scene.begun:
                step.tell(e for e in changes if e.after.id in in_play or e.after.player)
        return ruling

    def _is_on(self, step: Step, fighter: Fighter) -> bool:
        known = shown(fighter, referee=not step.by.in_public)
        return any(fold(each.name) == fold(self.text) for each in known)

    def _changed(self, step: Step, fighter: Fighter) -> Fighter:
        rules, keys = step.rules, {"name": self.text, "rounds": self.rounds, "secret": self.secret}
        changed: Fighter = (
            rules.end_condition(fighter, self.text)
            if self.remove
            else rules.set_condition(fighter, ConditionKind().read(keys), step.house)
        )
        return changed
