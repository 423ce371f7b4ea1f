"""Names, ids and sides for those who come on. Nothing that players see depends on the unseen."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from sixgun.core.text import fold
from sixgun.referee.state import Game
from sixgun.referee.step import PLAYERS, Step
from sixgun.rules.common.events import Noted
from sixgun.rules.common.fighter import Fighter


class Labels:
    """Names in use. After Bandit 1 to 3 another bandit is Bandit 4, even if Bandit 2 has gone."""

    def __init__(self, names: Iterable[str]) -> None:
        self._numbers: dict[str, set[int]] = defaultdict(set)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        stem, number = _numbered(name)
        self._numbers[fold(stem)].add(number or 1)

    def unused(self, name: str) -> str:
        stem, number = _numbered(name)
        used = self._numbers[fold(stem)]
        if not used or (number and number not in used):
            return name
        return f"{stem[:70]} {max(used) + 1}"


def _numbered(name: str) -> tuple[str, int | None]:
    found = re.fullmatch(r"(.+) ([0-9]{1,6})", name)
    return (found[1], int(found[2])) if found else (name, None)


def labels_in_use(game: Game, *, unseen_too: bool) -> Labels:
    names = [each.name for each in game.fighters if unseen_too or PLAYERS.sees(each)]
    return Labels([*names, *(game.open_scene.labels if game.open_scene else ())])


class NameGiver:
    """Names for newcomers. One who is in sight is numbered only among those whom players know."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self._seen = labels_in_use(step.game, unseen_too=False)
        self._all = labels_in_use(step.game, unseen_too=True)

    def named(self, fighter: Fighter) -> Fighter:
        labels = self._seen if PLAYERS.sees(fighter) else self._all
        name = labels.unused(fighter.name)
        if self._all.unused(name) != name:
            make_way(self._step, name)
            self._all = labels_in_use(self._step.game, unseen_too=True)
        labels.add(name)
        self._all.add(name)
        return renamed(fighter, name)


def note_labels(game: Game) -> None:
    """A name is spent once players have seen it."""
    if scene := game.open_scene:
        scene.labels |= {each.name: key for key, each in game.cast.items() if PLAYERS.sees(each)}


def unused_id(game: Game, name: str) -> str:
    ids = (f"{name}#{nth}" if nth > 1 else name for nth in count(1))
    return next(key for key in ids if game.find(key) is None and key not in game.retired)


def renamed(fighter: Fighter, name: str) -> Fighter:
    """One who is a side alone takes his side's name with him."""
    return fighter.but(name=name, side=name if fighter.side == fighter.name else fighter.side)


def make_way(step: Step, name: str) -> None:
    """Someone unseen gives up this name, since a "Bandit 2" would tell that there is another."""
    game = step.game
    for holder in game.fighters:
        if holder.name == name and not PLAYERS.sees(holder):
            new = labels_in_use(game, unseen_too=True).unused(name)
            game.put(renamed(holder, new))
            if game.scene and holder.id in game.cast:
                game.scene.dice_names[holder.id] = new
            step.notify(news := f"The hidden {name} is now called {new}.", secret=True)
            if game.open_scene and game.open_scene.has_a_story(holder):
                step.tell([Noted(news)])


def on_known_side(game: Game, fighter: Fighter) -> Fighter:
    """`the party` is `The Party`. Where only the unseen are on it, they take the new spelling."""
    allies = [
        each
        for each in game.cast.values()
        if each.id != fighter.id and fold(each.side) == fold(fighter.side)
    ]
    known = [each.side for each in allies if PLAYERS.sees(each) or not PLAYERS.sees(fighter)]
    if known:
        return fighter if fighter.side in known else fighter.but(side=known[0])
    for ally in allies:
        game.put(ally.but(side=fighter.side))
    return fighter
