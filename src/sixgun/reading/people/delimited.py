"""Finding the tables in text: CSV and TSV, Markdown's pipes, and columns lined up with spaces."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from sixgun.core.errors import SixgunError
from sixgun.core.text import fold
from sixgun.reading.people.entry import Entry
from sixgun.reading.people.tables import Columns, Row, header_of, read_rows
from sixgun.reading.people.tidy import Line, physical_lines, tidy

QUOTING = (",", ";", "\t")  # a spreadsheet's delimiters, between which a cell may be quoted
GAP = "  "

_UNDERLINE = re.compile(r"[-=:+| ]*")


def with_tables(text: str, columns: Columns) -> Iterator[Line | Entry]:
    """The lines of a paste or a CSV file, with the rows of its tables made into entries."""
    lines, at = physical_lines(text), 0
    while at < len(lines):
        mark = _delimiter(lines[at], columns)
        if mark in QUOTING:
            yield from read_rows(_quoted_rows(lines, at, mark), columns)
            return
        if mark := mark or _bare_delimiter(lines[at]):
            block = [lines[at], *_rest_of_block(lines, at + 1, mark, columns)]
            yield from read_rows((_cells(row, mark) for row in block if not _is_rule(row)), columns)
            at += len(block)
        else:
            yield tidy("" if lines[at].lower().startswith("sep=") else lines[at])  # Excel's hint
            at += 1


def _delimiter(line: str, columns: Columns) -> str:
    """What parts the cells of this line, if it begins a table: upright, or on its side."""
    for mark in (mark for mark in ("\t", "|", ";", ",", GAP) if mark in line.strip()):
        cells = _cells(line, mark)
        if header_of(cells, columns) or (mark in ",;" and fold(cells[0]) == "name"):
            return mark
    return ""


def _bare_delimiter(line: str) -> str:
    if line.lstrip("> ").startswith("|") or " | " in line:
        return "|"
    return "\t" if "\t" in line.strip() else ""


def _is_rule(line: str) -> bool:
    return bool(_UNDERLINE.fullmatch(line)) and ("--" in line or "==" in line or "-|" in line)


def _rest_of_block(lines: Sequence[str], start: int, mark: str, columns: Columns) -> Iterator[str]:
    for line in (lines[at] for at in range(start, len(lines))):
        if not (mark in line or _is_rule(line)) or _delimiter(line, columns) in QUOTING:
            return
        yield line


def _cells(line: str, mark: str) -> list[str]:
    if mark == "|":
        return line.lstrip("> ").strip().removeprefix("|").removesuffix("|").split("|")
    return re.split(" {2,}", line.strip()) if mark == GAP else line.split(mark)


def _quoted_rows(lines: Sequence[str], start: int, mark: str) -> Iterator[Row]:
    """The rest of the text, as a spreadsheet would have saved it."""
    reader = csv.reader(
        (f"{line}\n" for line in lines[start:]), delimiter=mark, skipinitialspace=True
    )
    first = start + 1
    with suppress(csv.Error):  # a cell of enormous length
        for row in reader:
            if row and row[-1].endswith("\n") and start + reader.line_num == len(lines):
                break
            yield row
            first = start + reader.line_num + 1
        else:
            return
    raise SixgunError(f'line {first}: a cell does not end. Is its closing quote (") missing?')
