"""Resolving: a beat, a whole round, or everything that is left."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.budget import checkpoint
from sixgun.core.errors import SixgunError, blame
from sixgun.core.text import listed
from sixgun.referee.commands.arguments import At, Names
from sixgun.referee.commands.calls import make_call
from sixgun.referee.commands.house import take_up_new_rules
from sixgun.referee.dice import rolls_openly
from sixgun.referee.naming import settle_names
from sixgun.referee.plans import Planner
from sixgun.referee.repeating import follow_weapons, remember
from sixgun.referee.replay import advance
from sixgun.referee.state import Resolution
from sixgun.referee.step import Command, Stale, Step
from sixgun.referee.typed_dice import drop_dice_typed_ahead, use_dice_typed_ahead
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.scene_events import SceneOpened


class Resolve(Command):
    """Begin or go on with the opening or the round: all of it, or one beat."""

    do: Literal["resolve"] = "resolve"
    pace: Literal["all", "beat"] = "all"
    unchosen: Literal["repeat", "themselves"] = "repeat"
    draw: Names = Field(
        default=[], description="Those whose players press DRAW to roll their own DEX saves."
    )
    at: At = None

    def apply(self, step: Step) -> str:
        scene = step.scene
        if self.at not in (None, scene.at_beat):
            raise Stale("That has been played already, or taken back. Have another look.")
        wanted = scene.rolling.wanted if scene.rolling else []
        if any(rolls_openly(scene, scene.fight[roll.roller]) for roll in wanted):
            raise Stale("Real dice are wanted first. Type them in, or let Sixgun roll them.")
        resolution = scene.under_way or self._begin(step)
        resolution.until = None if self.pace == "all" else len(resolution.beats) + 1
        moment = resolution.moment if resolution.start.stage == ORDINARY else f"the {scene.moment}"
        return moment if self.pace == "all" else f"a beat of {moment}"

    def _begin(self, step: Step) -> Resolution:
        scene, repeat = step.scene, self.unchosen == "repeat"
        players = [each for each in scene.fight.standing() if each.player]
        asked = players if scene.sealed else []
        slow = [each for each in asked if Planner(step.rules, scene, each).has_to_choose]
        resolution = begin(step, repeat=repeat)
        resolution.pressing = [step.fighter(name).id for name in self.draw]
        resolution.unsealed = [each.id for each in slow]
        if names := listed(step.known(slow)):
            step.notify(f"No target was sealed for {names}, so Sixgun picks. Undo to wait instead.")
        return resolution


class PlayOut(Command):
    """Play on with automatic dice, all left to themselves, to the end or to round `rounds`."""

    do: Literal["play_out"] = "play_out"
    rounds: Annotated[int | None, Field(ge=0)] = None

    def apply(self, step: Step) -> str:
        scene, game = step.scene, step.game
        by_hand, game.by_hand = game.by_hand, []
        step.strict = not scene.begun  # played as written, it is refused as `run` refuses it
        if scene.under_way:
            scene.under_way.pressing = []
        play_on(step)
        while scene.under_way or step.rules.goes_on(scene.fight, self.rounds):
            (scene.under_way or begin(step, repeat=False)).until = None
            play_on(step)
        introduce(step)
        game.by_hand = by_hand
        return "playing it out"


def introduce(step: Step) -> None:
    scene = step.scene
    if not scene.begun:
        if len(scene.fight.fighters) < 2:
            raise SixgunError("A scene needs two or more fighters. Add someone first.")
        step.tell([SceneOpened(scene.title, scene.about, scene.fight)])
        scene.begun = True


def begin(step: Step, *, repeat: bool) -> Resolution:
    """Freeze the fight and the choices. From here they can change only by amendment."""
    scene = step.scene
    introduce(step)
    plans = {}
    for fighter in scene.fight.fighters.values():
        if step.rules.has_a_choice(scene.fight, fighter):
            planner = Planner(step.rules, scene, fighter)
            plans[fighter.id] = planner.plan if repeat else planner.chosen
            if planner.lapsed:
                lapsed = f"{fighter.name}'s choice was no longer possible, so Sixgun chose instead."
                step.notify(lapsed, about=fighter)
            elif repeat and (tricks := listed(planner.given_up)):
                step.notify(f"{fighter.name} can no longer use {tricks}.", about=fighter)
    if scene.fight.stage == ORDINARY:
        scene.fight.fight_on = True  # whatever the scene said, the referee has now said so
    remember(scene, plans, repeat=repeat)
    scene.resolution = Resolution(
        moment=scene.fight.moment,
        start=scene.fight.copy(),
        choices={key: plan for key, plan in plans.items() if plan},
    )
    return scene.resolution


def carry_out(step: Step, command: Command) -> str:
    """Apply a command, play on as far as it allows, and give its label for undo."""
    checkpoint()
    scene = step.game.open_scene
    before = scene.fight.copy() if scene else None
    if command.between_rounds:
        step.between_rounds(command.between_rounds)
    label = command.apply(step)
    play_on(step)
    if scene and before:
        follow_weapons(scene, before)
    settle_names(step)
    return label


def play_on(step: Step) -> None:
    """Go as far as has been asked for and the dice allow."""
    scene = step.game.open_scene
    if scene is None:
        return
    with blame(scene.source or "scene"):
        while rolling := scene.rolling:
            if scene.call:
                make_call(step, scene.call)
            elif scene.under_way:
                advance(step, scene.under_way)
            if scene.rolling is not rolling:
                drop_dice_typed_ahead(step, rolling)
            elif not use_dice_typed_ahead(step, rolling):
                break
    take_up_new_rules(step.game, scene)
