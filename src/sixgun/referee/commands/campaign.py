"""What belongs to the whole campaign: rest, and who sees what."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.core.text import counted
from sixgun.referee.commands.arguments import Names
from sixgun.referee.recaps import recapped
from sixgun.referee.rulings import AllRested, Rested
from sixgun.referee.step import Command, Step
from sixgun.rules.common import ruleset
from sixgun.rules.common.events import Announced
from sixgun.rules.common.fighter import Status


class Rest(Command):
    """Everyone rests between scenes: a short rest, or some days."""

    do: Literal["rest"] = "rest"
    days: Annotated[int, Field(ge=0, le=ruleset.MOST_DAYS)] = 0
    doctor: bool = False
    untended: Names = Field(default=[], description="Those who are down, and whom nobody tended.")

    def apply(self, step: Step) -> str:
        game, rules = step.game, step.rules
        if game.open_scene:
            raise SixgunError("Nobody can rest while a scene is open. End the scene first.")
        if self.doctor and not rules.has_doctor:
            step.notify(f"A Doctor changes nothing in {rules.title}: rest alone heals.")
        untended = [step.anyone(name).id for name in self.untended]
        changes = []
        # The untended come first, so that the recap is corrected before anyone gets up.
        for before in sorted(game.fighters, key=lambda each: each.id not in untended):
            if before.status != Status.DEAD:
                taken = ruleset.RestTaken(self.days, self.doctor, before.id not in untended)
                after = rules.rest(rules.holster(before), taken, step.house)
                if before.id in game.cast:  # screens still show this scene, and who was where in it
                    after = after.but(arrives=before.arrives, place=before.place, at=before.at)
                with recapped(step, before, after):
                    game.put(after)
                changes.append(Rested(rules, before, after, after.id in game.cast or after.player))
        what = f"{counted(self.days, 'day')} of rest" if self.days else "a short rest"
        heading = what.capitalize() + (", with the Doctor" if self.doctor else "")
        step.tell([Announced(heading), AllRested(changes)])
        return what


class SetSecrecy(Command):
    """Show or hide NPCs' numbers for players, and sealed targets for the referee."""

    do: Literal["set_secrecy"] = "set_secrecy"
    npc_numbers: bool | None = None
    blind: bool | None = None

    def apply(self, step: Step) -> str:
        if self.npc_numbers is not None:
            step.game.npc_numbers = self.npc_numbers
        if self.blind is not None:
            step.game.blind = self.blind
        return "a change in who sees what"
