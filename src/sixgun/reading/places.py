"""The `[[place]]` tables of a scene."""

from collections.abc import Collection, Sequence

from sixgun.core.errors import SixgunError, blame
from sixgun.core.text import fold, listed
from sixgun.reading.fighters import label_of
from sixgun.rules.common.place_changes import laid_out, read_place
from sixgun.rules.common.places import Place

YARDS_APART = 10
FIRST_PLACE = "Street"


def missing_places(wanted: Sequence[str | None], places: Collection[Place] = ()) -> list[Place]:
    """The places that fighters name and the scene lacks, in a row that goes on from its own.

    Whoever names none stands at a scene's first place, which should not be somebody's hideout.
    """
    first = [FIRST_PLACE] if any(wanted) and not all(wanted) and not places else []
    known, new = {fold(each.name) for each in places}, dict[str, Place]()
    start = max((each.at[0] + YARDS_APART for each in places), default=0)
    for name in (each for each in (*first, *wanted) if each and fold(each) not in known):
        new.setdefault(fold(name), Place(name, (start + len(new) * YARDS_APART, 0)))
    return list(new.values())


def made_up(places: Sequence[Place]) -> str:
    return f"New on the map, {YARDS_APART} yards apart: {listed(each.name for each in places)}."


def read_places(tables: object) -> tuple[dict[str, Place], list[str]]:
    """The places by name, and any warnings."""
    if not isinstance(tables, list | tuple):
        raise SixgunError("each place starts with [[place]], in double brackets.")
    places, warnings = [], []
    for nth, table in enumerate(tables, 1):
        label = f"place {label_of(table, nth)}"
        with blame(label):
            given = read_place(table)
        places.append(Place(**given))
        if nth > 1 and "at" not in given:
            warnings.append(f"{label}: nothing says where it is, so it is at = [0, 0].")
    return laid_out(places), warnings
