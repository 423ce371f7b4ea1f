"""Reads people from a paste or a file, in a worker unless it is only a few lines of text."""

from functools import partial

from pydantic_core import to_json

from sixgun.hosting.table import Table
from sixgun.referee.commands.arguments import Keys
from sixgun.referee.prep.stock import kinds_in
from sixgun.referee.views.shape import Shape
from sixgun.rules.common.ruleset import Rules

SHORT_BYTES = 4096  # these are read sooner than a worker could start
SECONDS_AT_A_CLUB = 5  # other tables' files wait for the same worker


class PersonRead(Shape):
    sheet: Keys
    """Only what the text gave."""
    assumed: list[str]
    """Every key to mark: not given, worked out, or perhaps misread."""
    why: dict[str, str]
    """The reason, for those of them that are more than the usual value."""
    guesses: list[str]
    group: str
    """What they are all called, if he is one of several from one line."""


class PeopleRead(Shape):
    people: list[PersonRead]
    stock: list[Keys]
    """The same people, as `keep_stock` takes them."""
    ignored: list[str]


async def read_paste(table: Table, data: bytes, rules: Rules, house: object, name: str) -> bytes:
    """A `PeopleRead` as JSON, so that the server never holds thousands of people as objects."""
    job = partial(_read, data, rules, house, name)
    if len(data) <= SHORT_BYTES and b"\0" not in data:  # a tiny workbook may unpack hugely
        return await table.file_jobs.run_here(job)
    return await table.file_jobs.run_within(SECONDS_AT_A_CLUB if table.at_a_club else None, job)


def _read(data: bytes, rules: Rules, house: object, name: str) -> bytes:
    from sixgun.reading.people import read_people  # the table starts sooner without it

    reading = read_people(data, rules, house, name)
    people: list[PersonRead] = [
        {
            "sheet": each.without_defaults(),
            "assumed": list(each.marked),
            "why": {key: why for key, why in each.marked.items() if why},
            "guesses": each.guesses,
            "group": each.group,
        }
        for each in reading.people
    ]
    return to_json(PeopleRead(people=people, stock=kinds_in(reading), ignored=reading.ignored))
