"""Rolls that the referee calls for: a save, morale, or damage or healing from outside the fight."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.dice import Dice, DiceWanted
from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Word
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name, Names, NumberOrDice, Remark, some_names
from sixgun.referee.deeds import roll_for
from sixgun.referee.dice import dice_for, keep_dice, wait_for
from sixgun.referee.rulings import Healed, Ruled
from sixgun.referee.state import Call
from sixgun.referee.step import Command, Step
from sixgun.rules.common.amounts import Amount, roll_amount
from sixgun.rules.common.events import Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.morale import MoraleCall, can_be_called, can_break

IN_WORDS = {
    "save": "{}'s save",
    "deed": "the roll for {}'s deed",
    "morale": "morale for {}",
    "hurt": "damage to {}",
    "heal": "healing for {}",
}


class CallSave(Command):
    """Call for a save. The view's `saves` lists those that the game has."""

    do: Literal["call_save"] = "call_save"
    fighter: Name
    save: Name

    def apply(self, step: Step) -> str:
        (fighter,) = _those_who(step, [self.fighter], _alive, "cannot make a save")
        with blame("save"):
            save = Word(*step.rules.saves).read(self.save)
        return start_call(step, Call(kind="save", who=fighter.id, what=save))


class CallMorale(Command):
    """Call for one roll of morale: for a side, or for these fighters alone, even if they wait."""

    do: Literal["call_morale"] = "call_morale"
    side: Name | None = None
    fighters: Names = Field(default=[], description="In place of a side.")
    modifier: int = Field(default=0, ge=-20, le=20, description="Above 0 helps them.")

    def apply(self, step: Step) -> str:
        if self.fighters:
            named = _those_who(step, self.fighters, can_be_called, "cannot check morale")
            return start_call(step, _on_all("morale", named, modifier=self.modifier))
        if not self.side:
            raise SixgunError("Name a side, or whoever is to check morale.")
        side = step.side(self.side)
        if not any(map(can_break, step.scene.fight.sides()[side])):
            raise SixgunError(
                f"Nobody of {side} is standing in sight, with the wits to check morale."
            )
        return start_call(step, Call(kind="morale", who=side, modifier=self.modifier))


class Hurt(Command):
    """Deal damage by the rules for a hit: a fall, a fire, a kick from a mule."""

    do: Literal["hurt"] = "hurt"
    fighter: Name | None = None
    fighters: Names = Field(
        default=[],
        description="Several victims, who all take one roll. "
        "It does not reach those who have fled, or have yet to arrive.",
    )
    damage: NumberOrDice
    reason: Remark = ""

    def apply(self, step: Step) -> str:
        names = [name for name in (self.fighter, *self.fighters) if name]
        if not names:
            raise SixgunError("Name whoever is hurt.")
        victims = _those_who(
            step,
            names,
            lambda each: _alive(each) and (each.present or names == [self.fighter]),
            "cannot take damage",
        )
        with blame("damage", "Damage"):
            damage = Amount().read(self.damage)
        return start_call(step, _on_all("hurt", victims, what=self.reason, damage=damage))


class Heal(Command):
    """Give hit points back, up to full. All who are named share one roll."""

    do: Literal["heal"] = "heal"
    fighters: Annotated[Names, Field(min_length=1)]
    amount: NumberOrDice
    reason: Remark = ""

    def apply(self, step: Step) -> str:
        patients = _those_who(step, self.fighters, _alive, "cannot be healed")
        with blame("amount", "Amount"):
            amount = Amount().read(self.amount)
        for each in (each for each in patients if each.status == Status.DOWN):
            step.notify(f"{each.name} is still down. Set the status too.", about=each)
        return start_call(step, _on_all("heal", patients, what=self.reason, damage=amount))


def _alive(fighter: Fighter) -> bool:
    return fighter.status != Status.DEAD


def _those_who(
    step: Step, names: Sequence[str], can: Callable[[Fighter], bool], cannot: str
) -> list[Fighter]:
    """Those of the named who can. The referee hears of the rest, or is refused if that is all."""
    named = step.fighters(names)
    left_out = {
        f"{each.name} {_why_not(each)}, and {cannot}.": each for each in named if not can(each)
    }
    if len(left_out) == len(named):
        raise SixgunError(" ".join(left_out))
    for why, each in left_out.items():
        step.notify(why, about=each)
    return list(filter(can, named))


def _why_not(fighter: Fighter) -> str:
    if fighter.status == Status.YIELDED:
        return f"has {fighter.state}"
    if fighter.state:
        return f"is {fighter.state}"
    return "has yet to arrive" if fighter.arrives else "is mindless"


def _on_all(kind: str, fighters: Sequence[Fighter], **keys: object) -> Call:
    """One of them rolls for all: an NPC before a player, and never the unseen before the seen."""
    roller = min(fighters, key=lambda each: (each.unseen, each.player))
    victims = [each.id for each in fighters]
    return Call.model_validate({"kind": kind, "who": roller.id, "victims": victims, **keys})


def start_call(step: Step, call: Call) -> str:
    """Have a call rolled once the command is applied, and give its label for undo."""
    scene, who = step.scene, call.who
    step.between_calls()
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
    if call.kind == "morale" and not call.victims:
        return f"morale for {call.who}"
    who = some_names([step.scene.fight[key] for key in call.victims or [call.who]])
    return IN_WORDS[call.kind].format(who)


def _outcome(step: Step, call: Call, fight: AnyFight, dice: Dice) -> list[Event]:
    if call.kind == "save":
        return [step.rules.call_save(fight, call.who, call.what, dice)]
    if call.kind == "deed":
        return [roll_for(step.rules, step.scene, call, fight, dice)]
    if call.kind == "morale":
        called = MoraleCall(call.who, call.victims, call.modifier)
        return [step.rules.call_morale(fight, called, dice)]
    if call.kind == "heal":
        amount, rolled = roll_amount(call.damage, call.who, "healing", dice)
        return [_heal(fight, fight[key], amount, rolled, call.what) for key in call.victims]
    damage, rolled = roll_amount(call.damage, call.who, "damage taken", dice)
    events: list[Event] = []
    for key in call.victims or [call.who]:
        text = f"{fight[key].name} takes {damage} damage{rolled}."
        events.append(Ruled(text, [fight[key]], call.what, aloud=""))
        events += [event for beat in step.rules.hurt(fight, key, damage, dice) for event in beat]
    return events


def _heal(fight: AnyFight, before: Fighter, amount: int, rolled: str, reason: str) -> Event:
    hp = min(before.max_hp, before.hp + amount) if _alive(before) else before.hp
    return Healed(before, fight.put(before.but(hp=hp)), f"{amount}{rolled}", reason)
