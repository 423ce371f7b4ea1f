"""The rows of an Excel workbook, without trusting what it says of its own size."""

import warnings
import zipfile
from collections.abc import Iterator
from io import BytesIO

from sixgun.core.errors import SixgunError
from sixgun.reading.files import MOST_BYTES
from sixgun.reading.people.tables import MOST_COLUMNS

MOST_UNPACKED = 10 * 1024 * 1024
MOST_CELLS = 50_000
LAST_ROW = 2**20 + 2**16  # a sheet may be formatted down to Excel's last row, with room to spare

TOO_MUCH = (
    f"holds too much: the most is 1 MB of text, in about {MOST_CELLS:,} cells and {MOST_COLUMNS} "
    "columns. Copy the roster into a new workbook."
)
NOT_A_WORKBOOK = "is not an Excel workbook, or is a damaged one. Save it again as .xlsx or CSV."


def sheets_of(data: bytes) -> list[list[list[str]]]:
    """The cells of each sheet that is not hidden. A formula gives its last saved result."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and other things not read
            return list(_sheets(_unpacked(data)))
    except SixgunError:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise
        raise SixgunError(NOT_A_WORKBOOK) from None


def _unpacked(data: bytes) -> bytes:
    """The same archive with nothing compressed, so that no part is larger than it said."""
    out = BytesIO()
    with zipfile.ZipFile(BytesIO(data)) as archive, zipfile.ZipFile(out, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise SixgunError("unpacks to over 10 MB. Copy the roster into a new workbook.")
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise SixgunError(NOT_A_WORKBOOK)  # only these two can be stopped part way
            with archive.open(part) as packed:
                copy.writestr(part.filename, packed.read(part.file_size))
    # The time goes on XML tags, of which a cell has about three.
    if out.getvalue().count(b"<") > 3 * MOST_CELLS:
        raise SixgunError(TOO_MUCH)
    return out.getvalue()


def _sheets(data: bytes) -> Iterator[list[list[str]]]:
    from openpyxl import load_workbook

    book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    rows_left, text_left = LAST_ROW, MOST_BYTES
    for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
        sheet.reset_dimensions()
        rows: list[list[str]] = []
        for cells in sheet.iter_rows(values_only=True):
            rows_left -= 1
            row = [_written(cell) for cell in cells[:MOST_COLUMNS]]
            # As much as it would take as CSV, since one long text can stand in many cells.
            text_left -= sum(map(len, row)) + len(cells)
            if rows_left < 0 or text_left < 0 or any(cells[MOST_COLUMNS:]):
                raise SixgunError(TOO_MUCH)
            if any(row) or (rows and any(rows[-1])):
                rows.append(row)
        width = max(map(len, rows), default=0)
        yield [row + [""] * (width - len(row)) for row in rows]


def _written(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)
