"""The prep: the shelf, the stock, and players' offers and notes, as the campaign saves them."""

import re
from collections.abc import Mapping
from itertools import chain, count
from typing import Literal, NotRequired, cast

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from sixgun.campaign.changes import Change, Document, changed, differences
from sixgun.core.errors import SixgunError, unknown
from sixgun.core.text import fold

Keys = dict[str, object]  # as a scene file has them, and checked as a file is
AddedRows = dict[str, dict[str, Keys]]  # by chart and row: see added_rows.py


class Shelved(TypedDict):
    name: str
    scene: Keys  # a scene file's keys, as `scene_keys_of` writes them
    kept: dict[str, str]  # the id of each in it whom the campaign kept, by his name there
    rows: NotRequired[AddedRows]


def sheets_in(scene: Keys) -> list[Keys]:
    return cast(list[Keys], scene.get("fighter", []))


class Stock(TypedDict):
    rules: str
    sheet: Keys
    hit_dice: str | None
    rows: NotRequired[AddedRows]


class OfferedCharacter(TypedDict):
    """A character that a player has made, and what the referee has said to it."""

    sheet: Keys
    notes: str
    refusal: str | None
    given_id: NotRequired[str]  # the fighter's id when it was last accepted
    accepted_as: NotRequired[str | None]  # the same in format 2, where no undo reached it


class EditMade(TypedDict):
    label: str
    back: list[Change]  # those that give the scene as it was before


class SavedPrep(TypedDict, total=False):
    scenes: dict[str, Shelved]  # by a number, which a new name does not change
    lists: dict[Literal["shelf", "bin"], list[str]]  # of those numbers, in order
    edits: dict[str, dict[str, EditMade]]  # by those numbers: see edits.py
    stock: dict[str, Stock]  # by folded name
    offers: dict[str, OfferedCharacter]  # by the ticket that the player's phone holds
    notes: dict[str, str]  # a player's own: see offers.py


Section = Literal["scenes", "lists", "edits", "stock", "offers", "notes"]

check_prep = TypeAdapter(SavedPrep).validate_python


class Prep:
    """Reads and changes the prep. Only the changes are saved, so a large shelf costs nothing."""

    def __init__(self, document: Document) -> None:
        self._saved = cast(SavedPrep, document)
        self.changes: list[Change] = []

    def put(self, section: Section, key: str, value: object) -> None:
        """Set an entry; None takes it away."""
        entries = cast(Mapping[str, object], self._saved.get(section))
        changes: list[Change]
        if value is None:
            changes = [{"drop": [section, key]}] if key in (entries or ()) else []
        elif entries is None:
            changes = [{"set": [section], "to": {key: value}}]
        else:
            changes = list(differences(entries.get(key), value, (section, key)))
        self._saved = cast(SavedPrep, changed(self._saved, changes))
        self.changes += changes

    @property
    def scenes(self) -> Mapping[str, Shelved]:
        """Those on the shelf and those in the bin."""
        return self._saved.get("scenes", {})

    def listed(self, where: Literal["shelf", "bin"]) -> list[str]:
        return list(self._saved.get("lists", {}).get(where, ()))

    @property
    def shelf(self) -> list[Shelved]:
        return [self.scenes[key] for key in self.listed("shelf")]

    def key_named(self, name: str) -> str | None:
        """The scene on the shelf with this whole name, in any letter case."""
        wanted = fold(name)
        keys = self.listed("shelf")
        return next((key for key in keys if fold(self.scenes[key]["name"]) == wanted), None)

    def key_of(self, name: str) -> str:
        if key := self.key_named(name):
            return key
        if not self.listed("shelf"):
            raise SixgunError("There is no scene on the shelf.")
        # Part of a name is not enough: a stale tap on "Bank" must not delete "Bank 2".
        raise unknown("prepared scene", name, (each["name"] for each in self.shelf))

    def free_name(self, name: str) -> str:
        """This name, or else "Bank (2)"."""
        taken = {fold(each["name"]) for each in self.shelf}
        stem = re.sub(r" \(\d+\)$", "", name)[:70]
        names = chain([name], (f"{stem} ({nth})" for nth in count(2)))
        return next(each for each in names if fold(each) not in taken)

    def shelved(self, name: str) -> Shelved:
        return self.scenes[self.key_of(name)]

    def edits_of(self, key: str) -> dict[str, EditMade]:
        return self._saved.get("edits", {}).get(key, {})

    @property
    def stock(self) -> Mapping[str, Stock]:
        return self._saved.get("stock", {})

    @property
    def offers(self) -> Mapping[str, OfferedCharacter]:
        return self._saved.get("offers", {})

    @property
    def notes(self) -> Mapping[str, str]:
        return self._saved.get("notes", {})

    @property
    def rules(self) -> str:
        """The game that has been prepared for, which a campaign with no scene yet then plays."""
        for key in self.listed("shelf"):
            return str(self.scenes[key]["scene"]["rules"])
        return next((each["rules"] for each in self.stock.values()), "")
