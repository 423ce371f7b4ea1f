"""The part of a view that asks for real dice."""

from collections.abc import Iterator

from sixgun.core.dice import Roll
from sixgun.referee.commands.real_dice import asks
from sixgun.referee.state import Game, SavedScene
from sixgun.referee.step import Viewer
from sixgun.referee.views.cards import knows
from sixgun.referee.views.choosing import is_sealed
from sixgun.referee.views.shapes import Ask


def dice_wanted(game: Game, scene: SavedScene, viewer: Viewer) -> Iterator[Ask]:
    """The dice wanted of fighters whose numbers the viewer may know: a die would reveal them."""
    for ask, roll in asks(scene).items():
        roller = scene.fight[roll.roller]
        if knows(game, viewer, roller):
            knows_target = viewer.acts_for(roller.id) and not is_sealed(game, viewer, roller)
            yield {
                "id": ask,
                "fighter": roller.name,
                "sides": roll.sides,
                "purpose": roll.purpose,
                "label": _label(scene, roll, viewer if knows_target else None),
                "press": roller.id not in game.by_hand,
            }


def _label(scene: SavedScene, roll: Roll, viewer: Viewer | None) -> str:
    target = scene.fight.fighters.get(roll.target or "")
    at = f" on {target.name}" if target and viewer and viewer.sees(target) else ""
    return f"d{roll.sides} for {roll.purpose}{at}"
