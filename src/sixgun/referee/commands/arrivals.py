"""Adding people: to the open scene, or between scenes to the roster. Every face uses these."""

import re
from collections.abc import Collection
from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import read_fields
from sixgun.core.text import fold, listed, quoted
from sixgun.reading.fighters import with_known_target, within_crowd
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Keys, Names
from sixgun.referee.rulings import Ruled
from sixgun.referee.state import Game
from sixgun.referee.step import Command, Step
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.scene import MOST_FIGHTERS


class AddFighters(Command):
    """Add fighters, as a scene file writes them: to the open scene, or else to the roster."""

    do: Literal["add_fighters"] = "add_fighters"
    fighters: Annotated[list[Keys], Field(min_length=1, max_length=MOST_FIGHTERS)]

    def apply(self, step: Step) -> str:
        with amending(step):
            added = [self._add(step, sheet) for sheet in self.fighters]
            take_aim(step, added)
        _tell_arrival(step, added)
        names = [each.name for each in added]
        return f"adding {listed(names) if len(names) < 4 else f'{len(names)} fighters'}"

    def _add(self, step: Step, sheet: Keys) -> Fighter:
        game, scene = step.game, step.game.open_scene
        with blame(f"fighter {quoted(sheet.get('name', ''))}"):
            values = read_fields(step.rules.sheet(step.house), sheet)
            fighter: Fighter = step.rules.new_fighter(values, step.house)
        if not (scene and _returning(game, fighter)):
            used = scene.labels if scene else game.everyone()
            taken = [*(kept.name for kept in game.offstage.values()), *used]
            values["name"] = unused_label(fighter.name, taken)
            fighter = step.rules.new_fighter(values, step.house)
        if scene:
            return bring_on(step, fighter)
        fighter = fighter.but(id=_unused_id(game, fighter.name), keep=not fighter.player)
        game.put(fighter)
        return fighter


class BringIn(Command):
    """Bring kept fighters from the roster into the open scene."""

    do: Literal["bring_in"] = "bring_in"
    fighters: Annotated[Names, Field(min_length=1)]

    def apply(self, step: Step) -> str:
        with amending(step):
            roster = step.game.offstage.values()
            come = [bring_back(step, step.one_of(typed, roster)) for typed in self.fighters]
        _tell_arrival(step, come)
        return f"bringing in {listed(each.name for each in come)}"


def is_kept(fighter: Fighter) -> bool:
    return fighter.player or fighter.keep


def _returning(game: Game, fighter: Fighter) -> Fighter | None:
    """The one on the roster whom this sheet means."""
    roster = game.offstage.values() if is_kept(fighter) else ()
    return next((kept for kept in roster if kept.name == fighter.name), None)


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


def _unused_id(game: Game, name: str) -> str:
    ids = (f"{name}#{nth}" if nth > 1 else name for nth in count(1))
    return next(key for key in ids if game.find(key) is None)


def bring_on(step: Step, fighter: Fighter) -> Fighter:
    """One whom the campaign has kept comes as he now is, in the part that this scene gives him."""
    scene, rules = step.scene, step.rules
    within_crowd(len(scene.fight.fighters) + 1)
    if any(each.name == fighter.name for each in scene.fight.fighters.values()):
        raise SixgunError(f"{fighter.name} is already in the scene.")
    if kept := _returning(step.game, fighter):
        given = rules.values(fighter)
        part = {key: given[key] for key in (*rules.for_one_scene, "player", "keep")}
        fighter = rules.amend(rules.holster(step.game.offstage.pop(kept.id)), part, step.house)
        if not fighter.standing:
            step.notify(f"{fighter.name} is {fighter.status}, and takes no part.", about=fighter)
    else:
        fighter = fighter.but(id=_unused_id(step.game, fighter.name))
    scene.labels[fighter.name] = fighter.id
    if fighter.id != fighter.name:
        scene.dice_names[fighter.id] = fighter.name
    fighter = fighter.but(late=scene.under_way is not None)
    scene.fight.put(fighter)
    return fighter


def bring_back(step: Step, kept: Fighter) -> Fighter:
    """With no scene file to give him a part, he keeps only his side."""
    sheet = {"name": kept.name, "side": kept.side, "player": kept.player, "keep": kept.keep}
    return bring_on(step, step.rules.new_fighter(sheet, step.house))


def take_aim(step: Step, newcomers: Collection[Fighter]) -> None:
    """A sheet names its target, who may have come on after it."""
    everyone = {each.id: each for each in step.game.everyone().values()}
    for fighter in newcomers:
        step.game.put(with_known_target(fighter, everyone))


def _tell_arrival(step: Step, come: list[Fighter]) -> None:
    scene = step.game.open_scene
    if scene and scene.begun:
        when = ", and acts from the next round" if scene.under_way else ""
        step.tell(Ruled(f"{each.name} arrives{when}.", [each]) for each in come)
