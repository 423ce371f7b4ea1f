"""The rows of an Excel workbook, without trusting what it says of its own size."""

import warnings
import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from sixgun.core.errors import SixgunError

MOST_UNPACKED = 10 * 1024 * 1024
MOST_ROWS = 25_000
MOST_COLUMNS = 60

NOT_A_WORKBOOK = "is not an Excel workbook, or is a damaged one. Save it again as .xlsx or CSV."


def sheets_of(data: bytes) -> list[list[list[str]]]:
    """The cells of each sheet that is not hidden. A formula gives its last saved result."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            # zipfile never unpacks more of a member than it declares.
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise SixgunError("unpacks to over 10 MB. Copy the roster into a new workbook.")
        with warnings.catch_warnings(action="ignore"):  # of styles and other things not read
            return list(_sheets(data))
    except SixgunError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise SixgunError(NOT_A_WORKBOOK) from None


def _sheets(data: bytes) -> Iterator[list[list[str]]]:
    from openpyxl import load_workbook

    book: Any = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    rows_left = MOST_ROWS
    for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
        sheet.reset_dimensions()
        rows = []
        for cells in sheet.iter_rows(values_only=True, max_col=MOST_COLUMNS + 1):
            if cells[-1] is not None or (rows_left := rows_left - 1) < 0:
                raise SixgunError(
                    f"is too large a workbook: the most is {MOST_ROWS:,} rows of "
                    f"{MOST_COLUMNS} columns. Copy the roster into a new one."
                )
            rows.append([_written(cell) for cell in cells])
        width = max((n + 1 for row in rows for n, cell in enumerate(row) if cell), default=0)
        if sum(len(cell) for row in rows for cell in row) > MOST_UNPACKED // 5:
            raise SixgunError("holds too much text. Copy the roster into a new workbook.")
        yield [row[:width] for row in rows]


def _written(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)
