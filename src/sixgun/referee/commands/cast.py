"""Changing who is who: a new name, or leaving the scene or the roster."""

from dataclasses import replace
from typing import Literal

from sixgun.core.errors import SixgunError
from sixgun.core.fields import Text
from sixgun.core.text import quoted
from sixgun.referee.commands.arguments import Name
from sixgun.referee.commands.arrivals import is_kept
from sixgun.referee.rulings import Ruled
from sixgun.referee.state import SavedScene
from sixgun.referee.step import Command, Step


class Retire(Command):
    """Take a fighter out of the open scene, or between scenes off the roster for good."""

    do: Literal["retire"] = "retire"
    fighter: Name

    def apply(self, step: Step) -> str:
        game, scene, leaving = step.game, step.game.scene, step.anyone(self.fighter)
        if not scene or leaving.id not in game.cast:
            del game.offstage[leaving.id]
            return f"retiring {leaving.name}"
        step.between_rounds("Taking someone out")
        _remove(scene, leaving.id)
        if not scene.ended and is_kept(leaving):
            game.offstage[leaving.id] = leaving
        if scene.begun and not scene.ended:
            step.tell([Ruled(f"{leaving.name} leaves the scene.", [leaving])])
        return f"taking out {leaving.name}"


def _remove(scene: SavedScene, gone: str) -> None:
    fighters = {
        key: each.but(
            target=None if each.target == gone else each.target,
            aimed_at=tuple(other for other in each.aimed_at if other != gone),
        )
        for key, each in scene.fight.fighters.items()
        if key != gone
    }
    duelists = () if gone in scene.fight.duelists else scene.fight.duelists
    scene.fight = replace(scene.fight, fighters=fighters, duelists=duelists)
    scene.queued.pop(gone, None)
    scene.choices.pop(gone, None)
    scene.settle()


class Rename(Command):
    """Give a fighter another name, before a scene begins or between scenes."""

    do: Literal["rename"] = "rename"
    fighter: Name
    to: Name

    def apply(self, step: Step) -> str:
        game, scene = step.game, step.game.open_scene
        fighter, new = step.anyone(self.fighter), Text().read(self.to)
        if new in game.everyone() and new != fighter.name:
            raise SixgunError(f"Someone is already called {quoted(new)}.")
        if scene and fighter.id in game.cast:
            if scene.begun:
                raise SixgunError("A name can change before a scene begins, or after it ends.")
            scene.labels[new] = fighter.id
            scene.dice_names[fighter.id] = new
        alone = fighter.side == fighter.name
        game.put(fighter.but(name=new, side=new if alone else fighter.side))
        return f"renaming {fighter.name}"
