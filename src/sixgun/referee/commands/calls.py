"""Rolls that the referee calls for: a save, morale, or damage from outside the fight."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.dice import Dice, DiceWanted, handful
from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Number, Word
from sixgun.core.notation import Damage
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name, Names, Remark, some_names
from sixgun.referee.dice import dice_for, keep_dice, wait_for
from sixgun.referee.rulings import Ruled
from sixgun.referee.state import Call
from sixgun.referee.step import Command, Step
from sixgun.rules.common.events import Event, damage_sum
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.morale import can_break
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
        return _call(step, Call(kind="save", who=fighter.id, what=save))


class CallMorale(Command):
    """Call for a side's morale to be checked."""

    do: Literal["call_morale"] = "call_morale"
    side: Name

    def apply(self, step: Step) -> str:
        sides = step.scene.fight.sides()
        side = step.side(self.side)
        if not any(map(can_break, sides[side])):
            raise SixgunError(
                f"Nobody of {side} is standing in sight, with the wits to check morale."
            )
        return _call(step, Call(kind="morale", who=side))


class Hurt(Command):
    """Deal damage by the rules for a hit: a fall, a fire, a kick from a mule."""

    do: Literal["hurt"] = "hurt"
    fighter: Name | None = None
    fighters: Names = Field(default=[], description="Several victims, who all take one roll.")
    damage: Annotated[int, Field(ge=1, le=MOST_HP)] | Name = Field(
        description='A number, or dice such as "3d6".'
    )
    reason: Remark = ""

    def apply(self, step: Step) -> str:
        named = [step.fighter(each) for each in filter(None, (self.fighter, *self.fighters))]
        if not named:
            raise SixgunError("Name whoever is hurt.")
        alive = {each.id: each for each in named if each.status != Status.DEAD}
        for dead in (each for each in named if each.id not in alive):
            if not alive:
                raise SixgunError(f"{dead.name} is dead, and cannot take damage.")
            step.notify(f"{dead.name} is dead, and cannot take damage.", about=dead)
        # The dice are a victim's. An NPC's are the referee's to roll, and the unseen move no dice.
        roller = min(alive.values(), key=lambda each: (each.unseen, each.player))
        call = Call(kind="hurt", who=roller.id, what=self.reason, victims=list(alive))
        call.damage = self._checked_damage()
        return _call(step, call)

    def _checked_damage(self) -> int | str:
        with blame("damage", "Damage"):
            if isinstance(self.damage, str) and "d" in self.damage.lower():
                return str(Damage.parse(self.damage))
            return int(Number(1, MOST_HP).read(self.damage))


def _living(step: Step, typed: str, what: str) -> Fighter:
    fighter = step.fighter(typed)
    if fighter.status == Status.DEAD:
        raise SixgunError(f"{fighter.name} is dead, and cannot {what}.")
    return fighter


def _call(step: Step, call: Call) -> str:
    scene, who = step.scene, call.who
    if scene.call:
        raise SixgunError("The dice for your last call are still wanted. Enter them, or undo it.")
    # Counted for each fighter apart, so that a call on one who is hidden moves nobody's dice.
    scene.calls = dict.fromkeys(call.victims, 0) | scene.calls | {who: scene.calls.get(who, 0) + 1}
    call.moment = f"call {scene.calls[who]}|{scene.dice_names.get(who, who)}"
    scene.call = call
    return _in_words(step, scene.call)


def make_call(step: Step, call: Call) -> None:
    scene = step.scene
    fight, dice = scene.fight.copy(), dice_for(step, call)
    try:
        events = _outcome(step, call, fight, dice)
    except DiceWanted as missing:
        wait_for(step, call, dice, missing)
        return
    keep_dice(step, call, dice)
    with amending(step, _in_words(step, call)):
        scene.fight, scene.call = fight, None
        step.tell(events)


def _in_words(step: Step, call: Call) -> str:
    if call.kind == "morale":
        return f"morale for {call.who}"
    who = some_names([step.scene.fight[key] for key in call.victims or [call.who]])
    return f"{who}'s save" if call.kind == "save" else f"damage to {who}"


def _outcome(step: Step, call: Call, fight: AnyFight, dice: Dice) -> list[Event]:
    if call.kind == "save":
        return [step.rules.call_save(fight, call.who, call.what, dice)]
    if call.kind == "morale":
        return [step.rules.call_morale(fight, call.who, dice)]
    damage, rolled = _damage(call, dice)
    events: list[Event] = []
    for key in call.victims or [call.who]:
        text = f"{fight[key].name} takes {damage} damage{rolled}."
        events.append(Ruled(text, [fight[key]], call.what))
        events += [event for beat in step.rules.hurt(fight, key, damage, dice) for event in beat]
    return events


def _damage(call: Call, dice: Dice) -> tuple[int, str]:
    """How much, and the sum behind it."""
    if isinstance(call.damage, int):
        return call.damage, ""
    damage = Damage.parse(call.damage)
    faces = dice.roll(handful(call.who, damage.dice, "damage taken"))
    return max(1, damage.total(faces)), f" ({damage_sum(damage, faces)})"
