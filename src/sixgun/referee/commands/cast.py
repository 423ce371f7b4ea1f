"""Changing who is who: a new name, or leaving the scene or the roster."""

from dataclasses import replace
from typing import Literal

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Text
from sixgun.core.text import quoted
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name
from sixgun.referee.naming import make_way, renamed
from sixgun.referee.rulings import Ruled
from sixgun.referee.state import Game, SavedScene
from sixgun.referee.step import PLAYERS, Command, Step
from sixgun.rules.common.fighter import Fighter


class Retire(Command):
    """Take a fighter out of the open scene, or between scenes off the roster for good."""

    do: Literal["retire"] = "retire"
    fighter: Name

    def apply(self, step: Step) -> str:
        game, scene, leaving = step.game, step.game.scene, step.anyone(self.fighter)
        if leaving.player and not (game.open_scene and leaving.id in game.cast):
            game.retired.append(leaving.id)
        if not scene or leaving.id not in game.cast:
            del game.offstage[leaving.id]
            return f"retiring {leaving.name}"
        step.between_rounds("Taking someone out")
        _remove(scene, leaving.id)
        if not scene.ended and leaving.kept:
            game.offstage[leaving.id] = leaving
        if scene.has_a_story(leaving) and not scene.ended:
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
    """Give a fighter another name. In mid-scene it is told, as when a mask comes off."""

    do: Literal["rename"] = "rename"
    fighter: Name
    to: Name

    def apply(self, step: Step) -> str:
        game, scene = step.game, step.game.open_scene
        fighter = step.anyone(self.fighter)
        with blame("to", "New name"):
            new = Text().read(self.to)
        holder = game.everyone().get(new, fighter)
        if holder.id != fighter.id and (PLAYERS.sees(holder) or not PLAYERS.sees(fighter)):
            raise SixgunError(f"Someone is already called {quoted(new)}.")
        label = f"renaming {fighter.name}"
        with amending(step, ruling=label if scene and _side_is_at_stake(scene, fighter) else None):
            if holder.id != fighter.id:
                make_way(step, new)
            _rename(game, fighter, new)
            if scene and fighter.id in game.cast and new != fighter.name:
                if scene.has_a_story(fighter):
                    step.tell([Ruled(f"{fighter.name} is {new}.", [fighter])])
                elif holder.id != fighter.id or new not in scene.labels:
                    scene.dice_names[fighter.id] = new
        return label


def _side_is_at_stake(scene: SavedScene, leader: Fighter) -> bool:
    """Whether a moved shot could change who is on the side that he names, or its turn or morale."""
    amendments = scene.amendable.amendments if scene.amendable else []
    ruled = (values for a in amendments if a.ruling for values in (a.setting, *a.fighters.values()))
    return leader.side == leader.name and (
        any(side == leader.side for side, _ in scene.fight.tested)
        or any(values.keys() & {"side", "favoured"} for values in ruled)
    )


def _rename(game: Game, fighter: Fighter, new: str) -> None:
    """A side that is named after him takes the new name too, unless another side has it."""
    if not (game.scene and fighter.id in game.cast):
        game.put(renamed(fighter, new))
        return
    fight = game.scene.fight
    fight.put(fighter.but(name=new))
    taken = any(each.side == new and PLAYERS.sees(each) for each in fight.fighters.values())
    if fighter.side == fighter.name and not taken:
        fight.rename_side(fighter.side, new)
        if (call := game.scene.call) and call.kind == "morale" and call.who == fighter.side:
            call.who = new
