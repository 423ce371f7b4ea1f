"""The `[[place]]` tables of a scene."""

from collections.abc import Collection, Sequence
from math import ceil

from sixgun.core.errors import blame
from sixgun.core.text import fold, listed
from sixgun.reading.fighters import labelled
from sixgun.rules.common.place_changes import laid_out, read_place
from sixgun.rules.common.place_kinds import kind_of, size_of
from sixgun.rules.common.places import Place

YARDS_APART = 10
FIRST_PLACE = "Street"


def missing_places(wanted: Sequence[str | None], places: Collection[Place] = ()) -> list[Place]:
    """The places that fighters name and the scene lacks, in a row that goes on from its own.

    Whoever names none stands at a scene's first place, which should not be somebody's hideout.
    """
    first = [FIRST_PLACE] if any(wanted) and not all(wanted) and not places else []
    known, new = {fold(each.name) for each in places}, list[Place]()
    last = max((each for each in places if not _is_long(each)), key=_east_end, default=None)
    south = min((each.at[1] for each in places), default=0)
    for name in (each for each in (*first, *wanted) if each and fold(each) not in known):
        place = Place(name, (0, 0))
        if _is_long(place):  # a street runs past the row, and not through it
            south -= YARDS_APART + 1
            place = Place(name, (0, south))
        elif last:
            clear = ceil(_east_end(last) + size_of(place)[0] / 2) + 1
            place = Place(name, (max(clear, last.at[0] + YARDS_APART), 0))
        last = last if _is_long(place) else place
        known.add(fold(name))
        new.append(place)
    return new


def _is_long(place: Place) -> bool:
    return kind_of(place) in ("street", "tracks")


def _east_end(place: Place) -> float:
    return place.at[0] + size_of(place)[0] / 2


def made_up(places: Sequence[Place]) -> str:
    return f"New on the map, side by side: {listed(each.name for each in places)}."


def read_places(tables: object) -> tuple[dict[str, Place], list[str]]:
    """The places by name, and any warnings."""
    places, warnings = [], []
    for label, table in labelled("place", tables):
        with blame(label):
            given = read_place(table)
        places.append(Place(**given))
        if len(places) > 1 and "at" not in given:
            warnings.append(f"{label}: nothing says where it is, so it is at = [0, 0].")
    return laid_out(places), warnings
