"""The referee's word on what a player tries, and the roll that she may call for first."""

from typing import Literal

from pydantic import Field

from sixgun.core.dice import TableDice
from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Word
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import At, Name, Remark
from sixgun.referee.commands.calls import start_call
from sixgun.referee.commands.playing import introduce, pass_the_stop
from sixgun.referee.deeds import DeedRuled, waiting_words
from sixgun.referee.state import Call, Resolution, Stop
from sixgun.referee.step import Command, Stale, Step
from sixgun.rules.common.choices import PASS, Choice
from sixgun.rules.common.events import Did
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.flight import nearest_exit, pursue


class OnADeed(Command):
    fighter: Name | None = Field(
        default=None, description="Whose, so that a second tap is refused."
    )
    at: At = None

    def doer(self, step: Step) -> Fighter:
        """The one whom the round has stopped for; or in the calm, one whose words are waiting."""
        scene = step.scene
        stop = None if scene.stopped_for_choices else scene.stop
        waiting = [scene.fight[key] for key in (stop.who if stop else waiting_words(scene))]
        named = step.fighter(self.fighter) if self.fighter else None
        found = [each for each in step.known(waiting).values() if named in (None, each)]
        if not found or self.at not in (None, scene.at, scene.at_beat):
            raise Stale("That is no longer waiting for a ruling. Have another look.")
        step.between_calls()
        return found[0]


class Rule(OnADeed):
    """Rule on the deed that is waiting. The round then goes on with the next `resolve`.

    For one who flees, `works` lets her go. Otherwise she is pursued to a new exit, or is held up
    if the scene has one; and the round goes on at once. In the calm, words that do not work are
    left out of the story unless there is a `text`.
    """

    do: Literal["rule"] = "rule"
    works: bool = True
    text: Remark = Field(default="", description="What comes of it, for the story.")

    def apply(self, step: Step) -> str:
        scene, doer = step.scene, self.doer(step)
        label, text = f"the ruling on {doer.name}", " ".join(self.text.split())
        resolution, stop = scene.under_way, scene.stop
        if resolution is None or stop is None:
            words = waiting_words(scene)[doer.id]
            del scene.choices[doer.id]
            if self.works or text:
                if len(scene.fight.fighters) > 1:
                    introduce(step)
                step.tell([DeedRuled(doer, self.works, text, words)])
            return label
        pass_the_stop(step)
        with amending(step, label):
            if stop.kind == "flight":
                self._on_flight(step, resolution, stop, doer)
            else:
                scene.last_choices.pop(doer.id, None)  # so that it is not tried again unasked
            if stop.kind == "deed" or text:
                step.tell([DeedRuled(doer, self.works, text)])
        return label

    def _on_flight(self, step: Step, resolution: Resolution, stop: Stop, runner: Fighter) -> None:
        fight = step.scene.fight
        resolution.until = None if stop.at_once else len(resolution.beats) + 1
        if self.works:
            return
        if nearest_exit(fight, runner) is None:
            pursue(fight, runner)
            step.tell([Did(runner, "makes a run for it, and the chase is on.")])
            for other in (each for each in fight.standing() if each.id != runner.id):
                # One who was let go and is still here has yet to move, and now there is an exit.
                if Stop(kind="flight", who=[other.id]).keys[0] in resolution.passed:
                    why = "runs in the same instant, and so is pursued too"
                    step.notify(f"{other.name} {why}. Undo to let both go.", about=other)
        else:
            stance = (
                resolution.choices.get(runner.id)
                or step.rules.standing_order(fight, runner)
                or Choice(PASS)
            ).stance
            resolution.choices[runner.id] = Choice(PASS, stance=stance)
            step.tell([Did(runner, "tries to run, and cannot get clear.")])


class RollForDeed(OnADeed):
    """Roll for the deed that is waiting, in one of three ways. The ruling is still hers to give."""

    do: Literal["roll_for_deed"] = "roll_for_deed"
    ac: int | None = Field(default=None, ge=-20, le=20, description="A shot, with a cartridge.")
    save: Name | None = None
    in_6: int | None = Field(default=None, ge=1, le=5, description="So many chances in 6.")

    def apply(self, step: Step) -> str:
        doer = self.doer(step)
        if sum(each is not None for each in (self.ac, self.save, self.in_6)) != 1:
            raise SixgunError("Roll in one way: a shot at an AC, a save, or so many in 6.")
        call = Call(kind="deed", who=doer.id, what="chance", needs=self.in_6 or 0)
        if self.save is not None:
            with blame("save"):
                call.what = Word(*step.rules.saves).read(self.save)
        elif self.ac is not None:
            call.what, call.needs = "shot", self.ac
            # Refused now if he cannot shoot, and not later, when real dice have been asked for.
            step.rules.shoot_at(step.scene.fight.copy(), doer.id, None, self.ac, TableDice(""))
        if len(step.scene.fight.fighters) > 1 and not doer.hidden:
            introduce(step)
        return start_call(step, call)
