"""Resolving: a beat, a whole round, or everything that is left."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.budget import checkpoint
from sixgun.core.errors import SixgunError, blame
from sixgun.core.text import listed
from sixgun.referee.amendments import amending, number_as_met
from sixgun.referee.commands.arguments import At, Names
from sixgun.referee.commands.calls import make_call
from sixgun.referee.commands.house import take_up_new_rules
from sixgun.referee.dice import rolls_openly
from sixgun.referee.plans import Planner
from sixgun.referee.repeating import follow_weapons, remember
from sixgun.referee.replay import advance
from sixgun.referee.state import Resolution
from sixgun.referee.step import Command, Stale, Step
from sixgun.referee.typed_dice import drop_dice_typed_ahead, use_dice_typed_ahead
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.consequences import has_ties
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.scene_events import SceneOpened


class Resolve(Command):
    """Begin or go on with the opening or the round: all of it, or one beat."""

    do: Literal["resolve"] = "resolve"
    pace: Literal["all", "beat"] = "all"
    unchosen: Literal["repeat", "themselves"] = "repeat"
    draw: Names = Field(
        default=[], description="Those whose players press DRAW to roll their own DEX saves."
    )
    stops: bool = Field(
        default=False,
        description="Stop where the table has something to say: see the view's `scene.stop`.",
    )
    at: At = None

    def apply(self, step: Step) -> str:
        scene = step.scene
        if self.at not in (None, scene.at_beat):
            raise Stale("That has been played already, or taken back. Have another look.")
        wanted = scene.rolling.wanted if scene.rolling else []
        if any(rolls_openly(scene, scene.fight[roll.roller]) for roll in wanted):
            raise Stale("Real dice are wanted first. Type them in, or let Sixgun roll them.")
        if scene.fight.calm:
            raise Stale("All is calm. Call a fight, a standoff or a duel first.")
        if self.stops and scene.stop and not scene.stopped_for_choices:
            raise Stale("The round is waiting for your ruling.")
        pass_the_stop(step, repeat=self.unchosen == "repeat")
        resolution = scene.under_way or self._begin(step)
        resolution.stops = self.stops
        resolution.until = None if self.pace == "all" else len(resolution.beats) + 1
        moment = (
            resolution.moment if resolution.start.stage == ORDINARY else f"the {scene.fight.stage}"
        )
        return moment if self.pace == "all" else f"a beat of {moment}"

    def _begin(self, step: Step) -> Resolution:
        scene, repeat = step.scene, self.unchosen == "repeat"
        players = [each for each in scene.fight.taking_part() if each.player]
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
            scene.under_way.pressing, scene.under_way.stops = [], False
        pass_the_stop(step, repeat=False)
        play_on(step)
        while scene.under_way or step.rules.goes_on(scene.fight, self.rounds):
            (scene.under_way or begin(step, repeat=False, refereed=False)).until = None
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


def begin(step: Step, *, repeat: bool, refereed: bool = True) -> Resolution:
    """Freeze the fight and the choices. From here they can change only by amendment."""
    scene = step.scene
    introduce(step)
    if scene.fight.calm:  # only when it is played out
        scene.fight.calm, scene.choices = False, {}
    chosen = list(scene.choices)
    plans = _settle_plans(step, scene.fight.fighters.values(), repeat=repeat)
    if scene.fight.stage == ORDINARY:
        scene.fight.fight_on = True  # whatever the scene said, the referee has now said so
    for key, plan in plans.items():  # now, since a choice may change at a stop, and the past not
        if plan and scene.fight[key].watching:
            scene.fight.put(scene.fight[key].having_chosen(plan))
    scene.resolution = Resolution(
        moment=scene.fight.moment,
        start=scene.fight.copy(),
        choices={key: plan for key, plan in plans.items() if plan},
        chosen=chosen,
        refereed=refereed,
    )
    return scene.resolution


def _settle_plans(
    step: Step, fighters: Iterable[Fighter], *, repeat: bool
) -> dict[str, Choice | None]:
    """Take each one's choice, or what follows from his last, and say what could not be kept."""
    scene, plans = step.scene, {}
    for fighter in fighters:
        if step.rules.has_a_choice(scene.fight, fighter):
            planner = Planner(step.rules, scene, fighter)
            plans[fighter.id] = planner.plan if repeat else planner.chosen
            if planner.lapsed:
                lapsed = f"{fighter.name}'s choice was no longer possible, so Sixgun chose instead."
                step.notify(lapsed, about=fighter)
            elif repeat and (tricks := listed(planner.given_up)):
                step.notify(f"{fighter.name} can no longer use {tricks}.", about=fighter)
    remember(scene, plans, repeat=repeat)
    return plans


def pass_the_stop(step: Step, *, repeat: bool = True) -> None:
    """Let the round go beyond where it stands, with any choices that were made there."""
    scene = step.scene
    resolution, stop = scene.under_way, scene.stop
    if resolution is None or stop is None:
        return
    if stop.kind == "choose":
        # A moved shot may bring the round back here, and they are not to be asked twice.
        resolution.chosen = list(dict.fromkeys([*resolution.chosen, *scene.choices]))
        # Whoever left her choice as it was plays it, even at a target who has fallen since.
        kept = {
            k
            for k in stop.who
            if k in scene.choices and scene.choices[k] == resolution.choices.get(k)
        }
        scene.choices = {key: choice for key, choice in scene.choices.items() if key not in kept}
        afresh = [scene.fight[key] for key in stop.who if key not in kept]
        for key, plan in _settle_plans(step, afresh, repeat=repeat).items():
            resolution.choices.pop(key, None)
            resolution.choices |= {key: plan} if plan else {}
    resolution.passed |= dict.fromkeys(stop.keys, len(resolution.beats))
    resolution.stop = None


def carry_out(step: Step, command: Command) -> str:
    """Apply a command, play on as far as it allows, and give its label for undo."""
    checkpoint()
    scene = step.game.open_scene
    before = scene.fight.copy() if scene else None
    if command.between_rounds:
        step.between_rounds(command.between_rounds)
    label = command.apply(step)
    if (now := step.game.open_scene) and has_ties(now.fight):
        with amending(step, ruling=None):
            pass  # it follows through on whatever the command changed outside an amendment
    play_on(step)
    if scene and before:
        follow_weapons(scene, before)
    if now:
        number_as_met(step)
        now.labels |= {f.name: f.id for f in now.fight.fighters.values() if not f.unseen}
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
