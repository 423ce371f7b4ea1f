"""A text parted into its lines, the rows of its tables and the records of its data."""

from collections.abc import Iterator

from sixgun.reading.formats.markdown import source_lines
from sixgun.reading.formats.tidy import tidy
from sixgun.reading.people.entry import Columns, Item
from sixgun.reading.people.exports import read_json, read_yaml
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.people.tabular.delimited import table_at


def read_document(text: str, schema: SheetSchema) -> Iterator[Item]:
    records = read_json(text, schema.columns)
    if records == []:
        raise schema.nobody("is JSON, but not from Sixgun, and has nobody with a name and stats.")
    yield from records or read_yaml(text, schema.columns) or _items(text, schema.columns)


def _items(text: str, columns: Columns, *, fences: bool = True) -> Iterator[Item]:
    lines, at = source_lines(text, fences=fences), 0
    while at < len(lines):
        line, length = lines[at], 1
        if line.fenced is not None:
            records = read_yaml(line.fenced, columns, embedded=True)
            yield from _items(line.fenced, columns, fences=False) if records is None else records
        elif table := table_at(lines, at, columns):
            rows, length = table
            yield from rows
        elif not line.raw.lower().startswith("sep="):  # Excel's hint
            yield tidy(line.content, line.heading, line.depth, bullet=line.bullet)
        at += length
