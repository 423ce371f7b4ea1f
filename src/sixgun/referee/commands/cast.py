"""People coming and going: in a scene, or on the roster between scenes."""

import re
from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Text, read_fields
from sixgun.core.naming import which
from sixgun.core.text import fold, listed, quoted
from sixgun.reading.fighters import with_known_target, within_crowd
from sixgun.referee.commands.words import Name, Names
from sixgun.referee.resolving import amending
from sixgun.referee.rulings import Ruled
from sixgun.referee.step import Command, Step
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.scene import MOST_FIGHTERS


class AddFighters(Command):
    """Add fighters, as a scene file writes them: to the open scene, or else to the roster."""

    do: Literal["add_fighters"] = "add_fighters"
    fighters: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=MOST_FIGHTERS)]

    def apply(self, step: Step) -> str:
        with amending(step):
            names = [self._add(step, sheet) for sheet in self.fighters]
            for name in names:
                step.game.put(with_known_target(step.game.everyone()[name], step.game.everyone()))
        _tell_arrival(step, names)
        return f"adding {listed(names) if len(names) < 4 else f'{len(names)} fighters'}"

    def _add(self, step: Step, sheet: dict[str, Any]) -> str:
        game, scene = step.game, step.game.open_scene
        with blame(f"fighter {quoted(sheet.get('name', ''))}"):
            values = read_fields(step.rules.sheet(step.house), sheet)
            fighter = step.rules.new_fighter(values, step.house)
        returning = scene and is_kept(fighter) and fighter.name in game.offstage
        if not returning:
            taken = [*game.offstage, *(scene.labels if scene else game.everyone())]
            values["name"] = unused_label(fighter.name, taken)
            fighter = step.rules.new_fighter(values, step.house)
        if scene:
            bring_on(step, fighter)
        else:
            game.put(fighter.but(keep=not fighter.player))
        return str(fighter.name)


class BringIn(Command):
    """Bring kept fighters from the roster into the open scene."""

    do: Literal["bring_in"] = "bring_in"
    fighters: Annotated[Names, Field(min_length=1)]

    def apply(self, step: Step) -> str:
        names = []
        with amending(step):
            for typed in self.fighters:
                kept = step.game.offstage[which(typed, step.game.offstage)]
                bring_back(step, kept)
                names.append(kept.name)
        _tell_arrival(step, names)
        return f"bringing in {listed(names)}"


class Retire(Command):
    """Take a fighter out of the open scene, or between scenes off the roster for good."""

    do: Literal["retire"] = "retire"
    fighter: Name

    def apply(self, step: Step) -> str:
        game, scene = step.game, step.game.scene
        name = which(self.fighter, game.everyone())
        if not scene or name not in scene.fight.fighters:
            del game.offstage[name]
            return f"retiring {name}"
        step.between_rounds("Taking someone out")
        leaving = scene.fight[name]
        _recast(step, name, None)
        if not scene.ended and is_kept(leaving):
            game.offstage[name] = leaving
        if scene.begun and not scene.ended:
            step.tell([Ruled(f"{name} leaves the scene.", [leaving])])
        return f"taking out {name}"


class Rename(Command):
    """Give a fighter another name, before a scene begins or between scenes."""

    do: Literal["rename"] = "rename"
    fighter: Name
    to: Name

    def apply(self, step: Step) -> str:
        game, scene = step.game, step.game.scene
        old, new = which(self.fighter, game.everyone()), Text().read(self.to)
        if new in game.everyone() and new != old:
            raise SixgunError(f"Someone is already called {quoted(new)}.")
        if scene and old in scene.fight.fighters:
            if scene.begun and not scene.ended:
                raise SixgunError("A name can change before a scene begins, or after it ends.")
            step.between_rounds("A new name")
            _recast(step, old, new)
            scene.labels.append(new)
        else:
            game.offstage[new] = _renamed(game.offstage.pop(old), new)
        game.by_hand = [new if name == old else name for name in game.by_hand]
        return f"renaming {old}"


def is_kept(fighter: Fighter) -> bool:
    return fighter.player or fighter.keep


def unused_label(name: str, taken: Collection[str]) -> str:
    """After Bandit 1 to 3, another bandit is Bandit 4, even if Bandit 2 has gone."""
    stem, number = _numbered(name)
    used = [n or 1 for other, n in map(_numbered, taken) if fold(other) == fold(stem)]
    if not used or (number and number > max(used)):
        return name
    return f"{stem[:70]} {max(used) + 1}"


def _numbered(name: str) -> tuple[str, int | None]:
    found = re.fullmatch(r"(.+) ([0-9]{1,6})", name)
    return (found[1], int(found[2])) if found else (name, None)


def bring_on(step: Step, fighter: Fighter) -> None:
    """One whom the campaign has kept comes as he now is, in the part that this scene gives him."""
    scene, rules = step.scene, step.rules
    within_crowd(len(scene.fight.fighters) + 1)
    if fighter.name in scene.fight.fighters:
        raise SixgunError(f"{fighter.name} is already in the scene.")
    if is_kept(fighter) and fighter.name in step.game.offstage:
        given = rules.values(fighter)
        part = {key: given[key] for key in (*rules.for_one_scene, "player", "keep")}
        fighter = rules.amend(rules.holster(step.game.offstage.pop(fighter.name)), part, step.house)
        if not fighter.standing:
            step.notices.append(f"{fighter.name} is {fighter.status}, and takes no part.")
    scene.fight.put(fighter.but(late=scene.under_way is not None))
    scene.labels.append(fighter.name)


def bring_back(step: Step, kept: Fighter) -> None:
    """With no scene file to give him a part, he keeps only his side."""
    sheet = {"name": kept.name, "side": kept.side, "player": kept.player, "keep": kept.keep}
    bring_on(step, step.rules.new_fighter(sheet, step.house))


def _tell_arrival(step: Step, names: list[str]) -> None:
    scene = step.game.open_scene
    if scene and scene.begun:
        when = ", and acts from the next round" if scene.under_way else ""
        step.tell(Ruled(f"{name} arrives{when}.", [scene.fight[name]]) for name in names)


def _renamed(fighter: Fighter, new: str) -> Fighter:
    return fighter.but(id=new, name=new, side=new if fighter.side == fighter.name else fighter.side)


def _recast(step: Step, old: str, new: str | None) -> None:
    """Rename or remove someone in the latest scene, wherever the name is used."""
    scene = step.game.scene
    assert scene

    def names(among: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, (new if name == old else name for name in among)))

    cast, scene.fight = scene.fight.fighters, replace(scene.fight, fighters={})
    for name, fighter in cast.items():
        if name == old:
            if new is None:
                continue
            fighter = _renamed(fighter, new)
        target = new if fighter.target == old else fighter.target
        scene.fight.put(fighter.but(target=target, aimed_at=names(fighter.aimed_at)))
    duelists = names(scene.fight.duelists)
    scene.fight.duelists = duelists if len(duelists) == 2 else ()
    if (faces := scene.queued.pop(old, None)) and new:
        scene.queued[new] = faces
    if (choice := scene.choices.pop(old, None)) and new:
        scene.choices[new] = choice
    for name, choice in scene.choices.items():
        if new and choice and choice.target == old:
            scene.choices[name] = replace(choice, target=new)
    scene.settle()
