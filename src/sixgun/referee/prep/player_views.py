"""What a player's phone shows of her own character, beyond the view that is pushed."""

from typing import Literal

from sixgun.core.text import listed
from sixgun.reading.recruits import recruits
from sixgun.reading.sheet_text import sheet_text
from sixgun.referee.commands.arguments import Keys
from sixgun.referee.commands.characters import (
    campaign_rules,
    not_a_players,
    own_character,
    players_own,
)
from sixgun.referee.desk import Desk
from sixgun.referee.prep.offers import accepted_as, own_notes
from sixgun.referee.prep.papers import SheetShown, sheet_shown
from sixgun.referee.step import Viewer
from sixgun.referee.views.shape import Shape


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


def character_draft(desk: Desk, text: str | None) -> CharacterDraft:
    """Read or roll up a character, exactly as it would be offered. Nothing is saved."""
    from sixgun.reading.people import read_people  # the table starts sooner without it

    game = desk.game
    rules, house = campaign_rules(game)
    assumed, remarks = list[str](), list[str]()
    if text is None:
        sheet = recruits(rules, house, 1, None)[0]
    else:
        reading = read_people(text, rules, house, "What you pasted")
        first, *others = reading.people
        sheet, assumed, remarks = first.without_defaults(), list(first.marked), first.guesses
        remarks += ["Only the first person in it is taken."] if others else []
        unused = [text for text in reading.ignored if text not in str(sheet.get("note", ""))]
        remarks += [f"Ignored: {' · '.join(unused[:20])}"] if unused else []
        dropped = not_a_players(rules) - {"note", "player", "side"}  # these she gets anyway
        if left_out := [key.replace("_", " ") for key in sheet if key in dropped]:
            remarks += [f"Left out, for the referee to give: {listed(left_out)}."]
    fighter, notes = own_character(game, sheet)
    shown = sheet_shown(rules, house, fighter.but(note=notes or None))
    return {"sheet": sheet, "shown": shown, "assumed": assumed, "remarks": remarks}


def offer_state(desk: Desk, ticket: str) -> OfferState:
    game, prep = desk.game, desk.prep
    if fighter_id := accepted_as(game, prep, ticket):
        playable = {each.id: each.name for each in desk.playable()}
        return {"state": "accepted", "name": playable.get(fighter_id, ""), "reason": ""}
    if offer := prep.offers.get(ticket):
        name, refusal = str(offer["sheet"]["name"]), offer["refusal"]
        state: Literal["waiting", "refused"] = "waiting" if refusal is None else "refused"
        return {"state": state, "name": name, "reason": refusal or ""}
    return {"state": "none", "name": "", "reason": ""}


def own_papers(desk: Desk, viewer: Viewer) -> list[OwnPapers]:
    game, prep = desk.game, desk.prep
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
        for each in filter(None, map(game.find, viewer.seat))
    ]
