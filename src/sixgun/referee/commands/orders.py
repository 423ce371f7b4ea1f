"""One order to several fighters."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import At, Name, Names, Remark, some_names
from sixgun.referee.commands.calm import act_now, is_done_now
from sixgun.referee.commands.choosing import Choose, open_for_choices, planner_for
from sixgun.referee.plans import Planner
from sixgun.referee.step import Command, Step
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import ATTACK, GO, Choice
from sixgun.rules.common.fighter import Fighter


class Order(Command):
    """Give several fighters one order: a target, a place to go to, or another action.

    Each goes about a target as he can, by attacking, reloading or closing in; but one who `stays`
    leaves his place only when ordered alone. A bystander who is given an order acts for this
    round, or until he gets there. A notice names anyone who cannot obey.
    """

    do: Literal["order"] = "order"
    fighters: Annotated[Names, Field(min_length=1)]
    target: Name | None = None
    place: Name | None = None
    action: Name | None = None
    note: Remark = ""
    at: At = None

    def apply(self, step: Step) -> str:
        scene, obeying, refusals = open_for_choices(step, self.at), [], []
        if not (self.target or self.place or self.action):
            raise SixgunError("An order needs a target, a place or an action.")
        target = step.fighter(self.target) if self.target else None
        for fighter in map(step.fighter, self.fighters):
            idle = (fighter.bystander or fighter.waits) and not scene.fight.calm
            acting = fighter.but(acts=True) if idle else fighter
            try:
                choice = self._choice(planner_for(step, acting), target)
            except SixgunError as error:
                refusals.append((fighter, str(error)))
                continue
            if is_done_now(scene.fight, choice) and fighter.arrives is None:
                act_now(step, fighter, choice)
            else:
                scene.choose(fighter.id, choice)
                with amending(step, f"an order to {fighter.name}"):
                    scene.fight.put(acting)
            obeying.append(fighter)
        if not obeying:
            raise SixgunError(" ".join(why for _, why in refusals[:3]))
        for fighter, why in refusals:
            step.notify(why, about=fighter)
        return f"an order to {some_names(obeying)}"

    def _choice(self, planner: Planner, target: Fighter | None) -> Choice:
        fighter = planner.fighter
        if not fighter.standing:
            raise SixgunError(f"{fighter.name} is out of the fight.")
        if self.place == fighter.place and self.place and not (target or self.action):
            raise SixgunError(f"{fighter.name} is there already.")
        if target and not self.place and self.action in (None, ATTACK) and planner.options:
            choice = planner.against(target.id) if target.standing else None
            if choice is None or (choice.target is None and choice.weapon is None):
                raise SixgunError(f"{fighter.name} cannot attack {target.name}.")
            moves = choice.place or action_of(planner.fight, choice).moves
            if moves and fighter.stays and len(self.fighters) > 1:
                raise SixgunError(f"{fighter.name} stays put, and cannot attack {target.name}.")
            if not planner.scene.sealed and choice.target is None:  # he must reload first
                planner.scene.last_attacks[fighter.id] = Choice(ATTACK, choice.weapon, target.id)
            return choice
        action = self.action or (ATTACK if target else GO)
        name = target.name if target else None
        return Choose(
            fighter=fighter.name, action=action, target=name, place=self.place, note=self.note
        ).fitted(planner)
