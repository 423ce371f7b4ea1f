"""Finding the tables in text: CSV and TSV, Markdown's pipes, and columns lined up with spaces."""

from collections.abc import Iterator, Sequence

from sixgun.core.text import fold
from sixgun.reading.formats.markdown import CELL, SourceLine
from sixgun.reading.formats.quoted import quoted_rows
from sixgun.reading.people.entry import Columns, Item
from sixgun.reading.people.tabular.tables import header_of, read_rows

QUOTING = (",", ";", "\t")  # a spreadsheet's delimiters, between which a cell may be quoted
GAP = "  "
FoundTable = tuple[Iterator[Item], int]  # what is in it, and how many lines it takes


def table_at(lines: Sequence[SourceLine], at: int, columns: Columns) -> FoundTable | None:
    """The table that begins at this line, if one does."""
    mark = _delimiter(lines[at], columns)
    if mark in QUOTING:
        return read_rows(quoted_rows(lines, at, mark), columns), len(lines)
    first = lines[at].content.strip()
    mark = mark or ("|" if first.startswith("|") or " | " in first else "\t" * ("\t" in first))
    if not mark or (lines[at].heading and mark != GAP):
        return None
    end = at + 1
    while end < len(lines) and (mark in lines[end].content or _is_rule(lines[end].content)):
        if _delimiter(lines[end], columns) in QUOTING:
            break
        end += 1
    rows = (_cells(line.content, mark) for line in lines[at:end] if not _is_rule(line.content))
    return read_rows(rows, columns), end - at


def _delimiter(line: SourceLine, columns: Columns) -> str:
    """What parts the cells of this line, if it begins a table: upright, or on its side."""
    if CELL in line.content:
        return CELL
    for mark in (mark for mark in ("\t", "|", ";", ",", GAP) if mark in line.content.strip()):
        cells = _cells(line.raw if mark in QUOTING else line.content, mark)
        if header_of(cells, columns) or (mark in ",;" and fold(cells[0]).strip('"') == "name"):
            return mark
    return ""


def _is_rule(line: str) -> bool:
    return not line.strip("-=:+|> \t") and ("--" in line or "==" in line or "-|" in line)


def _cells(line: str, mark: str) -> list[str]:
    if mark == "|":
        return line.strip().removeprefix("|").removesuffix("|").split("|")
    return [cell for cell in line.split(mark) if mark != GAP or cell.strip()]
