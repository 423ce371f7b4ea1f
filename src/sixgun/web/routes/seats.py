"""For players: taking a seat, playing from it, and leaving it."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from sixgun.hosting.table import own_tap
from sixgun.referee.commands import PlayerCommand
from sixgun.referee.commands.arguments import Names
from sixgun.web.routes.callers import InvitationToken, SeatToken, TheTable
from sixgun.web.shapes import Answer, Asking, Done, Tap

router = APIRouter(prefix="/api/seat", tags=["players"])

OldToken = Annotated[str, Field(max_length=200)]


class SeatWanted(Asking):
    fighters: Annotated[Names, Field(min_length=1, description="From the view's `free_seats`.")]
    tap: Annotated[str, Field(min_length=16, max_length=64)] | None = Field(
        default=None,
        description="Random text. Sent again, it gives the same seat's token, so keep it secret.",
    )
    instead_of: OldToken = Field(default="", description="A seat's token, to give that seat up.")


class SeatsRemembered(Asking):
    tokens: Annotated[list[OldToken], Field(max_length=20)]


class SeatHeld(Answer):
    token: str
    fighters: list[str]


class Seated(Answer):
    token: str


class PlayerStep(Asking):
    commands: Annotated[list[PlayerCommand], Field(min_length=1, max_length=20)]
    tap: Tap = None


@router.post("")
def take_seat(wanted: SeatWanted, table: TheTable, _: InvitationToken) -> Seated:
    """Trade the invitation's token for a seat's."""
    return Seated(token=table.take_seat(wanted.fighters, wanted.tap, wanted.instead_of))


@router.post("/held", tags=["pages only"])
def seats_held(remembered: SeatsRemembered, table: TheTable, _: InvitationToken) -> list[SeatHeld]:
    """Which of the seats that a phone remembers are at this table, and whom each plays."""
    held = [token for token in remembered.tokens if table.tokens.seat_of(token)]
    return [SeatHeld(token=token, fighters=table.played_by(token)) for token in held]


@router.delete("")
def leave_seat(table: TheTable, token: SeatToken) -> Done:
    table.free_seat(table.tokens.seat_of(token) or [])
    return Done(notices=[])


@router.post("/commands")
def play(step: PlayerStep, table: TheTable, token: SeatToken) -> Done:
    """Choose or roll for this seat's fighters, as one step."""
    return Done(
        notices=table.do(*step.commands, by=table.viewer(token), tap=own_tap(token, step.tap))
    )
