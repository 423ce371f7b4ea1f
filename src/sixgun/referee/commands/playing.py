"""Resolving: a beat, a whole round, or everything that is left."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError, blame
from sixgun.referee.commands.arguments import At
from sixgun.referee.commands.calls import make_call
from sixgun.referee.plans import planned
from sixgun.referee.replay import advance
from sixgun.referee.state import Resolution
from sixgun.referee.step import Command, Stale, Step
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.scene_events import SceneOpened


class Resolve(Command):
    """Begin or go on with the opening or the round: all of it, or one beat."""

    do: Literal["resolve"] = "resolve"
    pace: Literal["all", "beat"] = "all"
    unchosen: Literal["repeat", "themselves"] = "repeat"
    at: At = None

    def apply(self, step: Step) -> str:
        scene = step.scene
        if self.at not in (None, scene.at_beat):
            raise Stale("That has been played already, or taken back. Have another look.")
        if scene.rolling and scene.rolling.wanted:
            raise Stale("Real dice are wanted first. Type them in, or let Sixgun roll them.")
        resolution = scene.under_way or begin(step, repeat=self.unchosen == "repeat")
        resolution.until = None if self.pace == "all" else len(resolution.beats) + 1
        moment = resolution.moment if resolution.start.stage == ORDINARY else f"the {scene.moment}"
        return moment if self.pace == "all" else f"a beat of {moment}"


class PlayOut(Command):
    """Play on with automatic dice, all left to themselves, to the end or to round `rounds`."""

    do: Literal["play_out"] = "play_out"
    rounds: Annotated[int | None, Field(ge=0)] = None

    def apply(self, step: Step) -> str:
        scene, game = step.scene, step.game
        by_hand, game.by_hand = game.by_hand, []
        step.strict = not scene.begun  # played as written, it is refused as `run` refuses it
        carry_on(step)
        while scene.under_way or scene.fight.goes_on(self.rounds):
            (scene.under_way or begin(step, repeat=False)).until = None
            carry_on(step)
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
    plans = {f.id: planned(step.rules, scene, f, repeat=repeat) for f in scene.fight.standing()}
    for fighter in scene.fight.standing():
        if scene.choices.get(fighter.id) and not plans[fighter.id]:
            lapsed = f"{fighter.name}'s choice was no longer possible, so Sixgun chose instead."
            step.notify(lapsed, about=fighter)
    if scene.fight.stage == ORDINARY:
        scene.fight.fight_on = True  # whatever the scene said, the referee has now said so
    # A target that a standoff never revealed must not show as next round's "same again".
    scene.last_choices, scene.choices = {} if scene.sealed else plans, {}
    scene.resolution = Resolution(
        moment=scene.fight.moment,
        start=scene.fight.copy(),
        choices={key: plan for key, plan in plans.items() if plan},
    )
    return scene.resolution


def carry_on(step: Step) -> None:
    """After any command: go as far as has been asked for and the dice allow."""
    scene = step.game.open_scene
    if scene is None:
        return
    with blame(scene.source or "scene"):
        if scene.call:
            make_call(step, scene.call)
        if scene.under_way and not scene.call:
            advance(step, scene.under_way)
