"""Adding people: to the open scene, or between scenes to the roster. Every face uses these."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from sixgun.core.errors import SixgunError, blame
from sixgun.core.text import listed, quoted
from sixgun.reading.fighters import enlist, label_of, with_known_target, within_crowd
from sixgun.reading.places import made_up, missing_places
from sixgun.referee import naming
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Keys, Names, some_names
from sixgun.referee.commands.values import set_values
from sixgun.referee.party import beside_the_party, party_in, side_for
from sixgun.referee.prep.offers import reserved_ids
from sixgun.referee.recaps import harms
from sixgun.referee.rulings import Ruled
from sixgun.referee.state import Game, group_of
from sixgun.referee.step import Command, Step
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.place_changes import placed, set_place
from sixgun.rules.common.scene import MOST_FIGHTERS
from sixgun.rules.common.sheet import notes_joined


class Newcomer(NamedTuple):
    fighter: Fighter
    given: set[str]  # the keys that were written for him
    rolls: tuple[int, ...]
    may_add_place: bool = False


class AddFighters(Command):
    """Add fighters, as a scene file writes them: to the open scene, or else to the roster.

    A `stats` line that gives several puts them on one side, and any place that it names is made.
    """

    do: Literal["add_fighters"] = "add_fighters"
    fighters: Annotated[list[Keys], Field(min_length=1, max_length=MOST_FIGHTERS)]
    update: bool = Field(
        default=False, description="Give these figures to any kept fighter of the same name."
    )
    new_places: bool = Field(default=False, description="Make any `place` that the scene lacks.")

    def apply(self, step: Step) -> str:
        game, newcomers, updated = step.game, [], []
        known = step.known(game.everyone().values())
        kept_by_name = {name: each for name, each in known.items() if each.kept}
        for newcomer in self._read(step):
            kept = kept_by_name.get(newcomer.fighter.name)
            if kept:
                step.namesakes.append(kept.name)
            if kept and self.update:
                _update(step, kept, newcomer)
                if game.open_scene and kept.id not in game.cast:
                    newcomers.append(_from_the_roster(game, kept, newcomer))
                else:
                    updated.append(kept)
            else:
                newcomers.append(newcomer)
        come = admit(step, newcomers)
        for newcomer, fighter in zip(newcomers, come, strict=True):
            if (written := newcomer.fighter.name) in step.namesakes and not self.update:
                step.notify(_already_kept(written, fighter.name), about=fighter)
        step.added += [each.id for each in (*updated, *come)]
        return f"{'adding' if come else 'updating'} {some_names([*updated, *come])}"

    def _read(self, step: Step) -> Iterator[Newcomer]:
        count = 0
        for nth, table in enumerate(self.fighters, 1):
            label = f"fighter {label_of(table, nth)}"
            with blame(label):
                enlisted = enlist(step.rules, step.house, table, taken=(), allied=True)
            count += len(enlisted.fighters)
            within_crowd(count)
            if enlisted.guesses:
                step.notify(f"{label}: {enlisted.guesses}", secret=True)
            for fighter, given in enlisted.fighters:
                yield Newcomer(
                    fighter, given, enlisted.rolls, self.new_places or enlisted.may_add_places
                )


def admit(step: Step, newcomers: Iterable[Newcomer]) -> list[Fighter]:
    """Put newcomers in the open scene, or else on the roster, under names of their own."""
    had = {each.id for each in step.game.fighters}
    with amending(step, ruling=None):
        newcomers, names = _with_places(step, list(newcomers)), naming.NameGiver(step)
        come = [_admitted(step, each, names) for each in newcomers]
        take_aim(step, come)
        _tell_arrival(step, come)
        if joining := [each for each in come if each.player and each.id not in had]:
            step.tell(Ruled(f"{each.name} joins the party.", [each]) for each in joining)
    return come


def _with_places(step: Step, newcomers: list[Newcomer]) -> list[Newcomer]:
    """Put the places that they may add on the map. A fight that began with no map gets none."""
    scene = step.game.open_scene
    wanted = [each.fighter.place if each.may_add_place else None for each in newcomers]
    if scene is None or not any(wanted):
        return newcomers
    fight = scene.fight
    if scene.begun and not fight.places:  # a first place would move everyone who is fighting
        names = listed(dict.fromkeys(filter(None, wanted)))
        step.notify(f"This fight has no map, so nobody is put at {names}.", secret=True)
        return [each._replace(fighter=each.fighter.but(place=None)) for each in newcomers]
    here = [each.place for each in fight.fighters.values()]
    if new := missing_places([*here, *wanted], fight.places.values()):
        for place in new:
            set_place(fight, {"name": place.name, "at": place.at})
        step.notify(made_up(new), secret=True)
    return newcomers


def _admitted(step: Step, newcomer: Newcomer, names: naming.NameGiver) -> Fighter:
    game, scene, fighter = step.game, step.game.open_scene, newcomer.fighter
    if not (scene and _returning(game, fighter)):
        fighter = names.named(fighter)
    fighter = naming.on_known_side(game, fighter)
    if scene is None:
        fighter = _enrolled(step, fighter.but(keep=not fighter.player, place=None))
        game.put(fighter)
        return fighter
    fighter = bring_on(step, fighter)
    if newcomer.rolls:
        scene.queued[fighter.id] = list(newcomer.rolls)
    return fighter


def _update(step: Step, kept: Fighter, newcomer: Newcomer) -> None:
    """Give a kept fighter a sheet's figures. He loses no wound, condition or note."""
    rules = step.rules
    part = {"name", "player", "keep", *rules.for_one_scene}
    old, new = rules.values(kept), rules.values(newcomer.fighter)
    values = {key: new[key] for key in newcomer.given if key not in part}
    for score in [key for key in values if f"max_{key}" in new]:
        full = f"max_{score}"
        values[full] = new[full]
        lost, least = old[full] - old[score], min(1, old[score])
        values[score] = min(new[score], max(least, new[full] - lost))
    for key in values.keys() & {"crippled", "conditions"}:
        values[key] = (*old[key], *(each for each in new[key] if each not in old[key]))
    values["note"] = notes_joined(kept.note, newcomer.fighter.note)
    set_values(step, kept, {key: value for key, value in values.items() if value != old[key]})


def _from_the_roster(game: Game, kept: Fighter, newcomer: Newcomer) -> Newcomer:
    """The newcomer marked as kept, so that `bring_on` takes him for this one on the roster."""
    sheet = newcomer.fighter
    usual = {k: v for k, v in _usual_part(game, kept).items() if k not in newcomer.given}
    marked = sheet.but(**usual, player=kept.player or sheet.player, keep=kept.keep)
    return newcomer._replace(fighter=marked)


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
    """The fighter on the roster who has this one's name, if this one is marked as kept."""
    roster = game.offstage.values() if fighter.kept else ()
    return next((kept for kept in roster if kept.name == fighter.name), None)


def _enrolled(step: Step, fighter: Fighter) -> Fighter:
    """Give someone new to the campaign an id, and real dice if all of his kind have them."""
    game = step.game
    fighter = fighter.but(id=naming.unused_id(game, fighter.name, reserved_ids(game, step.prep)))
    game.pictures.pop(fighter.id, None)  # someone long gone may have had this id
    if fighter.player and not party_in(game):
        game.party_side = ""  # a new party has a side of its own
    if group_of(fighter) in game.groups_by_hand:
        game.by_hand.append(fighter.id)
    return fighter


def bring_on(step: Step, fighter: Fighter) -> Fighter:
    """Put a fighter in the open scene. One from the roster comes as he now is, in this part."""
    scene = step.scene
    within_crowd(len(scene.fight.fighters) + 1)
    if any(each.name == fighter.name for each in scene.fight.fighters.values()):
        raise SixgunError(f"{fighter.name} is already in the scene.")
    if kept := _returning(step.game, fighter):
        fighter = _in_the_part(step, step.game.offstage.pop(kept.id), fighter)
        if not fighter.standing:
            step.notify(f"{fighter.name} is {fighter.status}, and takes no part.", about=fighter)
    else:
        fighter = _enrolled(step, fighter)
    if fighter.id != fighter.name:
        scene.dice_names[fighter.id] = fighter.name
    fighter = placed(scene.fight, fighter).but(late=scene.under_way is not None)
    scene.fight.put(fighter)
    step.game.away = [key for key in step.game.away if key != fighter.id]
    if old_harms := harms(step.rules, fighter):
        scene.came_with.setdefault(fighter.id, old_harms)
    return fighter


def _in_the_part(step: Step, kept: Fighter, sheet: Fighter) -> Fighter:
    """A kept fighter with the sheet's side, place and orders, and its note and conditions added."""
    rules = step.rules
    kept, given = rules.holster(kept), rules.values(sheet)
    part = {key: given[key] for key in rules.for_one_scene}
    part |= {"player": kept.player or sheet.player, "keep": kept.keep or sheet.keep}
    part["conditions"] = (*kept.conditions, *sheet.conditions)
    part["note"] = notes_joined(kept.note, sheet.note)
    fighter: Fighter = rules.amend(kept, part, step.house)
    return fighter


def _usual_part(game: Game, kept: Fighter) -> Keys:
    """The side, and maybe the place, of a kept fighter whom no scene file gives any."""
    if not kept.player:
        return {"side": kept.side}
    scene = game.open_scene
    if scene and kept.id in scene.left_out:
        place = kept.place if kept.place in scene.fight.places else None
        return {"side": kept.side, "place": place, "hidden": kept.hidden and not kept.concealed}
    return {"side": side_for(game, kept), **beside_the_party(game)}


def bring_back(step: Step, kept: Fighter, part: Keys) -> Fighter:
    """Bring a fighter from the roster into the open scene, with these keys over his usual part."""
    marks = {"player": kept.player, "keep": kept.keep}
    sheet = {**_usual_part(step.game, kept), **marks, **part, "name": kept.name}
    ((fighter, _),) = enlist(step.rules, step.house, sheet, taken=()).fighters
    fighter = fighter if fighter.kept else fighter.but(**marks)
    return bring_on(step, naming.on_known_side(step.game, fighter))


def take_aim(step: Step, newcomers: Collection[Fighter]) -> None:
    """Turn each newcomer's target from a name into an id, now that all of them are in."""
    everyone = {each.id: each for each in step.game.everyone().values()}
    for fighter in newcomers:
        if fighter.target:
            step.game.put(with_known_target(everyone[fighter.id], everyone))


def _tell_arrival(step: Step, come: list[Fighter]) -> None:
    scene = step.game.open_scene
    if scene and scene.begun and come:
        now = "arrives, and acts from the next round" if scene.under_way else "arrives"
        news = {f.id: f"is due in round {f.arrives}" if f.arrives else now for f in come}
        step.tell(Ruled(f"{each.name} {news[each.id]}.", [each]) for each in come)
