"""Adding people: to the open scene, or between scenes to the roster. Every face uses these."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.text import quoted
from sixgun.reading.fighters import enlist, label_of, with_known_target, within_crowd
from sixgun.referee import naming
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Keys, Names, some_names
from sixgun.referee.commands.values import set_values
from sixgun.referee.rulings import Ruled
from sixgun.referee.state import Game, group_of
from sixgun.referee.step import PLAYERS, Command, Step
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.place_changes import placed
from sixgun.rules.common.scene import MOST_FIGHTERS
from sixgun.rules.common.sheet import MOST_NOTE


class AddFighters(Command):
    """Add fighters, as a scene file writes them: to the open scene, or else to the roster.

    A `stats` line that gives several puts them on one side.
    """

    do: Literal["add_fighters"] = "add_fighters"
    fighters: Annotated[list[Keys], Field(min_length=1, max_length=MOST_FIGHTERS)]
    update: bool = Field(
        default=False, description="Give these figures to any kept fighter of the same name."
    )

    def apply(self, step: Step) -> str:
        game, newcomers, updated = step.game, [], []
        everyone = step.known(game.everyone().values())
        for fighter, given, rolls in self._read(step):
            kept = everyone.get(fighter.name)
            kept = kept if kept and kept.kept else None
            if kept:
                step.namesakes.append(kept.name)
            if kept and self.update:
                _update(step, kept, fighter, given)
                if not game.open_scene or kept.id in game.cast:
                    updated.append(kept)
                    continue
                fighter = fighter.but(player=kept.player or fighter.player, keep=kept.keep)
                fighter = fighter if "side" in given else fighter.but(side=kept.side)
            newcomers.append((fighter, rolls))
        with amending(step, ruling=None):
            come = list(self._admit(step, newcomers))
            take_aim(step, come)
            _tell_arrival(step, come)
        step.added += [each.id for each in come]
        return f"{'adding' if come else 'updating'} {some_names([*updated, *come])}"

    def _read(self, step: Step) -> Iterator[tuple[Fighter, set[str], tuple[int, ...]]]:
        """Each fighter, with the keys that were given for him and his written rolls."""
        count = 0
        for nth, table in enumerate(self.fighters, 1):
            label = f"fighter {label_of(table, nth)}"
            with blame(label):
                enlisted = enlist(step.rules, step.house, table, taken=(), allied=True)
            within_crowd(count := count + len(enlisted.fighters))
            if enlisted.guesses:
                step.notify(f"{label}: {enlisted.guesses}", secret=True)
            yield from ((each, given, enlisted.rolls) for each, given in enlisted.fighters)

    def _admit(
        self, step: Step, newcomers: list[tuple[Fighter, tuple[int, ...]]]
    ) -> Iterator[Fighter]:
        game, scene = step.game, step.game.open_scene
        seen, all_names = (naming.labels_in_use(game, unseen_too=too) for too in (False, True))
        for fighter, rolls in newcomers:
            written = fighter.name
            if not (scene and _returning(game, fighter)):
                labels = seen if PLAYERS.sees(fighter) else all_names
                fighter = naming.renamed(fighter, labels.unused(written))
                if all_names.unused(fighter.name) != fighter.name:
                    naming.make_way(step, fighter.name)
                    all_names = naming.labels_in_use(game, unseen_too=True)
                for each in {labels, all_names}:
                    each.add(fighter.name)
            if written in step.namesakes and not self.update:
                step.notify(_already_kept(written, fighter.name), about=fighter)
            fighter = naming.on_known_side(game, fighter)
            if scene:
                fighter = bring_on(step, fighter)
                scene.queued |= {fighter.id: list(rolls)} if rolls else {}
            else:
                fighter = _enrolled(game, fighter.but(keep=not fighter.player, place=None))
                game.put(fighter)
            yield fighter


def _update(step: Step, kept: Fighter, sheet: Fighter, given: Collection[str]) -> None:
    """New figures for a kept fighter, as after a level. His wounds are not healed by it."""
    rules = step.rules
    part = {"name", "player", "keep", *rules.for_one_scene}
    old, new = rules.values(kept), rules.values(sheet)
    values = {key: new[key] for key in given if key not in part}
    for key in [key for key in values if f"max_{key}" in new]:
        values[f"max_{key}"] = new[f"max_{key}"]
        if new[key] == new[f"max_{key}"]:
            lost = old[f"max_{key}"] - old[key]
            values[key] = max(min(1, old[key]), new[key] - lost)
    set_values(step, kept, {key: value for key, value in values.items() if value != old[key]})
    step.added += [kept.id] if kept.id in step.game.cast or not step.game.open_scene else []


def _already_kept(written: str, name: str) -> str:
    how = "comes as the campaign has it" if name == written else f"is added as {quoted(name)}"
    return f"{quoted(written)} is kept already, so this one {how}. For new figures, update instead."


class BringIn(Command):
    """Bring kept fighters from the roster into the open scene."""

    do: Literal["bring_in"] = "bring_in"
    fighters: Annotated[Names, Field(min_length=1)]
    values: Keys = Field(default={}, description="Their part in it, such as `side` or `hidden`.")

    def apply(self, step: Step) -> str:
        with amending(step, ruling=None):
            come = [bring_back(step, self._kept(step, each), self.values) for each in self.fighters]
            take_aim(step, come)
            _tell_arrival(step, come)
        return f"bringing in {some_names(come)}"

    def _kept(self, step: Step, typed: str) -> Fighter:
        here = step.scene.fight.fighters.values()
        kept = step.one_of(typed, (*here, *step.game.offstage.values()))
        if kept.id not in step.game.offstage:
            raise SixgunError(f"{kept.name} is already in the scene.")
        return kept


def _returning(game: Game, fighter: Fighter) -> Fighter | None:
    """The one on the roster whom this sheet means."""
    roster = game.offstage.values() if fighter.kept else ()
    return next((kept for kept in roster if kept.name == fighter.name), None)


def _enrolled(game: Game, fighter: Fighter) -> Fighter:
    """Someone new to the campaign gets an id, and real dice if all of his kind have them."""
    fighter = fighter.but(id=naming.unused_id(game, fighter.name))
    if group_of(fighter) in game.groups_by_hand:
        game.by_hand.append(fighter.id)
    return fighter


def bring_on(step: Step, fighter: Fighter) -> Fighter:
    """One whom the campaign has kept comes as he now is, in the part that this scene gives him."""
    scene, rules = step.scene, step.rules
    within_crowd(len(scene.fight.fighters) + 1)
    if any(each.name == fighter.name for each in scene.fight.fighters.values()):
        raise SixgunError(f"{fighter.name} is already in the scene.")
    if kept := _returning(step.game, fighter):
        given = rules.values(fighter)
        part = {key: given[key] for key in (*rules.for_one_scene, "player", "keep")}
        kept = rules.holster(step.game.offstage.pop(kept.id))
        part |= {key: given[key] for key in ("modifiers",) if given.get(key)}
        if fighter.note and fighter.note not in (kept.note or ""):
            part["note"] = f"{kept.note or ''}\n{fighter.note}".strip()[:MOST_NOTE]
        part["conditions"] = (*rules.values(kept)["conditions"], *given["conditions"])
        fighter = rules.amend(kept, part, step.house)
        if not fighter.standing:
            step.notify(f"{fighter.name} is {fighter.status}, and takes no part.", about=fighter)
    else:
        fighter = _enrolled(step.game, fighter)
    if fighter.id != fighter.name:
        scene.dice_names[fighter.id] = fighter.name
    fighter = placed(scene.fight, fighter).but(late=scene.under_way is not None)
    scene.fight.put(fighter)
    return fighter


def bring_back(step: Step, kept: Fighter, part: Keys) -> Fighter:
    """With no scene file to give him a part, he keeps only his side."""
    sheet = {"side": kept.side, "player": kept.player, "keep": kept.keep, **part, "name": kept.name}
    ((fighter, _),) = enlist(step.rules, step.house, sheet, taken=()).fighters
    fighter = fighter if fighter.kept else fighter.but(player=kept.player, keep=kept.keep)
    return bring_on(step, naming.on_known_side(step.game, fighter))


def take_aim(step: Step, newcomers: Collection[Fighter]) -> None:
    """A sheet names its target, who may have come on after it."""
    everyone = {each.id: each for each in step.game.everyone().values()}
    for fighter in newcomers:
        if fighter.target:
            step.game.put(with_known_target(everyone[fighter.id], everyone))


def _tell_arrival(step: Step, come: list[Fighter]) -> None:
    scene = step.game.open_scene
    if scene and scene.begun and come:
        when = ", and acts from the next round" if scene.under_way else ""
        step.tell(Ruled(f"{each.name} arrives{when}.", [each]) for each in come)
