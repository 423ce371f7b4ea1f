"""Changing who is who: a new name, or leaving the scene or the roster."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.core.naming import which
from sixgun.core.text import fold, quoted
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name
from sixgun.referee.naming import make_way, plain_name, renamed
from sixgun.referee.rulings import Ruled
from sixgun.referee.state import Game, SavedScene
from sixgun.referee.step import PLAYERS, Command, Stale, Step
from sixgun.rules.common.fighter import Fighter


class Retire(Command):
    """Take a fighter out of the open scene, or between scenes off the roster for good."""

    do: Literal["retire"] = "retire"
    fighter: Name
    for_good: bool | None = Field(
        default=None, description="Which is meant, so that a stale tap cannot do the other."
    )

    def apply(self, step: Step) -> str:
        game, leaving = step.game, step.anyone(self.fighter)
        in_play = game.open_scene is not None and leaving.id in game.cast
        if self.for_good == in_play:
            raise Stale(f"{leaving.name} is {'' if in_play else 'not '}in the open scene.")
        if in_play:
            take_out(step, leaving)
            return f"taking out {leaving.name}"
        if leaving.player or leaving.id in game.former_players:
            game.retired.append(leaving.id)
        if game.scene and leaving.id in game.cast:
            _remove(game.scene, leaving.id)
        else:
            del game.offstage[leaving.id]
        if leaving.kept:
            news = Ruled(f"{leaving.name} leaves the campaign.", [leaving])
            step.tell([news], private=not leaving.player)
        return f"retiring {leaving.name}"


def take_out(step: Step, leaving: Fighter) -> None:
    """Take a fighter out of the open scene. One who is kept goes back to the roster."""
    scene = step.scene
    step.between_rounds("Taking someone out")
    if leaving.id in scene.fight.duelists and not scene.begun:
        step.notify(f"{leaving.name} was to duel. Pick the duellists again.", secret=True)
    _remove(scene, leaving.id)
    if leaving.kept:
        step.game.offstage[leaving.id] = leaving
    if scene.has_a_story(leaving):
        step.tell([Ruled(f"{leaving.name} leaves the scene.", [leaving])])


def leave_out(step: Step, absent: Fighter) -> None:
    """Take out a player character who is away. Her side and place wait, in case she comes."""
    take_out(step, absent)
    step.scene.left_out.append(absent.id)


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
        new = plain_name(self.to)
        step.called.pop(fighter.id, None)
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


class RenameSide(Command):
    """Give a side of the open scene another name."""

    between_rounds = "A new name for a side"
    do: Literal["rename_side"] = "rename_side"
    side: Name
    to: Name

    def apply(self, step: Step) -> str:
        game, fight = step.game, step.scene.fight
        old, new = which(self.side, fight.sides(), "side"), plain_name(self.to)
        if fold(new) in (fold(each) for each in fight.sides() if each != old):
            raise SixgunError(f"Another side is called {quoted(new)}. To join it, set their Side.")
        with amending(step, ruling := f"renaming the side {old}"):
            fight.rename_side(old, new)
        for kept in [each for each in game.offstage.values() if each.side == old]:
            game.put(kept.but(side=new))
        if game.party_side == old:
            game.party_side = new
        return ruling


def _side_is_at_stake(scene: SavedScene, leader: Fighter) -> bool:
    """Whether a moved shot could change who is on the side that he names, or its turn or morale."""
    amendments = scene.amendable.amendments if scene.amendable else []
    ruled = (values for a in amendments if a.ruling for values in (a.setting, *a.fighters.values()))
    return leader.side == leader.name and (
        any(side == leader.side for side, _ in scene.fight.tested)
        or any(values.keys() & {"side", "favoured"} for values in ruled)
    )


def _rename(game: Game, fighter: Fighter, new: str) -> None:
    """Rename a fighter, and the side that is named after him unless another has that name."""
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
