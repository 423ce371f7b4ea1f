"""Everything that can be asked of the referee's layer. Each command is named by its `do`."""

# mypy: implicit-reexport

from typing import Annotated

from pydantic import Field

from sixgun.referee.commands.arrivals import AddFighters, BringIn
from sixgun.referee.commands.asides import RollDice, Say
from sixgun.referee.commands.calls import CallMorale, CallSave, Heal, Hurt
from sixgun.referee.commands.calm import CallOpening, CeaseFire
from sixgun.referee.commands.campaign import Rest, SetSecrecy
from sixgun.referee.commands.cast import Rename, RenameSide, Retire
from sixgun.referee.commands.characters import (
    AcceptCharacter,
    EditOwn,
    OfferCharacter,
    RefuseCharacter,
)
from sixgun.referee.commands.choosing import Choose, LeaveToThemselves, RepeatChoices, Unchoose
from sixgun.referee.commands.conditions import SetCondition
from sixgun.referee.commands.deeds import RollForDeed, Rule
from sixgun.referee.commands.house import SetHouse
from sixgun.referee.commands.orders import Order
from sixgun.referee.commands.overrules import Modify, SetOrder
from sixgun.referee.commands.party import GainLevel, SetHere, ShareDollars
from sixgun.referee.commands.pictures import SetGround, SetPicture
from sixgun.referee.commands.places import PutAt, RemovePlace, SetPlace, SetSight
from sixgun.referee.commands.playing import PlayOut, Resolve
from sixgun.referee.commands.real_dice import EnterDice, SetDice
from sixgun.referee.commands.recaps import SetRecap, ShowRecaps
from sixgun.referee.commands.scenes import EndScene, OpenScene, OpenStreet, SetScene
from sixgun.referee.commands.shelf import (
    AddShelved,
    CopyShelved,
    DeleteShelved,
    EditShelved,
    MoveShelved,
    OpenShelved,
    RenameShelved,
    RestoreShelved,
    ShelveScene,
    UndoShelved,
)
from sixgun.referee.commands.shots import MoveShot, NameTargets
from sixgun.referee.commands.stock import AddStock, DropStock, KeepStock
from sixgun.referee.commands.values import SetValues

PlayerCommand = Annotated[
    Choose | EnterDice | SetDice | EditOwn | RollDice, Field(discriminator="do")
]

AnyCommand = Annotated[
    OpenScene
    | OpenStreet
    | SetScene
    | EndScene
    | AddFighters
    | BringIn
    | Rename
    | RenameSide
    | Retire
    | Choose
    | Unchoose
    | Order
    | SetPlace
    | SetSight
    | SetGround
    | SetPicture
    | RemovePlace
    | PutAt
    | SetCondition
    | RepeatChoices
    | LeaveToThemselves
    | Resolve
    | PlayOut
    | CallOpening
    | CeaseFire
    | Rule
    | RollForDeed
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
    | Heal
    | RollDice
    | Say
    | Rest
    | SetHere
    | ShareDollars
    | GainLevel
    | SetRecap
    | ShowRecaps
    | SetHouse
    | SetSecrecy
    | ShelveScene
    | OpenShelved
    | AddShelved
    | EditShelved
    | UndoShelved
    | CopyShelved
    | RenameShelved
    | MoveShelved
    | DeleteShelved
    | RestoreShelved
    | KeepStock
    | DropStock
    | AddStock
    | OfferCharacter
    | AcceptCharacter
    | RefuseCharacter
    | EditOwn,
    Field(discriminator="do"),
]
