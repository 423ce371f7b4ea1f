"""A stat line typed for Sixgun itself: in a scene's `stats`, or on the command line."""

from collections.abc import Collection, Mapping

from sixgun.core.fields import read_fields
from sixgun.reading.files import as_text
from sixgun.reading.people.document import read_document
from sixgun.reading.people.entry import Sheet
from sixgun.reading.people.result import Reading
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.people.sheets import read_entries
from sixgun.reading.people.text.paste import find_people
from sixgun.rules.common.ruleset import Rules


def read_line(text: str, schema: SheetSchema) -> Reading:
    """The people in a typed line. A figure out of range is refused, as a slip to mend."""
    reading = read_entries(find_people(read_document(as_text(text), schema)), schema, strict=True)
    if not reading.people:
        raise schema.nobody("found nobody in it.")
    return reading


def sheets_from_line(
    text: str,
    beside: Mapping[str, object],
    rules: Rules,
    house: object,
    taken: Collection[str],
    *,
    allied: bool = False,
) -> tuple[list[Sheet], str]:
    """Checked sheets, with the keys `beside` the line laid over it; and what was guessed."""
    schema = SheetSchema(rules, house)
    reading, sheets = read_line(text, schema), []
    for person in reading.people:
        person.sheet["name"] = beside.get("name", person.name)
        person.assumed = {key: why for key, why in person.assumed.items() if key not in beside}
        person.doubts = {key: why for key, why in person.doubts.items() if key not in beside}
    reading.number(taken)
    if allied:
        reading.match_sides()
    for person in reading.people:
        values = read_fields(list(schema.fields.values()), person.without_defaults())
        sheets.append({**values, **beside, "name": person.name})
    guesses = reading.summary()
    if any(person.group for person in reading.people) and "side" not in sheets[0]:
        guesses = f'{guesses}; each is a side alone: add side = "..." for allies'.lstrip("; ")
    return sheets, guesses and f"{guesses}."
