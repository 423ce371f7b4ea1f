"""Names, ids and sides for fighters, chosen so that none tells players of anyone hidden."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count

from sixgun.core.errors import blame
from sixgun.core.text import as_it_looks, fold, listed
from sixgun.referee.state import Game
from sixgun.referee.step import PLAYERS, Step
from sixgun.rules.common.events import Noted
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.sheet import NAME


def plain_name(typed: str) -> str:
    """A name that was typed at the table, checked, and without what no page could show."""
    with blame(NAME.key, NAME.label):
        return str(NAME.kind.read(as_it_looks(typed)))


class Labels:
    """Names in use. After Bandit 1 to 3 another bandit is Bandit 4, even if Bandit 2 has gone."""

    def __init__(self, names: Iterable[str]) -> None:
        self._numbers: dict[str, set[int]] = defaultdict(set)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        stem, number = _numbered(name)
        self._numbers[fold(as_it_looks(stem))].add(number or 1)

    def unused(self, name: str) -> str:
        """This name if it is free, or else the same with the next number."""
        stem, number = _numbered(name)
        used = self._numbers[fold(as_it_looks(stem))]
        if not used or (number and number not in used):
            return name
        return f"{stem[:70]} {max(used) + 1}"


def _numbered(name: str) -> tuple[str, int | None]:
    found = re.fullmatch(r"(.+) ([0-9]{1,6})", name)
    return (found[1], int(found[2])) if found else (name, None)


def labels_in_use(game: Game, *, unseen_too: bool) -> Labels:
    """The names of everyone whom players see or have seen in this scene, and maybe the rest."""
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


def new_numbers(step: Step, revealing: Collection[str]) -> list[tuple[Fighter, str]]:
    """The names that put groups such as Bandit 1 to 4 in the order in which players meet them.

    A gap would tell them that someone is hidden. `revealing` has the ids of any about to be seen.
    """
    scene = step.game.open_scene
    if scene is None or scene.as_written:
        return []
    cast, met = scene.fight.fighters.values(), set(scene.labels.values())
    leaders = {each.side for each in cast if each.side != each.name}
    groups = defaultdict(list)
    for each in cast:
        unmet = (each.unseen and each.id not in met) or not scene.has_a_story(each)
        if unmet and not each.kept and each.name not in leaders:
            groups[fold(_numbered(each.name)[0])].append(each)
    mixed = (group for group in groups.values() if any(each.unseen for each in group))
    return [change for group in mixed for change in _renumbered(group, revealing)]


def renumber(step: Step, changes: Sequence[tuple[Fighter, str]]) -> None:
    scene = step.scene
    for fighter, name in changes:
        step.called.setdefault(fighter.id, fighter.name)
        scene.fight.put(renamed(fighter, name))
        scene.labels.pop(fighter.name, None)
        scene.dice_names[fighter.id] = scene.renumbered[fighter.id] = name
    swaps = listed(f"{fighter.name} is now {name}" for fighter, name in changes)
    step.notify(news := f"So that players see no gap in the numbers, {swaps}.", secret=True)
    if scene.has_a_story(changes[0][0]):
        step.tell([Noted(news)])


def _renumbered(
    group: Sequence[Fighter], revealing: Collection[str]
) -> Iterator[tuple[Fighter, str]]:
    """Those who change names. The hidden keep theirs, unless it is needed for someone else."""
    group = sorted(group, key=lambda each: _numbered(each.name)[1] or 1)
    now = [each for each in group if each.id in revealing or not each.unseen]
    due = [each for each in group if each not in now and each.arrives and not each.hidden]
    in_order = now + sorted(due, key=lambda each: each.arrives or 0)
    lowest = group[: len(in_order)]
    yield from ((f, to.name) for f, to in zip(in_order, lowest, strict=True) if f is not to)
    displaced = (each for each in lowest if each not in in_order)
    yield from zip(displaced, (f.name for f in in_order if f not in lowest), strict=True)


def unused_id(game: Game, name: str, reserved: Collection[str]) -> str:
    """His name, or else the first of "Ada#2", "Ada#3" that no fighter has or had."""
    ids = (f"{name}#{nth}" if nth > 1 else name for nth in count(1))
    spent = {*game.retired, *reserved}
    return next(key for key in ids if game.find(key) is None and key not in spent)


def renamed(fighter: Fighter, name: str) -> Fighter:
    """The fighter under a new name. If he is a side alone, his side takes that name too."""
    return fighter.but(name=name, side=name if fighter.side == fighter.name else fighter.side)


def make_way(step: Step, name: str) -> None:
    """Rename whoever is hidden under this name, so that someone in sight can have it.

    To call the one in sight "Bandit 2" instead would tell players that there is another.
    """
    game = step.game
    for holder in game.fighters:
        if holder.name == name and not PLAYERS.sees(holder):
            new = labels_in_use(game, unseen_too=True).unused(name)
            game.put(renamed(holder, new))
            step.called.pop(holder.id, None)
            if game.scene and holder.id in game.cast:
                game.scene.dice_names[holder.id] = game.scene.renumbered[holder.id] = new
            step.notify(news := f"The hidden {name} is now called {new}.", secret=True)
            if game.open_scene and game.open_scene.has_a_story(holder):
                step.tell([Noted(news)])


def on_known_side(game: Game, fighter: Fighter) -> Fighter:
    """The fighter with his side spelt as his allies have it: `the party` is `The Party`.

    If all those allies are hidden, they take his spelling instead.
    """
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
