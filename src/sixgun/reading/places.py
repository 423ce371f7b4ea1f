"""The `[[place]]` tables of a scene."""

from sixgun.core.errors import SixgunError, blame
from sixgun.reading.fighters import label_of
from sixgun.rules.common.place_changes import laid_out, read_place
from sixgun.rules.common.places import Place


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
