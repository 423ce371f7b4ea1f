"""Laying out places in play, and putting people at them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.core.fields import Text
from sixgun.core.naming import which
from sixgun.core.text import fold, quoted
from sixgun.referee.amendments import amending
from sixgun.referee.commands.arguments import Name, Names, some_names
from sixgun.referee.rulings import Put
from sixgun.referee.step import Command, Step
from sixgun.rules.common import place_changes
from sixgun.rules.common.events import Noted
from sixgun.rules.common.sheet import MOST_NOTE

NO_RULE_READS = ("note", "kind", "size")

PointGiven = Annotated[
    list[float], Field(min_length=2, max_length=2, description="Yards, as [x, y].")
]


class SetPlace(Command):
    """Add a place, or change the given keys of the one with that name."""

    do: Literal["set_place"] = "set_place"
    name: Name
    new: bool = Field(default=False, description="Refuse a name that a place has already.")
    to: Name | None = Field(default=None, description="Another name for it.")
    at: PointGiven | None = None
    cover: int | None = None
    exit: bool | None = Field(default=None, description="Those who flee run for the nearest.")
    hidden: bool | None = Field(default=None, description="Players know nothing of it.")
    sees: Names | None = Field(default=None, description="A list encloses it, and null opens it.")
    note: Annotated[str, Field(max_length=MOST_NOTE)] | None = None
    kind: Name | None = Field(default=None, description="How it is drawn. Null goes by its name.")
    size: PointGiven | None = None

    def apply(self, step: Step) -> str:
        fight = step.scene.fight
        exists = fold(self.name) in map(fold, fight.places)
        if exists and self.new:
            raise SixgunError(f"There is a place called {quoted(self.name)} already.")
        to = Text().read(self.to) if self.to and self.to != self.name else None
        if to or not fight.places:
            step.between_rounds("A new name for a place" if to else "The first place")
        keys = self.model_dump(include={"name", "at", "cover", "exit", "hidden"}, exclude_none=True)
        keys |= self.model_dump(include={"sees", *NO_RULE_READS}, exclude_unset=True)
        ruling = f"{'a change to' if exists else 'adding'} {self.name.strip()}"
        only_for_show = exists and not to and keys.keys() <= {"name", *NO_RULE_READS}
        if self.hidden:
            self._mind_those_there(step)
        with _changing_the_map(step, None if only_for_show else ruling):
            name = place_changes.set_place(fight, keys).name
            if to:
                place_changes.rename_place(fight, name, to)
                _follow_new_name(step, name, to)
        return ruling

    def _mind_those_there(self, step: Step) -> None:
        """Hiding a place hides those who are at it."""
        cast = step.scene.fight.fighters.values()
        there = [each for each in cast if fold(each.place or "") == fold(self.name)]
        if players := [each for each in there if each.player and not each.unseen]:
            raise SixgunError(f"The players know that place: {some_names(players)} is there.")


def _follow_new_name(step: Step, old: str, new: str) -> None:
    for choices in (step.scene.choices, step.scene.last_choices):
        for key, choice in choices.items():
            if choice and choice.place == old:
                choices[key] = replace(choice, place=new)


class RemovePlace(Command):
    """Take a place off the map. Whoever was there stands on open ground at the same point."""

    between_rounds = "Removing a place"
    do: Literal["remove_place"] = "remove_place"
    name: Name

    def apply(self, step: Step) -> str:
        name = place_named(step, self.name)
        with _changing_the_map(step, ruling := f"removing {name}"):
            place_changes.remove_place(step.scene.fight, name)
        return ruling


class SetSight(Command):
    """Let two places see each other, or stop them."""

    do: Literal["set_sight"] = "set_sight"
    place: Name
    other: Name
    sees: bool

    def apply(self, step: Step) -> str:
        one, other = place_named(step, self.place), place_named(step, self.other)
        ruling = f"{'a' if self.sees else 'no'} line of sight between {one} and {other}"
        with _changing_the_map(step, ruling):
            place_changes.set_sight(step.scene.fight, one, other, self.sees)
        return ruling


@contextmanager
def _changing_the_map(step: Step, ruling: str | None) -> Iterator[None]:
    """Players see the map itself change, so only the referee's log tells of it."""
    scene = step.scene
    before = scene.fight.places
    with amending(step, ruling):
        yield
        if ruling and scene.begun and scene.fight.places != before:
            step.tell([Noted(f"On the map: {ruling}.", aloud="")])


class PutAt(Command):
    """Put fighters at a place, or at a point of open ground, at once and at no cost to them."""

    do: Literal["put"] = "put"
    fighters: Annotated[Names, Field(min_length=1)]
    place: Name | None = None
    at: PointGiven | None = None

    def apply(self, step: Step) -> str:
        fight, who = step.scene.fight, [step.fighter(name) for name in self.fighters]
        place = place_named(step, self.place) if self.place else None
        if not (where := place or self.at):
            raise SixgunError("Name a place to put them at.")
        with amending(step, ruling := f"putting {some_names(who)} at {place or 'open ground'}"):
            for fighter in who:
                place_changes.put_at(fight, fighter.id, where)
            if step.scene.begun and (moved := [each for each in who if fight[each.id] != each]):
                step.tell([Put(moved, place)])
        return ruling


def place_named(step: Step, typed: str) -> str:
    if not step.scene.fight.places:
        raise SixgunError("This scene has no places yet. Add one first.")
    places = step.scene.fight.places.values()
    known = [each.name for each in places if step.by.behind_the_screen or not each.hidden]
    return which(typed, known, "place")
