"""What belongs to the whole campaign: rest, house rules, and who sees what."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.core.fields import read_fields
from sixgun.core.text import counted
from sixgun.reading.house import load_house, written_house
from sixgun.referee.commands.arguments import Keys, Names
from sixgun.referee.rulings import Rested
from sixgun.referee.saving import house_of
from sixgun.referee.step import Command, Step
from sixgun.rules.common import ruleset
from sixgun.rules.common.events import Announced
from sixgun.rules.common.fighter import Fighter, Status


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
        for before in (*game.cast.values(), *game.offstage.values()):
            if before.status != Status.DEAD:
                taken = ruleset.Rest(self.days, self.doctor, before.id not in untended)
                after = rules.rest(rules.holster(before), taken, step.house)
                game.put(after)
                changes.append(Rested(rules, before, after, after.id in game.cast or after.player))
        what = f"{counted(self.days, 'day')} of rest" if self.days else "a short rest"
        heading = what.capitalize() + (", with the Doctor" if self.doctor else "")
        step.tell([Announced(heading), *changes])
        return what


class SetHouse(Command):
    """Put these house rules over the defaults, for the open scene and those to come."""

    do: Literal["set_house"] = "set_house"
    house: Keys

    def apply(self, step: Step) -> str:
        game, rules, old = step.game, step.rules, step.house
        step.between_rounds("A change of house rules")
        game.house = written_house(rules, load_house(rules, self.house))
        new = house_of(rules, game.house).played
        if scene := game.open_scene:
            scene.house, scene.fight = game.house, replace(scene.fight, house=new)
            scene.settle()
        for fighter in (*game.cast.values(), *game.offstage.values()):
            game.put(_rearmed(rules, fighter, old, new))
        return "a change of house rules"


def _rearmed(rules: ruleset.Rules, fighter: Fighter, old: object, new: object) -> Fighter:
    """A weapon that came from the table follows the table, unless it has been taken off it."""
    was, now = rules.write_fighter(fighter, old), rules.write_fighter(fighter, new)
    changed = {key: was[key] for key in was if was[key] != now[key]}
    with suppress(SixgunError):
        fighter = rules.amend(fighter, read_fields(rules.sheet(new), changed), new)
    return fighter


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
