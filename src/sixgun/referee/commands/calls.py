"""Rolls that the referee calls for: a save, morale, or damage from outside the fight."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.dice import Dice, DiceWanted
from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Word
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name, Remark
from sixgun.referee.replay import dice_for, keep_dice, wait_for
from sixgun.referee.rulings import Ruled
from sixgun.referee.state import Call
from sixgun.referee.step import Command, Step
from sixgun.rules.common.events import Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.sheet import MOST_HP


class CallSave(Command):
    """Call for a save. The view's `saves` lists those that the game has."""

    do: Literal["call_save"] = "call_save"
    fighter: Name
    save: Name

    def apply(self, step: Step) -> str:
        fighter = _living(step, self.fighter, "make a save")
        with blame("save"):
            save = Word(*step.rules.saves).read(self.save)
        _call(step, "save", fighter.id, what=save)
        return f"{fighter.name}'s save"


class CallMorale(Command):
    """Call for a side's morale to be checked."""

    do: Literal["call_morale"] = "call_morale"
    side: Name

    def apply(self, step: Step) -> str:
        sides = step.scene.fight.sides()
        side = step.side(self.side)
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
        fighter = _living(step, self.fighter, "take damage")
        _call(step, "hurt", fighter.id, what=self.reason, damage=self.damage)
        return f"damage to {fighter.name}"


def _living(step: Step, typed: str, what: str) -> Fighter:
    fighter = step.fighter(typed)
    if fighter.status == Status.DEAD:
        raise SixgunError(f"{fighter.name} is dead, and cannot {what}.")
    return fighter


def _call(step: Step, kind: str, who: str, what: str = "", damage: int = 0) -> None:
    scene = step.scene
    if scene.call:
        raise SixgunError("The dice for your last call are still wanted. Enter them, or undo it.")
    # Counted for each fighter apart, so that a call on one who is hidden moves nobody's dice.
    scene.calls[who] = scene.calls.get(who, 0) + 1
    moment = f"call {scene.calls[who]}|{scene.dice_names.get(who, who)}"
    scene.call = Call(moment=moment, kind=kind, who=who, what=what, damage=damage)


def make_call(step: Step, call: Call) -> None:
    scene = step.scene
    fight, dice = scene.fight.copy(), dice_for(step, call)
    try:
        events = _outcome(step, call, fight, dice)
    except DiceWanted as missing:
        wait_for(step, call, dice, missing)
        return
    keep_dice(step, call, dice)
    with amending(step):
        scene.fight, scene.call = fight, None
    step.tell(events)


def _outcome(step: Step, call: Call, fight: AnyFight, dice: Dice) -> list[Event]:
    if call.kind == "save":
        return [step.rules.call_save(fight, call.who, call.what, dice)]
    if call.kind == "morale":
        return [step.rules.call_morale(fight, call.who, dice)]
    victim = fight[call.who]
    ruled = Ruled(f"{victim.name} takes {call.damage} damage.", [victim], call.what)
    beats = step.rules.hurt(fight, call.who, call.damage, dice)
    return [ruled, *(event for beat in beats for event in beat)]
