"""The view that every screen has: the scene, the cast in sight, the dice wanted and the story."""

from collections.abc import Sequence

from sixgun.campaign.history import Passage
from sixgun.referee.commands.real_dice import asks
from sixgun.referee.log import version
from sixgun.referee.state import Game, SavedScene
from sixgun.referee.step import Viewer
from sixgun.referee.views import shapes
from sixgun.referee.views.cards import card, own_sheet
from sixgun.referee.views.choosing import choosing
from sixgun.referee.views.progress import Progress

MOST_PASSAGES = 300  # a screen shows this many; the log has them all


def view(game: Game, chapter: Sequence[Passage], viewer: Viewer) -> shapes.GameView:
    scene = game.scene
    if scene is None:
        return {"rules": None, "scene": None, "fighters": [], "asks": [], "story": [], "seat": []}
    progress = Progress(game.rule_set, scene, viewer)
    cast = progress.fight.fighters
    return {
        "rules": game.rules,
        "scene": _scene(progress, _picture(game, scene, chapter, viewer)),
        "fighters": [card(game, viewer, fighter) for fighter in cast.values()],
        "asks": [
            {"id": ask, "fighter": cast[r.roller].name, "sides": r.sides, "purpose": r.purpose}
            for ask, r in asks(scene).items()
            if r.roller in cast
        ],
        "story": _story(game, chapter, viewer),
        "seat": [
            {
                **card(game, viewer, fighter),
                **choosing(game, viewer, fighter),
                "sheet": own_sheet(game.rule_set, fighter),
            }
            for fighter in filter(None, map(game.find, viewer.seat))
        ],
    }


def _scene(progress: Progress, picture: shapes.Picture) -> shapes.SceneView:
    scene, cast = progress.scene, progress.fight.fighters
    return {
        "number": scene.number,
        "title": scene.title or "A gunfight",
        "heading": progress.heading,
        "phase": progress.phase,
        "begun": scene.begun,
        "stage": scene.fight.stage,
        "moment": scene.moment,
        "round": scene.fight.round,
        "at": scene.at,
        "duelists": [cast[key].name for key in scene.fight.duelists or cast if key in cast][:2],
        "sealed": scene.sealed,
        "seems_over": progress.seems_over,
        "lull": progress.lull,
        "next": progress.next,
        "awaited": [each.name for each in progress.awaited],
        "to_ask": [each.name for each in progress.to_ask],
        "picture": picture,
    }


def _story(game: Game, chapter: Sequence[Passage], viewer: Viewer) -> list[shapes.Passage]:
    """Numbered for this viewer, so that no gap shows where something was kept from him."""
    heard = [told for passage in chapter if (told := version(passage, game, viewer))]
    first = max(0, len(heard) - MOST_PASSAGES)
    return [{"n": n, "told": told} for n, told in enumerate(heard[first:], first + 1)]


def _picture(
    game: Game, scene: SavedScene, chapter: Sequence[Passage], viewer: Viewer
) -> shapes.Picture:
    resolution = scene.resolution
    if resolution is None:
        return {"stage": scene.fight.stage, "moment": scene.moment, "marks": []}
    beats = {beat.passage for beat in resolution.beats}
    marks = [
        {"shape": told["shape"], **told["facts"]}
        for passage in chapter
        if passage["id"] in beats
        for told in version(passage, game, viewer)
        if told["kind"] == "mark"
    ]
    return {"stage": resolution.start.stage, "moment": resolution.moment, "marks": marks}
