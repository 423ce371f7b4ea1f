"""Players' own characters: making one on a phone, the referee's answer, and her own papers."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import Field

from sixgun.referee.commands import OfferCharacter
from sixgun.referee.commands.characters import Ticket
from sixgun.referee.prep import player_views, views
from sixgun.referee.step import THE_TABLE
from sixgun.web.routes.callers import REFEREE_ONLY, SeatToken, TheTable, token_of
from sixgun.web.shapes import Asking, Done

MOST_PASTED = 10_000

router = APIRouter(prefix="/api", tags=["pages only"])
INVITED = [Depends(token_of("invitation"))]


class CharacterWanted(Asking):
    text: Annotated[str, Field(max_length=MOST_PASTED)] | None = Field(
        default=None, description="A stat line or a sheet. With none, one is rolled up."
    )


@router.post("/seat/character", dependencies=INVITED)
def draft_character(wanted: CharacterWanted, table: TheTable) -> player_views.CharacterDraft:
    return player_views.character_draft(table.desk, wanted.text)


@router.post("/seat/offer", dependencies=INVITED)
def offer_character(command: OfferCharacter, table: TheTable) -> Done:
    return Done(notices=table.do(command, by=THE_TABLE))


@router.get("/seat/offer", dependencies=INVITED)
def offer_state(ticket: Ticket, table: TheTable) -> player_views.OfferState:
    return player_views.offer_state(table.desk, ticket)


@router.get("/seat/papers")
def own_papers(table: TheTable, token: SeatToken) -> list[player_views.OwnPapers]:
    return player_views.own_papers(table.desk, table.viewer(token))


@router.get("/referee/offers", dependencies=REFEREE_ONLY)
def waiting(table: TheTable) -> list[views.Waiting]:
    return views.waiting(table.desk)
