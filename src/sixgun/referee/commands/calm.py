"""The calm: what is done at once in it, guns coming out, and a cease-fire."""

from collections.abc import Collection, Iterable
from typing import Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.core.text import listed
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import At, Names
from sixgun.referee.commands.playing import introduce
from sixgun.referee.plans import Planner
from sixgun.referee.state import SavedScene
from sixgun.referee.step import Command, Stale, Step
from sixgun.rules.common import calm
from sixgun.rules.common.actions import action_of, deed
from sixgun.rules.common.choices import Choice, Option
from sixgun.rules.common.fight import ORDINARY, AnyFight
from sixgun.rules.common.fighter import Fighter


class CallOpening(Command):
    """Guns come out: in the calm or between any two rounds, with new dice each time."""

    between_rounds = "Drawing guns"
    do: Literal["call_opening"] = "call_opening"
    opening: Literal["fight", "standoff", "duel"] = "fight"
    fighters: Names = Field(
        default=[],
        description="Only these take part in a standoff or a duel; with none, all in the fight. "
        "Those named for a fight join it, if they were looking on.",
    )
    surprised: Names = Field(default=[], description="For the round that comes next.")
    at: At = None

    def apply(self, step: Step) -> str:
        scene = _as_it_was_seen(step, self.at)
        named, surprised = step.fighters(self.fighters), step.fighters(self.surprised)
        introduce(step)
        plain = scene.fight.opening == self.opening == ORDINARY
        able = scene.fight.fighters.values() if plain else ()
        _ask_again(step, drop_choices(step, keep=[each.id for each in able if each.standing]))
        scene.resolution = None
        with amending(step, ruling=None):
            step.tell(calm.call_opening(scene.fight, self.opening, named, surprised))
        step.notify(*step.rules.cautions(scene.fight), secret=True)
        return f"calling a {self.opening}"


class CeaseFire(Command):
    """Back to calm, between rounds: a parley, or the aftermath."""

    between_rounds = "A cease-fire"
    do: Literal["cease_fire"] = "cease_fire"
    at: At = None

    def apply(self, step: Step) -> str:
        scene = _as_it_was_seen(step, self.at)
        if scene.fight.calm:
            raise SixgunError("All is calm already.")
        scene.resolution, scene.last_choices, scene.last_attacks = None, {}, {}
        events = calm.cease_fire(scene.fight)
        if scene.begun:
            step.tell(events)
        finish_chores(step)
        words = {key: choice for key, choice in scene.choices.items() if choice and choice.note}
        _ask_again(step, (key for key, each in scene.choices.items() if each and not each.note))
        scene.choices = {key: Choice(each.action, note=each.note) for key, each in words.items()}
        return "the cease-fire"


def _as_it_was_seen(step: Step, at: str | None) -> SavedScene:
    if at not in (None, step.scene.at):
        raise Stale("The game has moved on since. Have another look.")
    return step.scene


def is_done_now(fight: AnyFight, choice: Choice) -> bool:
    """Whether it takes no turn. A player's own words always wait for the referee."""
    action = action_of(fight, choice)
    return action.free or (fight.calm and not action.has_note)


def act_now(step: Step, fighter: Fighter, choice: Choice) -> str:
    """Do it and tell it, and give its label for undo."""
    scene = step.scene
    label = f"{fighter.name}: {deed(scene.fight, choice)}"
    if len(scene.fight.fighters) > 1 and not fighter.hidden:
        introduce(step)
    with amending(step, label):
        events = action_of(scene.fight, choice).do(scene.fight, fighter, choice)
        if scene.begun:
            step.tell(events)
    return label


def finish_chores(step: Step) -> None:
    """Do what was chosen for a round that will not be played, where it needs no fight: tending."""
    scene = step.scene
    for key, choice in list(scene.choices.items()):
        action = action_of(scene.fight, choice) if choice else None
        if choice and action and action.in_the_calm and not action.has_note:
            fighter = scene.fight[key]
            offered = Planner(step.rules, scene, fighter).options
            same = (o for o in offered if (o.action, o.weapon) == (choice.action, choice.weapon))
            if fighter.arrives is None and any(_has(o, choice) for o in same):
                del scene.choices[key]
                act_now(step, fighter, choice)


def _has(option: Option, choice: Choice) -> bool:
    """Whether it offers the choice, but for the stance that a round would have needed."""
    return choice.target in (None, *option.targets) and choice.place in (None, *option.places)


def drop_choices(step: Step, keep: Collection[str] = ()) -> list[str]:
    """Forget what was chosen for a moment that will not come, and say whose words go with it.

    Gives the ids of the others who lost a choice.
    """
    scene = step.scene
    dropped = {key: scene.choices.pop(key) for key in list(scene.choices) if key not in keep}
    for key, choice in dropped.items():
        if choice and choice.note:
            who = scene.fight[key]
            step.notify(f'{who.name} was about to do this, and has not: "{choice.note}"', about=who)
    scene.sealed_on = {}
    return [key for key, choice in dropped.items() if choice and not choice.note]


def _ask_again(step: Step, whose: Iterable[str]) -> None:
    """Say whose choices were cleared, and never what they were. The hidden are named apart."""
    able = [each for key in whose if (each := step.scene.fight[key]).standing]
    for secret in (False, True):
        if names := [each.name for each in able if each.unseen == secret]:
            step.notify(f"What was chosen for {listed(names)} must be chosen again.", secret=secret)
