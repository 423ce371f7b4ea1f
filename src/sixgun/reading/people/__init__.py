"""People from wherever a referee has them: pasted stat lines, spreadsheets, Sixgun's own files.

Text goes through `delimited` and `tables` (rows), `wrapping` and `scan` (stats), and `paste` (whose
they are), and comes out as entries that know nothing of either game. `sheets` reads those by one
game's rules. Every pattern looks at a bounded piece of text, which keeps the reading time linear.
"""

from contextlib import nullcontext
from typing import Any

from sixgun.core.errors import SixgunError, blame
from sixgun.reading.files import decode, within_limit
from sixgun.reading.people.delimited import with_tables
from sixgun.reading.people.exports import read_export
from sixgun.reading.people.paste import find_people
from sixgun.reading.people.result import Reading
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.people.sheets import read_entries
from sixgun.reading.people.tables import read_rows
from sixgun.rules.common.ruleset import RuleSet

__all__ = ["Reading", "read_people"]

ZIP = b"PK\x03\x04"
OTHER_KINDS = {
    b"%PDF-": "a PDF. Copy the text out of it.",
    b"{\\rtf": "rich text. Save it as plain text.",
    b"\xd0\xcf\x11\xe0": "an old or locked Office file. Save it as .xlsx, CSV or plain text.",
    b"SQLite format 3": "a database, perhaps a campaign.",
    b"\x89PNG": "a picture.",
    b"\xff\xd8\xff": "a picture.",
    b"GIF8": "a picture.",
}


def read_people(
    data: bytes | str, rules: RuleSet[Any, Any], house: object, filename: str = ""
) -> Reading:
    """The contents say what kind of file it is; its name is only for error messages."""
    schema = SheetSchema(rules, house)
    with blame(filename) if filename else nullcontext():
        raw = within_limit(data.encode(errors="replace") if isinstance(data, str) else data)
        reading = _read(raw, schema)
        if not reading.people:
            raise schema.nobody("found nobody to read.")
    reading.drop_absent_targets()
    return reading


def _read(data: bytes, schema: SheetSchema) -> Reading:
    for mark, kind in OTHER_KINDS.items():
        if data.startswith(mark):
            raise schema.nobody(f"is {kind}")
    try:
        if data.startswith(ZIP):
            from sixgun.reading.people.workbook import sheets_of

            sheets, text = sheets_of(data), ""
        else:
            sheets, text = [], decode(data)
    except SixgunError as error:
        raise schema.nobody(str(error)) from None
    if export := read_export(text, schema):
        return export
    pages = [
        with_tables(text, schema.columns),
        *(read_rows(rows, schema.columns) for rows in sheets),
    ]
    reading = read_entries((entry for page in pages for entry in find_people(page)), schema)
    reading.number()
    reading.match_sides()
    return reading
