"""The shelf of prepared scenes. Only playing one is a step, which undo can take back."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.errors import SixgunError, blame, unknown
from sixgun.core.fields import Text
from sixgun.core.text import fold, quoted
from sixgun.referee.commands.arguments import Keys, Name
from sixgun.referee.commands.arrivals import AddFighters, BringIn
from sixgun.referee.commands.cast import Rename, RenameSide, Retire
from sixgun.referee.commands.conditions import SetCondition
from sixgun.referee.commands.pictures import SetGround, SetPicture
from sixgun.referee.commands.places import PutAt, RemovePlace, SetPlace, SetSight
from sixgun.referee.commands.scenes import SetScene
from sixgun.referee.commands.stock import AddStock
from sixgun.referee.commands.values import SetValues
from sixgun.referee.prep.edits import save_edit, undo_edit
from sixgun.referee.prep.rehearsal import Rehearsal, open_prepared
from sixgun.referee.prep.reinforcements import send_in
from sixgun.referee.prep.shelving import from_keys, from_open_scene, prepare_for
from sixgun.referee.prep.state import Prep, Shelved
from sixgun.referee.prep.villains import share_edits
from sixgun.referee.step import Command, Step
from sixgun.rules import RULE_SETS

MOST_SCENES = 1000
MOST_IN_THE_BIN = 100

Edit = Annotated[
    AddFighters
    | AddStock
    | BringIn
    | Rename
    | RenameSide
    | Retire
    | SetValues
    | SetScene
    | SetCondition
    | SetPlace
    | SetSight
    | SetGround
    | SetPicture
    | RemovePlace
    | PutAt,
    Field(discriminator="do"),
]


class ShelveScene(Command):
    """Keep a prepared scene. One that had this name goes to the bin, and can be brought back."""

    do: Literal["shelve_scene"] = "shelve_scene"
    name: Name
    scene: Keys | None = Field(
        default=None,
        description="A scene file's keys, with any number of fighters; or else the open scene.",
    )
    new: bool = Field(default=False, description="Refuse a name that is on the shelf.")

    def apply(self, step: Step) -> str:
        prep, name = step.prep, _checked(self.name)
        if self.new:
            _check_unused(prep, name)
        if self.scene is None:
            shelved = from_open_scene(step, name)
        else:
            shelved = from_keys(step, name, self.scene)
        old = prep.key_named(name)
        if old is None:
            _shelve(prep, shelved)
        elif prep.scenes[old] != shelved:
            nth = prep.listed("shelf").index(old)
            share_edits(step, prep.scenes[old], shelved)
            _to_the_bin(prep, old)
            _shelve(prep, shelved, nth)
            step.notify(
                f"The earlier {quoted(name)} is among the deleted scenes, should you want it."
            )
        return ""


class OpenShelved(Command):
    """Open a fresh copy of a prepared scene, with the living player characters as they now are."""

    do: Literal["open_shelved"] = "open_shelved"
    name: Name
    seed: int | None = None
    house: Keys | None = Field(
        default=None, description="House rules for this scene only, in place of the campaign's."
    )

    def apply(self, step: Step) -> str:
        shelved = step.prep.shelved(self.name)
        open_prepared(step, shelved, self.seed, self.house)
        return f"setting the scene {quoted(shelved['name'])}"


class AddShelved(Command):
    """Send a prepared scene's people into the open one, as reinforcements."""

    do: Literal["add_shelved"] = "add_shelved"
    name: Name
    place: Name | None = Field(
        default=None, description="For those whose own place is not in the open scene."
    )

    def apply(self, step: Step) -> str:
        shelved = step.prep.shelved(self.name)
        send_in(step, shelved, self.place)
        return f"sending in {quoted(shelved['name'])}"


class EditShelved(Command):
    """Change a prepared scene, by the commands that would change it if it were open."""

    do: Literal["edit_shelved"] = "edit_shelved"
    name: Name
    commands: Annotated[list[Edit], Field(min_length=1, max_length=200)]

    def apply(self, step: Step) -> str:
        key = step.prep.key_of(self.name)
        rehearsal = Rehearsal(step.game, step.prep, step.prep.scenes[key], "editing")
        edited, label = rehearsal.edited(self.commands)
        save_edit(step.prep, key, edited, label)
        share_edits(step, rehearsal.shelved, edited)
        step.notify(*rehearsal.step.notices)
        return ""


class UndoShelved(Command):
    """Take back the latest `edit_shelved` of a prepared scene."""

    do: Literal["undo_shelved"] = "undo_shelved"
    name: Name

    def apply(self, step: Step) -> str:
        key = step.prep.key_of(self.name)
        edited = step.prep.scenes[key]
        step.notify(f"Took back {undo_edit(step.prep, key)}.")
        share_edits(step, edited, step.prep.scenes[key])
        return ""


class CopyShelved(Command):
    """Put a copy of a prepared scene after it, under the next free name."""

    do: Literal["copy_shelved"] = "copy_shelved"
    name: Name

    def apply(self, step: Step) -> str:
        prep, key = step.prep, step.prep.key_of(self.name)
        copy: Shelved = {**prep.scenes[key], "name": prep.free_name(prep.scenes[key]["name"])}
        _shelve(prep, copy, prep.listed("shelf").index(key) + 1)
        return ""


class RenameShelved(Command):
    """Give a prepared scene another name on the shelf. Players see its title, and never this."""

    do: Literal["rename_shelved"] = "rename_shelved"
    name: Name
    to: Name

    def apply(self, step: Step) -> str:
        prep, key, name = step.prep, step.prep.key_of(self.name), _checked(self.to)
        if prep.key_named(name) != key:
            _check_unused(prep, name)
        prep.put("scenes", key, {**prep.scenes[key], "name": name})
        return ""


class MoveShelved(Command):
    """Put a prepared scene elsewhere in the shelf's order."""

    do: Literal["move_shelved"] = "move_shelved"
    name: Name
    to: int = Field(ge=1, le=MOST_SCENES, description="Its new position; 1 is the first.")

    def apply(self, step: Step) -> str:
        key, keys = step.prep.key_of(self.name), step.prep.listed("shelf")
        keys.remove(key)
        keys.insert(self.to - 1, key)
        step.prep.put("lists", "shelf", keys)
        return ""


class DeleteShelved(Command):
    """Move a prepared scene to the bin."""

    do: Literal["delete_shelved"] = "delete_shelved"
    name: Name

    def apply(self, step: Step) -> str:
        _to_the_bin(step.prep, step.prep.key_of(self.name))
        return ""


class RestoreShelved(Command):
    """Bring a deleted scene back from the bin to the end of the shelf."""

    do: Literal["restore_shelved"] = "restore_shelved"
    name: Name
    back: int = Field(default=0, ge=0, description="Among several of that name, 0 is the latest.")

    def apply(self, step: Step) -> str:
        prep, binned = step.prep, step.prep.listed("bin")
        alike = [key for key in binned if fold(prep.scenes[key]["name"]) == fold(self.name)]
        if self.back >= len(alike):
            raise unknown("deleted scene", self.name, (prep.scenes[key]["name"] for key in binned))
        key = alike[self.back]
        shelved = prep.scenes[key]
        prepare_for(step, RULE_SETS[str(shelved["scene"]["rules"])])
        _check_room(prep)
        prep.put("scenes", key, {**shelved, "name": prep.free_name(shelved["name"])})
        prep.put("lists", "bin", [each for each in binned if each != key])
        prep.put("lists", "shelf", [*prep.listed("shelf"), key])
        return ""


def _checked(name: str) -> str:
    with blame("name", "Name"):
        return Text().read(name)


def _check_unused(prep: Prep, name: str) -> None:
    if prep.key_named(name):
        raise SixgunError(f"A scene on the shelf is already called {quoted(name)}.")


def _check_room(prep: Prep) -> None:
    if len(prep.listed("shelf")) >= MOST_SCENES:
        raise SixgunError(f"The shelf is full: it holds {MOST_SCENES:,} scenes. Delete one first.")


def _shelve(prep: Prep, shelved: Shelved, nth: int = MOST_SCENES) -> None:
    _check_room(prep)
    key, keys = str(max(map(int, prep.scenes), default=0) + 1), prep.listed("shelf")
    keys.insert(nth, key)
    prep.put("scenes", key, shelved)
    prep.put("lists", "shelf", keys)


def _to_the_bin(prep: Prep, key: str) -> None:
    binned = [key, *prep.listed("bin")]
    prep.put("lists", "shelf", [each for each in prep.listed("shelf") if each != key])
    prep.put("lists", "bin", binned[:MOST_IN_THE_BIN])
    for oldest in binned[MOST_IN_THE_BIN:]:
        prep.put("scenes", oldest, None)
        prep.put("edits", oldest, None)
