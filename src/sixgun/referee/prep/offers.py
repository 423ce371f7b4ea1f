"""Characters that players have offered, and the notes that came with them.

An offer is prep, which no undo reaches, but accepting it is a step. So the game records which are
accepted, and an undo puts the offer back among those waiting and takes its notes away again.
"""

from difflib import SequenceMatcher

from sixgun.referee.prep.state import OfferedCharacter, Prep
from sixgun.referee.state import Game
from sixgun.rules.common.sheet import notes_joined

ALIKE = 0.6  # the share of two texts that must match, for one to be an edit of the other


def accepted_as(game: Game, prep: Prep, ticket: str) -> str | None:
    """The id of the fighter that this offer became, if the referee has accepted it."""
    offer = prep.offers.get(ticket)
    return game.accepted.get(ticket) or (offer.get("accepted_as") if offer else None)


def waiting_offers(game: Game, prep: Prep) -> dict[str, OfferedCharacter]:
    """The offers that the referee has yet to answer, by ticket."""
    return {
        ticket: offer
        for ticket, offer in prep.offers.items()
        if offer["refusal"] is None and not accepted_as(game, prep, ticket)
    }


def reserved_ids(game: Game, prep: Prep) -> set[str]:
    """The ids of characters whose accepting was undone. A phone's seat may still hold each."""
    undone = (offer for ticket, offer in prep.offers.items() if ticket not in game.accepted)
    return {offer["given_id"] for offer in undone if "given_id" in offer}


def sheets_key(fighter_id: str, ticket: str) -> str:
    """Where a player's notes are kept, from the time that this offer is accepted."""
    return f"{fighter_id}\n{ticket}"


def notes_key(game: Game, prep: Prep, fighter_id: str) -> str:
    """Where the notes of this fighter's player are kept now."""
    tickets = [ticket for ticket, key in game.accepted.items() if key == fighter_id]
    keys = (sheets_key(fighter_id, ticket) for ticket in reversed(tickets))
    return next((key for key in keys if key in prep.notes), fighter_id)


def own_notes(game: Game, prep: Prep, fighter_id: str) -> str:
    return prep.notes.get(notes_key(game, prep, fighter_id), "")


def is_edit_of(old: str, new: str) -> bool:
    """Whether the new notes were written by someone who had the old."""
    shared = set(filter(str.strip, old.splitlines())) & set(new.splitlines())
    return bool(shared) or SequenceMatcher(None, old.split(), new.split()).ratio() >= ALIKE


def notes_updated(old: str, new: str) -> str:
    """Notes after a sheet has come back. A line that was edited is replaced, and no other goes."""
    was, now, lines = old.splitlines(), new.splitlines(), list[str]()
    for _, start, end, new_start, new_end in SequenceMatcher(None, was, now).get_opcodes():
        theirs, these = was[start:end], now[new_start:new_end]
        edited = SequenceMatcher(None, "\n".join(theirs), "\n".join(these)).ratio() >= ALIKE
        if not (edited and len(these) >= len(theirs)):
            lines += [each for each in theirs if each not in now]
        lines += these
    return notes_joined(None, "\n".join(lines)) or ""
