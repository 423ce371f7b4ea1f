"""Fitting lines and tables to a width, as plain text."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

GAP = "  "
NARROWEST_COLUMN = 6


def wrapped(text: str, width: int, hanging: str = "") -> list[str]:
    if len(text) <= width:
        return [text]
    return textwrap.wrap(text, width, subsequent_indent=hanging, break_on_hyphens=False) or [""]


def column_widths(rows: Sequence[Sequence[str]], room: int) -> list[int]:
    """Each column as wide as its cells, with the widest giving way until all fit."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    room -= len(GAP) * (len(widths) - 1)
    while sum(widths) > room and max(widths) > NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    return widths


def row_lines(row: Sequence[str], widths: Sequence[int]) -> list[str]:
    cells = [wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
    return [
        GAP.join(map(_padded, parts, widths)).rstrip()
        for parts in zip_longest(*cells, fillvalue="")
    ]


def rule_line(widths: Sequence[int]) -> str:
    return GAP.join("-" * width for width in widths)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
