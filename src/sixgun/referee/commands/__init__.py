"""Everything that can be asked of the referee's layer. Each command is named by its `do`."""

from typing import Annotated

from pydantic import Field

from sixgun.referee.commands.arrivals import AddFighters, BringIn
from sixgun.referee.commands.calls import CallMorale, CallSave, Hurt
from sixgun.referee.commands.campaign import Rest, SetHouse, SetSecrecy
from sixgun.referee.commands.cast import Rename, Retire
from sixgun.referee.commands.choosing import Choose, LeaveToThemselves, RepeatChoices
from sixgun.referee.commands.overrules import Modify, SetOrder, SetValues
from sixgun.referee.commands.playing import PlayOut, Resolve
from sixgun.referee.commands.real_dice import EnterDice, SetDice
from sixgun.referee.commands.scenes import EndScene, OpenScene, OpenStreet, SetScene
from sixgun.referee.commands.shots import MoveShot, NameTargets

PlayerCommand = Annotated[Choose | EnterDice | SetDice, Field(discriminator="do")]

AnyCommand = Annotated[
    OpenScene
    | OpenStreet
    | SetScene
    | EndScene
    | AddFighters
    | BringIn
    | Rename
    | Retire
    | Choose
    | RepeatChoices
    | LeaveToThemselves
    | Resolve
    | PlayOut
    | EnterDice
    | SetDice
    | SetValues
    | MoveShot
    | NameTargets
    | Modify
    | SetOrder
    | CallSave
    | CallMorale
    | Hurt
    | Rest
    | SetHouse
    | SetSecrecy,
    Field(discriminator="do"),
]

__all__ = [
    "AddFighters",
    "AnyCommand",
    "BringIn",
    "CallMorale",
    "CallSave",
    "Choose",
    "EndScene",
    "EnterDice",
    "Hurt",
    "LeaveToThemselves",
    "Modify",
    "MoveShot",
    "NameTargets",
    "OpenScene",
    "OpenStreet",
    "PlayOut",
    "PlayerCommand",
    "Rename",
    "RepeatChoices",
    "Resolve",
    "Rest",
    "Retire",
    "SetDice",
    "SetHouse",
    "SetOrder",
    "SetScene",
    "SetSecrecy",
    "SetValues",
]
