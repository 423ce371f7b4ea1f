"""Rows of cells that may be quoted, as in CSV."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress

from sixgun.core.errors import SixgunError
from sixgun.reading.formats.markdown import SourceLine


def quoted_rows(lines: Sequence[SourceLine], start: int, mark: str) -> Iterator[list[str]]:
    """The rest of the text, as a spreadsheet would have saved it."""
    rest = (f"{line.raw}\n" for line in lines[start:])
    reader, first = csv.reader(rest, delimiter=mark, skipinitialspace=True), start + 1
    with suppress(csv.Error):  # a cell of enormous length
        for row in reader:
            if row and row[-1].endswith("\n") and start + reader.line_num == len(lines):
                break
            yield row
            first = start + reader.line_num + 1
        else:
            return
    raise SixgunError(f'line {first}: a cell does not end. Is its closing quote (") missing?')
