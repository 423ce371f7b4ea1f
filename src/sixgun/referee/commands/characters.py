"""Players' own characters: offered from a phone, accepted by the referee, and kept up by her."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Maybe, Text, read_fields
from sixgun.core.text import as_it_looks, fold, quoted
from sixgun.reading.scene_writing import short_sheet
from sixgun.reading.weapons import sheet_fields
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Keys, Name, Remark
from sixgun.referee.commands.arrivals import AddFighters
from sixgun.referee.naming import plain_name
from sixgun.referee.party import beside_the_party, kept_in, party_side
from sixgun.referee.prep import offers
from sixgun.referee.prep.state import OfferedCharacter
from sixgun.referee.saving import house_of
from sixgun.referee.state import Game
from sixgun.referee.step import Command, Stale, Step
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.sheet import MOST_NOTE, PARTY, REFEREES_OWN

MOST_WAITING = 30
MOST_OFFERS = 100  # answered ones are kept too, until their phones have surely heard

Ticket = Annotated[
    str, Field(min_length=8, max_length=64, description="Any unique text, which the phone keeps.")
]


def not_a_players(rules: Rules) -> set[str]:
    """The keys of a sheet that are the referee's to give."""
    return {*REFEREES_OWN, *rules.for_one_scene} - {"conditions"}


def campaign_rules(game: Game) -> tuple[Rules, object]:
    """The game and the house rules that characters are made by. A scene's own may be a secret."""
    if not game.rules:
        raise SixgunError("The referee has not chosen a game yet. Try again in a moment.")
    return game.rule_set, house_of(game.rule_set, game.house).played


def own_character(game: Game, keys: Keys) -> tuple[Fighter, str]:
    """The character that a player's sheet gives, and her notes."""
    rules, house = campaign_rules(game)
    values = read_fields(sheet_fields(rules, house), keys)
    own = {key: value for key, value in values.items() if key not in not_a_players(rules)}
    own |= {"name": plain_name(own["name"])} if "name" in own else {}
    return _without_secrets(rules.new_fighter(own, house)), values.get("note") or ""


def players_own(rules: Rules, house: object, fighter: Fighter, notes: str) -> Fighter:
    """A character as her player may take her away: with her own notes, and not the referee's."""
    blank, left_out = rules.new_fighter({"name": fighter.name}, house), not_a_players(rules)
    usual = {key: value for key, value in vars(blank).items() if key in left_out}
    return _without_secrets(rules.holster(fighter)).but(**usual | {"note": notes or None})


def _without_secrets(fighter: Fighter) -> Fighter:
    for secret in [each for each in fighter.conditions if each.secret]:
        fighter = fighter.without_condition(secret.name)
    return fighter


class OfferCharacter(Command):
    """Hand the referee a character to accept. It is no step, and other players are not told."""

    for_players: ClassVar[bool] = True
    do: Literal["offer_character"] = "offer_character"
    ticket: Ticket
    sheet: Keys | None = Field(description="Its `note` is the player's own. Null withdraws it.")

    def apply(self, step: Step) -> str:
        prep, game = step.prep, step.game
        if offers.accepted_as(game, prep, self.ticket):
            raise Stale("The referee has already accepted this character.")
        if self.sheet is None:
            prep.put("offers", self.ticket, None)
            return ""
        waiting = {*offers.waiting_offers(game, prep), self.ticket}
        if len(waiting) > MOST_WAITING:
            raise SixgunError(
                f"{MOST_WAITING} characters are waiting already. Ask the referee to answer them."
            )
        fighter, notes = own_character(game, self.sheet)
        sheet = short_sheet(*campaign_rules(game), fighter, also={"dollars"} & self.sheet.keys())
        offer: OfferedCharacter = {"sheet": sheet, "notes": notes, "refusal": None}
        prep.put("offers", self.ticket, {**prep.offers.get(self.ticket, {}), **offer})
        if len(prep.offers) > MOST_OFFERS:
            prep.put("offers", next(each for each in prep.offers if each not in waiting), None)
        return ""


def _waiting(step: Step, ticket: str) -> OfferedCharacter:
    if ticket not in offers.waiting_offers(step.game, step.prep):
        raise Stale("That character is no longer waiting.")
    return step.prep.offers[ticket]


def namesake(game: Game, name: object) -> Fighter | None:
    """The kept fighter who has this name, in any letter case."""
    wanted = fold(as_it_looks(str(name)))
    return next((f for f in kept_in(game).values() if fold(as_it_looks(f.name)) == wanted), None)


class AcceptCharacter(Command):
    """Add a player's character to the party: to the open scene, or else to the roster."""

    do: Literal["accept_character"] = "accept_character"
    ticket: Ticket
    values: Keys = Field(default={}, description="Keys to lay over the player's sheet.")
    update: bool = Field(
        default=False, description="Give the character of this name these figures."
    )

    def apply(self, step: Step) -> str:
        game, offer = step.game, _waiting(step, self.ticket)
        sheet = offer["sheet"] | self.values
        known = namesake(game, sheet["name"])
        playable = known and known.player and known.status != Status.DEAD
        if known and not (self.update and playable):
            instead = ", or update that one" if playable else ""
            instead = ": that one is dead" if known.status == Status.DEAD else instead
            raise SixgunError(
                f"The campaign already has a {quoted(known.name)}. Give another name{instead}."
            )
        if known:
            sheet = _left_unsaid(game) | sheet | {"name": known.name}
        else:
            sheet = {"side": party_side(game) or PARTY, **beside_the_party(game), **sheet}
        game.accepted[self.ticket] = ""  # so that an id which is reserved for it is free
        AddFighters(fighters=[sheet | {"player": True}], update=bool(known)).apply(step)
        fighter = kept_in(game)[step.added[-1]]
        self._hand_over_notes(step, fighter, offer["notes"], is_new=known is None)
        game.accepted[self.ticket] = fighter.id
        step.prep.put("offers", self.ticket, {**offer, "given_id": fighter.id})
        return f"{'updating' if known else 'accepting'} {fighter.name}"

    def _hand_over_notes(self, step: Step, fighter: Fighter, notes: str, *, is_new: bool) -> None:
        """Give the sheet's notes to the character's player, unless they may be another player's."""
        game, prep, key = step.game, step.prep, offers.sheets_key(fighter.id, self.ticket)
        hers = "" if is_new else offers.own_notes(game, prep, fighter.id)
        seated = not is_new and any(fighter.id in seat for seat in step.seats)
        if notes and seated and not offers.is_edit_of(hers, notes):
            step.notify(
                f"The sheet's notes are left out. They are not those of {fighter.name}'s player."
            )
        elif notes or is_new:
            prep.put("notes", key, offers.notes_updated(prep.notes.get(key, hers), notes))


def _left_unsaid(game: Game) -> Keys:
    """The usual values, for keys that an update's sheet leaves out. Gear and money stay as is."""
    rules, house = campaign_rules(game)
    blank = rules.write_fighter(rules.new_fighter({"name": "Nobody"}, house), house)
    left_out = {"gear", "dollars", *not_a_players(rules), *(f"max_{key}" for key in blank)}
    return {key: value for key, value in blank.items() if key not in left_out}


class RefuseCharacter(Command):
    """Send a player's character back, with a word on why. It is no step."""

    do: Literal["refuse_character"] = "refuse_character"
    ticket: Ticket
    reason: Remark = ""

    def apply(self, step: Step) -> str:
        with blame("reason", "Reason"):
            reason = Maybe(Text(300)).read(self.reason) or ""
        offer = _waiting(step, self.ticket)
        step.prep.put("offers", self.ticket, {**offer, "refusal": reason})
        if any(offer.get("given_id") in seat for seat in step.seats):  # accepted, and undone
            step.notify(
                f"The phone that sent {offer['sheet']['name']} has taken a seat since, and will "
                "not show your answer. Tell the player, who can leave the seat and send another."
            )
        return ""


class EditOwn(Command):
    """Change a character's gear or drawn face; or her player's notes, which undo leaves alone."""

    for_players: ClassVar[bool] = True
    do: Literal["edit_own"] = "edit_own"
    fighter: Name
    gear: str | None = None
    face: str | None = None
    notes: str | None = None

    def apply(self, step: Step) -> str:
        fighter = step.own(self.fighter)
        if self.notes is not None:
            with blame("notes", "Notes"):
                notes = Maybe(Text(MOST_NOTE)).read(self.notes) or ""
            step.prep.put("notes", offers.notes_key(step.game, step.prep, fighter.id), notes)
        given = self.model_dump(include={"gear", "face"}, exclude_none=True)
        if not given:
            return ""
        with amending(step, ruling=None):
            step.game.put(fighter.but(**read_fields(step.rules.sheet(step.house), given)))
        return f"a change to {fighter.name}'s {' and '.join(given)}"
