"""A stat line typed for Sixgun itself: in a scene's `stats`, or on the command line."""

from collections.abc import Collection, Mapping
from typing import Any

from sixgun.core.fields import read_fields
from sixgun.reading.files import within_limit
from sixgun.reading.people.delimited import with_tables
from sixgun.reading.people.entry import Sheet
from sixgun.reading.people.paste import find_people
from sixgun.reading.people.result import Reading
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.people.sheets import read_entries
from sixgun.rules.common.ruleset import RuleSet


def read_line(text: str, schema: SheetSchema) -> Reading:
    """Here a DEX of 50 is a slip to be mended, and not some giant from a bestiary."""
    within_limit(text.encode(errors="replace"))
    reading = read_entries(find_people(with_tables(text, schema.columns)), schema, strict=True)
    if not reading.people:
        raise schema.nobody("found nobody in it.")
    return reading


def sheets_from_line(
    text: str,
    beside: Mapping[str, object],
    rules: RuleSet[Any, Any],
    house: object,
    taken: Collection[str],
) -> tuple[list[Sheet], str]:
    """Checked sheets, with the keys `beside` the line laid over it; and what was guessed."""
    schema = SheetSchema(rules, house)
    reading = read_line(text, schema)
    for person in reading.people:
        person.sheet["name"] = beside.get("name", person.name)
        person.assumed = {key: why for key, why in person.assumed.items() if key not in beside}
    reading.number(taken)
    sheets = []
    for person in reading.people:
        values = read_fields(list(schema.fields.values()), person.without_defaults())
        sheets.append({**values, **beside, "name": person.name})
    guesses = reading.summary()
    if any(person.group for person in reading.people) and "side" not in sheets[0]:
        guesses = f'{guesses}; each is a side alone: add side = "..." for allies'.lstrip("; ")
    return sheets, guesses and f"{guesses}."
