"""People from wherever a referee has them: pasted text, spreadsheets, and other tools' exports.

`text`, `tabular` and `exports` each turn their kind of input into entries, which know nothing of
either game; `sheets` reads those by one game's rules. Every pattern looks at a bounded piece of
text, which keeps the reading time linear.
"""

from contextlib import nullcontext

from sixgun.core.errors import SixgunError, blame
from sixgun.reading.files import as_text
from sixgun.reading.formats.workbook import WORKBOOK_MARKS, sheets_of
from sixgun.reading.own_people import read_own
from sixgun.reading.people.document import read_document
from sixgun.reading.people.result import Reading
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.people.sheets import read_entries
from sixgun.reading.people.tabular.tables import read_rows
from sixgun.reading.people.text.paste import find_people
from sixgun.rules.common.ruleset import Rules

__all__ = ["Reading", "read_people"]


def read_people(data: bytes | str, rules: Rules, house: object, filename: str = "") -> Reading:
    """The contents say what kind of file it is; its name is only for error messages."""
    schema = SheetSchema(rules, house)
    with blame(filename) if filename else nullcontext():
        reading = _read(data, schema)
        if not reading.people:
            raise schema.nobody("found nobody to read.")
    reading.drop_absent_targets()
    return reading


def _read(data: bytes | str, schema: SheetSchema) -> Reading:
    start = data if isinstance(data, bytes) else data[:20].encode(errors="replace")
    try:
        is_workbook = start.startswith(WORKBOOK_MARKS)
        sheets, text = (sheets_of(start), "") if is_workbook else ([], as_text(data))
    except SixgunError as error:
        raise schema.nobody(str(error)) from None
    if own := read_own(text, schema):
        return own
    pages = [read_rows(rows, schema.columns) for rows in sheets] or [read_document(text, schema)]
    reading = read_entries(
        [each for page in pages for each in find_people(page)], schema, strict=False
    )
    reading.number()
    reading.match_sides()
    return reading
