"""The `[[fighter]]` tables of a scene."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import Field, Number, Several, Text, read_fields
from sixgun.core.naming import exactly
from sixgun.core.notation import MOST_SIDES
from sixgun.core.text import as_it_looks, fold, quoted
from sixgun.reading.weapons import sheet_fields
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.scene import MOST_FIGHTERS

ROLLS = Field("rolls", Several(Number(1, MOST_SIDES), 100_000), "Dice already rolled")
STATS = Field("stats", Text(5000), "A stat line", ("stat line", "stat block"))


class Cast(NamedTuple):
    fighters: dict[str, Fighter]
    rolls: dict[str, tuple[int, ...]]
    warnings: list[str]
    places: list[str | None]  # for each fighter, the place that his stat line names


class Enlisted(NamedTuple):
    """What one `[[fighter]]` table gives: one fighter, or several from a stat line."""

    fighters: list[tuple[Fighter, set[str]]]  # each with the keys that were given for him
    rolls: tuple[int, ...] = ()
    guesses: str = ""
    may_add_places: bool = False  # a stat line makes the place that it names


def read_cast(rules: Rules, house: object, tables: object) -> Cast:
    listed, cast = labelled("fighter", tables), Cast({}, {}, [], [])
    within_crowd(len(listed))
    for label, table in listed:
        with blame(label):
            enlisted = enlist(rules, house, table, cast.fighters)
            for fighter, _ in enlisted.fighters:
                cast.fighters[fighter.id] = fighter
                cast.rolls[fighter.id] = enlisted.rolls
                cast.places.append(fighter.place if enlisted.may_add_places else None)
        within_crowd(len(cast.fighters))
        if enlisted.guesses:
            cast.warnings.append(f"{label}: {enlisted.guesses}")
    return cast


def enlist(
    rules: Rules, house: object, table: object, taken: Collection[str], *, allied: bool = False
) -> Enlisted:
    """The fighters of one table. A stat line's group is one side only if `allied`."""
    values = read_fields((*sheet_fields(rules, house), ROLLS, STATS), table)
    rolls, sheets, guesses = values.pop("rolls", ()), [values], ""
    may_add_places = "stats" in values and "place" not in values
    if "stats" in values:
        from sixgun.reading.people.lines import sheets_from_line  # most scenes have no need of it

        with blame("stats"):
            sheets, guesses = sheets_from_line(
                values.pop("stats"), values, rules, house, taken, allied=allied
            )
        if rolls and len(sheets) > 1:
            raise SixgunError("rolls are one fighter's dice. Give each a [[fighter]] of their own.")
    fighters = [(rules.new_fighter(sheet, house), set(sheet)) for sheet in sheets]
    looks = set(map(as_it_looks, taken))
    if not all(as_it_looks(fighter.name) for fighter, _ in fighters):
        raise SixgunError("the name has nothing in it that can be seen.")
    if any(as_it_looks(fighter.name) in looks for fighter, _ in fighters):
        raise SixgunError("two fighters have this name. Give each a name of their own.")
    return Enlisted(fighters, rolls, guesses, may_add_places)


def within_crowd(fighters: int) -> None:
    if fighters > MOST_FIGHTERS:
        raise SixgunError(f"{fighters:,} fighters are too many: the most is {MOST_FIGHTERS}.")


def labelled(what: str, tables: object) -> list[tuple[str, object]]:
    """A scene's `[[fighter]]` or `[[place]]` tables, each after what a message calls it."""
    if not isinstance(tables, list | tuple):
        raise SixgunError(f"each {what} starts with [[{what}]], in double brackets.")
    return [(f"{what} {label_of(table, nth)}", table) for nth, table in enumerate(tables, 1)]


def label_of(table: object, nth: int) -> str:
    """What a message calls a table: by its name, or else its stat line, or else its place."""
    written = table if isinstance(table, Mapping) else {}
    keys = {fold(str(key)): value for key, value in written.items()}
    return quoted(keys.get("name", keys.get("stats", nth)))


def id_of(name: str, fighters: Iterable[Fighter]) -> str:
    ids = {fighter.name: fighter.id for fighter in fighters}
    return ids[exactly(name, ids)]


def with_known_target(fighter: Fighter, cast: Mapping[str, Fighter]) -> Fighter:
    """The fighter with his target's name, as a sheet gives it, turned into an id."""
    if fighter.target is None:
        return fighter
    with blame(f"fighter {quoted(fighter.name)}"), blame("target", "Aims at"):
        target = id_of(fighter.target, cast.values())
        if target == fighter.id:
            raise SixgunError("nobody can aim at themselves. Name another fighter.")
    return fighter.but(target=target)
