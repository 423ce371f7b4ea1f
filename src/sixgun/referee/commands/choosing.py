"""Gathering choices for the next standoff or round."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.core.naming import which
from sixgun.core.text import listed, quoted
from sixgun.referee.commands.arguments import At, Name, Names, Remark
from sixgun.referee.commands.calm import act_now, is_done_now
from sixgun.referee.plans import Planner
from sixgun.referee.state import PASSED_ROUND, SavedScene
from sixgun.referee.step import Command, Stale, Step
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import ATTACK, Choice, Option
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
    place: Name | None = Field(default=None, description="Where he goes.")
    modifiers: list[Name] = Field(default=[], max_length=20)
    location: Name | None = Field(default=None, description="Where a called shot is aimed.")
    item: Name | None = Field(default=None, description="Which of his weapons to `take`.")
    passed_round: bool = Field(
        default=False, description="Sealed at a screen that others use, so no screen is shown it."
    )
    at: At = None

    def apply(self, step: Step) -> str:
        fighter, scene = step.own(self.fighter), open_for_choices(step, self.at)
        if fighter.id not in scene.fight.fighters:
            raise SixgunError(f"{fighter.name} is not in this scene.")
        choice = self.fitted(planner_for(step, fighter))
        if is_done_now(scene.fight, choice):
            return act_now(step, fighter, choice)
        if scene.fight.calm and not choice.note:
            raise SixgunError(f"Say what {fighter.name} does.")
        scene.choose(fighter.id, choice, on=PASSED_ROUND if self.passed_round else step.by.phone)
        return f"{fighter.name}'s choice"

    def fitted(self, planner: Planner) -> Choice:
        """Only what is on offer is searched, so that an error cannot give a hidden name away."""
        option = self._option(planner)
        targets = _targets(planner.scene, option)
        target = _among(self.target, list(targets), "target", needed=True)
        choice = Choice(
            option.action,
            option.weapon,
            targets[target] if target else None,
            _among(self.stance, option.stances, "stance") or planner.usual_stance(option),
            " ".join(self.note.split()) if action_of(planner.fight, option).has_note else "",
            _among(self.place, option.places, "place", needed=option.needs_place),
            tuple(dict.fromkeys(_one_of(m, option.modifiers, "modifier") for m in self.modifiers)),
            _among(self.location, option.locations, "location"),
            _among(self.item, option.items.get(targets[target], ()) if target else (), "weapon"),
        )
        if option.allows(choice):
            return choice
        if choice.location:
            raise SixgunError("Only a called shot names a location. Declare one, or name none.")
        name, place = planner.fighter.name, choice.place or "there"
        raise SixgunError(f"{name} cannot see {target} from {place}. Name a place to go to first.")

    def _option(self, planner: Planner) -> Option:
        name, options = planner.fighter.name, planner.options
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
        if self.target is None:
            return next((each for each in fitting if self.place in each.places), fitting[0])
        aimed = [each for each in fitting if each.targets] or fitting
        reaching = (each for each in aimed if self.target in _targets(planner.scene, each))
        return next(reaching, aimed[0])


def planner_for(step: Step, fighter: Fighter) -> Planner:
    """For one whose choice is taken now, with only what the giver of the command may know."""
    if not step.scene.open_to(fighter.id):
        raise Stale(f"{fighter.name} can choose again when this round is over.")
    return Planner(step.rules, step.scene, fighter, secrets=step.by.behind_the_screen)


def _targets(scene: SavedScene, option: Option) -> dict[str, str]:
    return {scene.fight[key].name: key for key in option.targets}


def _among(
    typed: str | None, offered: Sequence[str], what: str, needed: bool = False
) -> str | None:
    if offered and needed and typed is None:
        raise SixgunError(f"Name a {what}: {listed(offered[:12], 'or')}.")
    return _one_of(typed, offered, what) if offered and typed is not None else None


def _one_of(typed: str, offered: Sequence[str], what: str) -> str:
    return which(typed, offered, f"or impossible {what}")


class Unchoose(Command):
    """Take back these fighters' choices for what comes next, as when a seat changes hands."""

    do: Literal["unchoose"] = "unchoose"
    fighters: Names

    def apply(self, step: Step) -> str:
        whose, scene = [step.anyone(name) for name in self.fighters], step.game.open_scene
        for fighter in whose if scene else ():
            step.scene.choices.pop(fighter.id, None)
        return f"clearing the choice of {listed(each.name for each in whose)}"


class RepeatChoices(Command):
    """Same as last round, for all who have not chosen and still can."""

    do: Literal["repeat_choices"] = "repeat_choices"
    at: At = None

    def apply(self, step: Step) -> str:
        scene = open_for_choices(step, self.at)
        for fighter in scene.fight.standing():
            unchosen = fighter.id in scene.last_choices and fighter.id not in scene.choices
            if unchosen and scene.open_to(fighter.id):
                last = scene.last_choices[fighter.id]
                again = Planner(step.rules, scene, fighter).asked_again
                if last is None or (again and last.target in (None, again.target)):
                    scene.choose(fighter.id, again)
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
        npcs = (each for each in scene.fight.fighters.values() if each.standing and not each.player)
        for fighter in npcs if self.fighters is None else map(step.fighter, self.fighters):
            if scene.open_to(fighter.id):
                scene.choose(fighter.id, None)
        return "leaving fighters to themselves"


def open_for_choices(step: Step, at: str | None) -> SavedScene:
    scene = step.scene
    if scene.under_way and not scene.stopped_for_choices:
        raise Stale("The dice are already rolling. Choose again when this round is over.")
    if at not in (None, scene.at):
        raise Stale("The game has moved since that was asked. Have another look, and choose again.")
    return scene
