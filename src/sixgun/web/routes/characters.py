"""Players' own characters: making one on a phone, the referee's answer, and her own papers."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import Field

from sixgun.reading.recruits import recruits
from sixgun.reading.sheet_text import sheet_text
from sixgun.referee.commands import OfferCharacter
from sixgun.referee.commands.arguments import Keys
from sixgun.referee.commands.characters import Ticket, campaign_rules, own_character, players_own
from sixgun.referee.prep import views
from sixgun.referee.prep.offers import accepted_as, own_notes
from sixgun.referee.prep.papers import SheetShown, sheet_shown
from sixgun.referee.step import THE_TABLE
from sixgun.referee.views.shape import Shape
from sixgun.web.routes.callers import REFEREE_ONLY, SeatToken, TheTable, token_of
from sixgun.web.shapes import Asking, Done

MOST_PASTED = 10_000

router = APIRouter(prefix="/api", tags=["pages only"])
INVITED = [Depends(token_of("invitation"))]


class CharacterWanted(Asking):
    text: Annotated[str, Field(max_length=MOST_PASTED)] | None = Field(
        default=None, description="A stat line or a sheet. With none, one is rolled up."
    )


class CharacterDraft(Shape):
    sheet: Keys
    shown: SheetShown
    assumed: list[str]
    remarks: list[str]


class OfferState(Shape):
    state: Literal["none", "waiting", "accepted", "refused"]
    name: str
    """Empty for one who was accepted, but has no seat to be taken now."""
    reason: str


class OwnPapers(Shape):
    name: str
    gear: str
    notes: str
    text: str
    """The whole sheet, which pastes back in."""


@router.post("/seat/character", dependencies=INVITED)
def draft_character(wanted: CharacterWanted, table: TheTable) -> CharacterDraft:
    """Read or roll up a character, exactly as it would be offered. Nothing is saved."""
    from sixgun.reading.people import read_people  # the table starts sooner without it

    game = table.desk.game
    rules, house = campaign_rules(game)
    assumed, remarks = list[str](), list[str]()
    if wanted.text is None:
        sheet = recruits(rules, house, 1, None)[0]
    else:
        reading = read_people(wanted.text, rules, house, "What you pasted")
        first, *others = reading.people
        sheet, assumed, remarks = first.without_defaults(), list(first.assumed), first.guesses
        remarks += ["Only the first person in it is taken."] if others else []
        remarks += [f"Ignored: {' · '.join(reading.ignored[:20])}"] if reading.ignored else []
    fighter, notes = own_character(game, sheet)
    shown = sheet_shown(rules, house, fighter.but(note=notes or None))
    return {"sheet": sheet, "shown": shown, "assumed": assumed, "remarks": remarks}


@router.post("/seat/offer", dependencies=INVITED)
def offer_character(command: OfferCharacter, table: TheTable) -> Done:
    return Done(notices=table.do(command, by=THE_TABLE))


@router.get("/seat/offer", dependencies=INVITED)
def offer_state(ticket: Ticket, table: TheTable) -> OfferState:
    game, prep = table.desk.game, table.desk.prep
    if fighter_id := accepted_as(game, prep, ticket):
        playable = {each.id: each.name for each in table.desk.playable()}
        return {"state": "accepted", "name": playable.get(fighter_id, ""), "reason": ""}
    if offer := prep.offers.get(ticket):
        name, refusal = str(offer["sheet"]["name"]), offer["refusal"]
        state: Literal["waiting", "refused"] = "waiting" if refusal is None else "refused"
        return {"state": state, "name": name, "reason": refusal or ""}
    return {"state": "none", "name": "", "reason": ""}


@router.get("/seat/papers")
def own_papers(table: TheTable, token: SeatToken) -> list[OwnPapers]:
    game, prep = table.desk.game, table.desk.prep
    rules, house = campaign_rules(game)
    return [
        {
            "name": each.name,
            "gear": each.gear or "",
            "notes": own_notes(game, prep, each.id),
            "text": sheet_text(
                rules, house, players_own(rules, house, each, own_notes(game, prep, each.id))
            ),
        }
        for each in filter(None, map(game.find, table.viewer(token).seat))
    ]


@router.get("/referee/offers", dependencies=REFEREE_ONLY)
def waiting(table: TheTable) -> list[views.Waiting]:
    return views.waiting(table.desk)
