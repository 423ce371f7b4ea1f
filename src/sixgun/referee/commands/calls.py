"""Rolls that the referee calls for: a save, morale, or damage from outside the fight."""

from typing import Annotated, Any, Literal

from pydantic import Field

from sixgun.core.dice import Dice, DiceWanted
from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Word
from sixgun.core.naming import which
from sixgun.referee.commands.words import Name, Remark
from sixgun.referee.game import Call
from sixgun.referee.resolving import amending, dice_for, keep_dice
from sixgun.referee.rulings import Ruled
from sixgun.referee.step import Command, Step
from sixgun.rules.common.events import Event
from sixgun.rules.common.fight import Fight
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.sheet import MOST_HP


class CallSave(Command):
    """Call for a save. The view's `saves` lists those that the game has."""

    do: Literal["call_save"] = "call_save"
    fighter: Name
    save: Name

    def apply(self, step: Step) -> str:
        name = _living(step, self.fighter, "make a save")
        with blame("save"):
            save = Word(*step.rules.saves).read(self.save)
        _call(step, "save", name, what=save)
        return f"{name}'s save"


class CallMorale(Command):
    """Call for a side's morale to be checked."""

    do: Literal["call_morale"] = "call_morale"
    side: Name

    def apply(self, step: Step) -> str:
        sides = step.scene.fight.sides()
        side = which(self.side, sides, "side")
        if not any(each.standing and not each.hidden for each in sides[side]):
            raise SixgunError(f"Nobody of {side} is standing in sight to check morale.")
        _call(step, "morale", side)
        return f"morale for {side}"


class Hurt(Command):
    """Deal damage by the rules for a hit: a fall, a fire, a kick from a mule."""

    do: Literal["hurt"] = "hurt"
    fighter: Name
    damage: Annotated[int, Field(ge=1, le=MOST_HP)]
    reason: Remark = ""

    def apply(self, step: Step) -> str:
        name = _living(step, self.fighter, "take damage")
        _call(step, "hurt", name, what=self.reason, damage=self.damage)
        return f"damage to {name}"


def _living(step: Step, typed: str, what: str) -> str:
    fighter = step.fighter(typed)
    if fighter.status == Status.DEAD:
        raise SixgunError(f"{fighter.name} is dead, and cannot {what}.")
    return str(fighter.name)


def _call(step: Step, kind: str, who: str, **details: Any) -> None:
    scene = step.scene
    if scene.call:
        raise SixgunError("The dice for your last call are still wanted. Enter them, or undo it.")
    # Counted for each fighter apart, so that a call on one who is hidden moves nobody's dice.
    scene.calls[who] = scene.calls.get(who, 0) + 1
    scene.call = Call(moment=f"call {scene.calls[who]}|{who}", kind=kind, who=who, **details)


def make_call(step: Step, call: Call) -> None:
    scene = step.scene
    fight, dice = scene.fight.copy(), dice_for(step, call)
    try:
        events = _outcome(step, call, fight, dice)
    except DiceWanted as missing:
        call.wanted = list(missing.rolls)
        keep_dice(step, call, dice, told=False)
        return
    keep_dice(step, call, dice, told=True)
    with amending(step):
        scene.fight, scene.call = fight, None
    step.tell(events)


def _outcome(step: Step, call: Call, fight: Fight[Any, Any], dice: Dice) -> list[Event]:
    if call.kind == "save":
        return [step.rules.call_save(fight, call.who, call.what, dice)]
    if call.kind == "morale":
        return [step.rules.call_morale(fight, call.who, dice)]
    ruled = Ruled(f"{call.who} takes {call.damage} damage.", [fight[call.who]], call.what)
    beats = step.rules.hurt(fight, call.who, call.damage, dice)
    return [ruled, *(event for beat in beats for event in beat)]
