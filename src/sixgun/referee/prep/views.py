"""What the referee's pages show of her prep. None of it is in any view that is pushed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from sixgun.core.errors import SixgunError
from sixgun.core.fields import read_fields, write_fields
from sixgun.core.text import fold, listed
from sixgun.reading.house import default_house
from sixgun.reading.weapons import sheet_fields
from sixgun.referee.commands.arrivals import AddFighters
from sixgun.referee.commands.characters import (
    AcceptCharacter,
    campaign_rules,
    namesake,
    players_own,
)
from sixgun.referee.commands.values import values_by_name
from sixgun.referee.desk import Desk
from sixgun.referee.party import kept_in, living_players
from sixgun.referee.prep.edits import last_edit
from sixgun.referee.prep.offers import own_notes, waiting_offers
from sixgun.referee.prep.papers import ChartShown, SheetShown, charts_shown, sheet_shown
from sixgun.referee.prep.rehearsal import Rehearsal
from sixgun.referee.prep.state import Keys, Shelved, sheets_in
from sixgun.referee.prep.stock import in_stock, sheet_under
from sixgun.referee.saving import house_of
from sixgun.referee.state import Game
from sixgun.referee.step import THE_REFEREE, Step
from sixgun.referee.views.everyone import view
from sixgun.referee.views.referee import behind_the_screen
from sixgun.referee.views.shape import Shape
from sixgun.referee.views.shapes import GameView
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.place_changes import in_sight_of
from sixgun.rules.common.places import yards


class OnTheShelf(Shape):
    name: str
    opening: str
    npcs: int
    places: int
    has_dice: bool


class Shelf(Shape):
    scenes: list[OnTheShelf]
    bin: list[OnTheShelf]
    """The latest deleted first."""


class Prepared(Shape):
    """A prepared scene as it would open now."""

    key: str
    """It stays the same when the scene is renamed."""
    view: GameView
    kept: list[str]
    """Those in it who come as the campaign keeps them."""
    values: dict[str, Keys]
    """Each fighter's, by name."""
    remarks: list[str]
    undo: str | None
    """What `undo_shelved` would take back."""


class InStock(Shape):
    shown: SheetShown
    sheet: Keys
    hit_dice: str | None
    own: bool


class OnTheRoster(Shape):
    name: str
    player: bool
    condition: str
    in_play: bool
    own_notes: str


class Waiting(Shape):
    ticket: str
    shown: SheetShown
    namesake: SheetShown | None
    """The kept fighter of the same name."""
    overwritten: SheetShown
    """As he would be after an update. If there can be none, it is the sheet that was sent."""


class Arrivals(Shape):
    """The fighters that an `add_fighters` would store."""

    people: list[SheetShown]
    kept: list[str]
    """Those of the names that the campaign keeps already, whom `update` would change."""
    notices: list[str]


class Paper(Shape):
    credit: str
    view: GameView
    cast: list[SheetShown]
    """With the referee's notes."""
    characters: list[SheetShown]
    """The player characters, with their players' own notes and nothing of the referee's."""
    charts: list[ChartShown]
    yards: dict[str, dict[str, float]]
    """From each place to those in sight of it."""


def scratch_step(desk: Desk, shelved: str | None) -> Step:
    """A step that is never saved: in the prepared scene of this name, or else in the campaign."""
    if shelved:
        return desk.rehearsal(shelved, "editing").step
    desk.history.refresh()
    return desk.new_step()


def shelf(desk: Desk) -> Shelf:
    prep = desk.prep
    return {
        "scenes": [_on_the_shelf(each) for each in prep.shelf],
        "bin": [_on_the_shelf(prep.scenes[key]) for key in prep.listed("bin")],
    }


def _on_the_shelf(shelved: Shelved) -> OnTheShelf:
    keys, sheets = shelved["scene"], sheets_in(shelved["scene"])
    return {
        "name": shelved["name"],
        "opening": str(keys.get("opening", "fight")),
        "npcs": sum(not sheet.get("player") for sheet in sheets),
        "places": len(cast(list[Keys], keys.get("place", []))),
        "has_dice": any("rolls" in sheet for sheet in sheets),
    }


def prepared(rehearsal: Rehearsal) -> Prepared:
    game, prep = rehearsal.game, rehearsal.step.prep
    sheet = game.rule_set.sheet(rehearsal.step.house)
    on_shelf = prep.key_of(rehearsal.shelved["name"])
    return {
        "key": on_shelf,
        "values": {
            f.name: write_fields(sheet, values_by_name(game, f)) for f in game.cast.values()
        },
        "undo": last_edit(prep, on_shelf),
        "view": _view_of(rehearsal.game),
        "kept": [each.name for key, each in rehearsal.game.cast.items() if key in rehearsal.kept],
        "remarks": [*rehearsal.remarks, *_from_its_file(rehearsal.shelved)],
    }


def _from_its_file(shelved: Shelved) -> Iterator[str]:
    """Remarks on what came from the scene's file, and cannot be changed in the editor."""
    how = "To change that, download the scene and edit its file."
    keys = map(fold, cast(Keys, shelved["scene"].get("house", {})))
    if own := [key for key in keys if key != "morale"]:  # which has a box in the editor
        yield f"It has house rules of its own: {listed(own)}. {how}"
    if names := [str(sheet["name"]) for sheet in sheets_in(shelved["scene"]) if "rolls" in sheet]:
        yield f"The first dice of {listed(names)} are written in it, and are not rolled. {how}"


def _view_of(game: Game) -> GameView:
    return {**view(game, [], THE_REFEREE), "referee": behind_the_screen(game, ())}


def arrivals(step: Step, command: AddFighters) -> Arrivals:
    command.apply(step)
    added = filter(None, map(step.game.find, dict.fromkeys(step.added)))
    return {
        "people": [_in_scene(step.game, each) for each in added],
        "kept": step.namesakes,
        "notices": list(step.notices),
    }


def _in_scene(game: Game, fighter: Fighter) -> SheetShown:
    aiming = fighter.but(target=values_by_name(game, fighter)["target"])
    return sheet_shown(game.rule_set, game.house_in_force.played, aiming)


def _shown(game: Game, fighter: Fighter | Keys) -> SheetShown:
    """A stock NPC or a player's character in words, by the campaign's house rules."""
    rules, house = campaign_rules(game)
    if isinstance(fighter, Fighter):
        return sheet_shown(rules, house, fighter)
    try:
        values = read_fields(sheet_fields(rules, house), fighter)
    except SixgunError as error:  # it must still be listed, to be mended or dropped
        values = {"name": fighter["name"], "note": f"No longer fits the house rules. {error.plain}"}
    return sheet_shown(rules, house, rules.new_fighter(values, house))


def stock(desk: Desk) -> list[InStock]:
    game, prep = desk.game, desk.prep
    rules, house = game.rule_set, house_of(game.rule_set, game.house)
    return [
        {
            "shown": _shown(game, sheet := sheet_under(rules, house, each)),
            "sheet": sheet,
            "hit_dice": each["hit_dice"],
            "own": fold(str(each["sheet"]["name"])) in prep.stock,
        }
        for each in in_stock(rules, prep).values()
    ]


def roster(desk: Desk) -> list[OnTheRoster]:
    game, prep = desk.game, desk.prep
    return [
        {
            "name": each.name,
            "player": each.player,
            "condition": ", ".join(filter(None, (each.state, game.rule_set.numbers(each)))),
            "in_play": game.open_scene is not None and each.id in game.cast,
            "own_notes": own_notes(game, prep, each.id) if each.player else "",
        }
        for each in sorted(kept_in(game).values(), key=lambda each: not each.player)
    ]


def waiting(desk: Desk) -> list[Waiting]:
    game, shown = desk.game, list[Waiting]()
    for ticket, offer in waiting_offers(game, desk.prep).items():
        known = namesake(game, offer["sheet"]["name"])
        new = _shown(game, {**offer["sheet"], "note": offer["notes"]})
        old, after = None, new
        if known:
            old, step = _shown(game, known), desk.new_step()
            with suppress(SixgunError):
                AcceptCharacter(ticket=ticket, update=True).apply(step)
                after = _shown(game, kept_in(step.game)[known.id])
        shown.append({"ticket": ticket, "shown": new, "namesake": old, "overwritten": after})
    return shown


def paper(desk: Desk, shelved: str | None) -> Paper:
    game, prep = desk.rehearsal(shelved).game if shelved else desk.game, desk.prep
    rules, (values, house) = game.rule_set, game.house_in_force
    party = living_players(game)
    own = [players_own(rules, house, each, own_notes(game, prep, each.id)) for each in party]
    return {
        "credit": rules.credit,
        "view": _view_of(game),
        "cast": [_in_scene(game, each) for each in game.cast.values()],
        "characters": [sheet_shown(rules, house, each) for each in own],
        "charts": charts_shown(rules, values, default_house(rules)),
        "yards": _yards(game.scene.fight) if game.scene else {},
    }


def _yards(fight: AnyFight) -> dict[str, dict[str, float]]:
    return {
        name: {far: yards(here.spot, fight.places[far].spot) for far in in_sight_of(fight, name)}
        for name, here in fight.places.items()
    }
