"""Gathering choices for the next standoff or round."""

from typing import Literal

from sixgun.core.errors import SixgunError
from sixgun.core.naming import which
from sixgun.core.text import listed, quoted
from sixgun.referee.commands.arguments import At, Name, Names, Remark
from sixgun.referee.plans import possible, usual_stance
from sixgun.referee.state import SavedScene
from sixgun.referee.step import Command, Stale, Step
from sixgun.rules.common.choices import ATTACK, OTHER, Choice, Option
from sixgun.rules.common.fighter import Fighter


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
        fighter, scene = step.own(self.fighter), open_for_choices(step, self.at)
        if fighter.id not in scene.fight.fighters:
            raise SixgunError(f"{fighter.name} is not in this scene.")
        option = self._option(step, fighter)
        note = " ".join(self.note.split()) if option.action == OTHER else ""
        target = self._target(_targets(scene, option))
        stance = self._stance(option, usual_stance(step.rules, scene, fighter, option))
        scene.choices[fighter.id] = Choice(option.action, option.weapon, target, stance, note)
        return f"{fighter.name}'s choice"

    def _option(self, step: Step, fighter: Fighter) -> Option:
        name, options = fighter.name, step.rules.options(step.scene.fight, fighter)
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
        reaching = (each for each in fitting if self.target in _targets(step.scene, each))
        return next(reaching, fitting[0])

    def _target(self, offered: dict[str, str]) -> str | None:
        """Only what is on offer is searched, so that an error cannot give a hidden name away."""
        if not offered:
            return None
        if self.target is None:
            raise SixgunError(f"Name a target: {listed(list(offered)[:12], 'or')}.")
        return offered[which(self.target, offered, "or impossible target")]

    def _stance(self, option: Option, usual: str | None) -> str | None:
        if self.stance is None or not option.stances:
            return usual
        return which(self.stance, option.stances, "or impossible stance")


def _targets(scene: SavedScene, option: Option) -> dict[str, str]:
    return {scene.fight[key].name: key for key in option.targets}


class RepeatChoices(Command):
    """Same as last round, for all who have not chosen and still can."""

    do: Literal["repeat_choices"] = "repeat_choices"
    at: At = None

    def apply(self, step: Step) -> str:
        scene = open_for_choices(step, self.at)
        for fighter in scene.fight.standing():
            if fighter.id in scene.last_choices and fighter.id not in scene.choices:
                last = scene.last_choices[fighter.id]
                if last is None or possible(step.rules, scene, fighter, last):
                    scene.choices[fighter.id] = last
                else:
                    step.notify(f"{fighter.name} cannot do the same again.", about=fighter)
        return "same as last round"


class LeaveToThemselves(Command):
    """Leave these fighters, or if none are named all NPCs, to themselves."""

    do: Literal["leave_to_themselves"] = "leave_to_themselves"
    fighters: Names | None = None
    at: At = None

    def apply(self, step: Step) -> str:
        scene = open_for_choices(step, self.at)
        npcs = (fighter for fighter in scene.fight.standing() if not fighter.player)
        for fighter in npcs if self.fighters is None else map(step.fighter, self.fighters):
            scene.choices[fighter.id] = None
        return "leaving fighters to themselves"


def open_for_choices(step: Step, at: str | None) -> SavedScene:
    scene = step.scene
    if scene.under_way:
        raise Stale("The dice are already rolling. Choose again when this round is over.")
    if at not in (None, scene.at):
        raise Stale("The game has moved since that was asked. Have another look, and choose again.")
    return scene
