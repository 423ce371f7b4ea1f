"""Gathering choices for the next standoff or round."""

from typing import Literal

from sixgun.core.errors import SixgunError
from sixgun.core.naming import which
from sixgun.core.text import listed, quoted
from sixgun.referee.commands.words import At, Name, Names, Remark
from sixgun.referee.game import SavedScene
from sixgun.referee.plans import possible, usual_stance
from sixgun.referee.step import Command, Stale, Step
from sixgun.rules.common.choices import ATTACK, OTHER, Choice, Option


class Choose(Command):
    """Choose for one fighter. A weapon or stance that is left out is the first or usual one."""

    for_players = True
    do: Literal["choose"] = "choose"
    fighter: Name
    action: Name = ATTACK
    weapon: int | None = None
    target: Name | None = None
    stance: Name | None = None
    note: Remark = ""
    at: At = None

    def apply(self, step: Step) -> str:
        name, scene = step.own(self.fighter), open_for_choices(step, self.at)
        if name not in scene.fight.fighters:
            raise SixgunError(f"{name} is not in this scene.")
        fighter = scene.fight[name]
        option = self._option(step.rules.options(scene.fight, fighter), name)
        note = " ".join(self.note.split()) if option.action == OTHER else ""
        target = self._target(option)
        stance = self._stance(option, usual_stance(step.rules, scene, fighter, option))
        scene.choices[name] = Choice(option.action, option.weapon, target, stance, note)
        return f"{name}'s choice"

    def _option(self, options: list[Option], name: str) -> Option:
        if not options:
            raise SixgunError(f"{name} has nothing to choose now.")
        fitting = [
            option
            for option in options
            if option.action == self.action and self.weapon in (None, option.weapon)
        ]
        if not fitting:
            actions = listed(dict.fromkeys(option.action for option in options), "or")
            how = "" if self.weapon is None else " with that weapon"
            raise SixgunError(f"{name} cannot {quoted(self.action)}{how} now. Choose {actions}.")
        return next((option for option in fitting if self.target in option.targets), fitting[0])

    def _target(self, option: Option) -> str | None:
        """Only what is on offer is searched, so that an error cannot give a hidden name away."""
        if not option.targets:
            return None
        if self.target is None:
            raise SixgunError(f"Name a target: {listed(option.targets[:12], 'or')}.")
        return which(self.target, option.targets, "or impossible target")

    def _stance(self, option: Option, usual: str | None) -> str | None:
        if self.stance is None or not option.stances:
            return usual
        return which(self.stance, option.stances, "or impossible stance")


class RepeatChoices(Command):
    """Same as last round, for all who have not chosen and still can."""

    do: Literal["repeat_choices"] = "repeat_choices"
    at: At = None

    def apply(self, step: Step) -> str:
        scene = open_for_choices(step, self.at)
        for fighter in scene.fight.standing():
            if fighter.name in scene.last_choices and fighter.name not in scene.choices:
                last = scene.last_choices[fighter.name]
                if last is None or possible(step.rules, scene, fighter, last):
                    scene.choices[fighter.name] = last
                else:
                    step.notices.append(f"{fighter.name} cannot do the same again.")
        return "same as last round"


class LeaveToThemselves(Command):
    """Leave these fighters, or if none are named all NPCs, to themselves."""

    do: Literal["leave_to_themselves"] = "leave_to_themselves"
    fighters: Names | None = None
    at: At = None

    def apply(self, step: Step) -> str:
        scene = open_for_choices(step, self.at)
        npcs = [fighter.name for fighter in scene.fight.standing() if not fighter.player]
        for name in npcs if self.fighters is None else self.fighters:
            scene.choices[step.fighter(name).name] = None
        return "leaving fighters to themselves"


def open_for_choices(step: Step, at: str | None) -> SavedScene:
    scene = step.scene
    if scene.under_way:
        raise Stale("The dice are already rolling. Choose again when this round is over.")
    if at not in (None, scene.at):
        raise Stale("The game has moved since that was asked. Have another look, and choose again.")
    return scene
