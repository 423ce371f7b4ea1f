"""The view that every screen has: the scene, the cast in sight, the dice wanted and the story."""

from collections.abc import Sequence

from sixgun.campaign.history import Passage
from sixgun.referee.state import Game
from sixgun.referee.step import Viewer
from sixgun.referee.views import shapes
from sixgun.referee.views.asks import dice_wanted
from sixgun.referee.views.cards import card, of_a_place, own_sheet
from sixgun.referee.views.choosing import choosing
from sixgun.referee.views.fighter_shapes import FighterView
from sixgun.referee.views.party import latest_recaps
from sixgun.referee.views.progress import Progress
from sixgun.referee.views.story import Audiences, Heard
from sixgun.rules.common.duel import duelists
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.place_changes import in_sight_of
from sixgun.rules.common.place_kinds import kind_of, size_of
from sixgun.rules.common.places import Place


def view(
    game: Game, chapter: Sequence[Passage], viewer: Viewer, audiences: Audiences | None = None
) -> shapes.GameView:
    begun = viewer.referee or game.scene or game.offstage  # or the shelf alone has set the game
    shown: shapes.GameView = {
        "rules": game.rules if game.rules and begun else None,
        "scene": None,
        "fighters": [],
        "asks": [],
        "story": [],
        "tale": [],
        "seat": [],
        "recaps": latest_recaps(game),
        "recaps_shown": game.recaps_shown_at == game.pause,
    }
    hits: dict[str, list[str]] = {}
    own: dict[str, FighterView] = {}
    if scene := game.scene:
        heard = (audiences or Audiences()).heard(game, scene, chapter, viewer)
        (shown["scene"], cards), hits = _in_sight(heard), heard.hits
        own = {key: _card(heard, viewer, game.cast[key]) for key in viewer.seat if key in cards}
        shown["fighters"] = [*(cards | own).values()]
        shown["asks"] = list(dice_wanted(game, scene, viewer))
        shown["story"], shown["tale"] = heard.story, heard.tale
    for each in filter(None, map(game.find, viewer.seat)):
        if each.id not in game.cast:  # her horse and her errands belong to an earlier scene
            each = game.rule_set.holster(each).but(status=each.status)
        his = own.get(each.id) or card(game, viewer, each, hits.get(each.name, ()))
        sheet = own_sheet(each, game.rule_set)
        shown["seat"].append({**his, **choosing(game, viewer, each), "sheet": sheet})
    return shown


def _in_sight(heard: Heard) -> tuple[shapes.SceneView, dict[str, FighterView]]:
    """The scene and each fighter's card, built once a step for all who share an audience."""
    if heard.in_sight is None:
        progress = Progress(heard.game.rule_set, heard.scene, heard.viewer)
        cards = {key: _card(heard, heard.viewer, f) for key, f in progress.fight.fighters.items()}
        heard.in_sight = _scene(progress, heard.picture), cards
    return heard.in_sight


def _card(heard: Heard, viewer: Viewer, fighter: Fighter) -> FighterView:
    return card(heard.game, viewer, fighter, heard.hits.get(fighter.name, ()))


def _scene(progress: Progress, picture: shapes.Picture) -> shapes.SceneView:
    scene, fight = progress.scene, progress.fight
    return {
        "number": scene.number,
        "title": scene.title or "A gunfight",
        "heading": progress.heading,
        "phase": progress.phase,
        "begun": scene.begun,
        "stage": fight.opening,
        "facing": progress.facing,
        "stop": progress.stop,
        "asked_later": progress.asked_later,
        "moment": scene.moment,
        "round": fight.round,
        "at": scene.at,
        "duelists": [fight[key].name for key in duelists(scene.fight) if key in fight.fighters],
        "sealed": scene.sealed,
        "seems_over": progress.seems_over,
        "lull": progress.lull,
        "next": progress.next,
        "awaited": [each.name for each in progress.awaited],
        "to_ask": [each.name for each in progress.to_ask],
        "places": [_place(fight, each, progress.viewer) for each in fight.places.values()],
        "ground": scene.ground,
        "picture": picture,
    }


def _place(fight: AnyFight, place: Place, viewer: Viewer) -> shapes.PlaceView:
    return {
        "name": place.name,
        "at": list(place.at),
        "cover": place.cover,
        "exit": place.exit,
        "hidden": place.hidden,
        "sees": None
        if place.sees is None
        else [name for name in place.sees if name in fight.places],
        "in_sight": in_sight_of(fight, place.name),
        "kind": kind_of(place),
        "size": list(size_of(place)),
        "conditions": of_a_place(place.name, place.conditions, viewer),
        "note": place.note if viewer.referee else None,
    }
