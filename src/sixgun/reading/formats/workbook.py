"""The rows of a workbook: .xlsx, .xls or .ods.

Calamine lays a whole sheet out in memory, so one cell far from the rest can cost gigabytes, and it
ends the process if it cannot have them. So this file runs itself as a process that can be stopped.
It imports nothing of Sixgun's at the top, to start quickly.
"""

import json
import subprocess
import sys
import zipfile
from contextlib import suppress
from io import BytesIO

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WORKBOOK_MARKS = (ZIP, OLD_OFFICE)
MOST_UNPACKED = 10 * 2**20
MOST_MEMORY = 400 * 2**20
MOST_TEXT = 2**20
MOST_TAGS = 3 * 50_000  # a cell has about three
MOST_SECONDS = 10
DAMAGED = 3  # the exit status for a file that is no workbook

TOO_MUCH = (
    "holds too much: the most is 1 MB of text, in about 50,000 cells. "
    "Copy the roster into a new workbook."
)
NOT_A_WORKBOOK = "is not an Excel workbook, or is a damaged one. Save it again as .xlsx or CSV."
LOCKED = "is an old or locked Office file that cannot be read. Save it as .xlsx, CSV or plain text."


def sheets_of(data: bytes) -> list[list[list[str]]]:
    """The cells of each sheet that is not hidden. A formula gives its last saved result."""
    from sixgun.core.errors import SixgunError
    from sixgun.reading.files import acceptable

    if sum(part.file_size for part in _parts(acceptable(data))) > MOST_UNPACKED:
        raise SixgunError("unpacks to over 10 MB. Copy the roster into a new workbook.")
    with suppress(subprocess.TimeoutExpired):
        command = [sys.executable, "-P", __file__]
        ran = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS)
        if ran.returncode == 0:
            return list(json.loads(ran.stdout))
        if ran.returncode == DAMAGED:
            raise SixgunError(NOT_A_WORKBOOK if data.startswith(ZIP) else LOCKED)
    raise SixgunError(TOO_MUCH)


def _parts(data: bytes) -> list[zipfile.ZipInfo]:
    with suppress(zipfile.BadZipFile, ValueError, NotImplementedError):
        return zipfile.ZipFile(BytesIO(data)).infolist()
    return []


def _read(data: bytes) -> list[list[list[str]]]:
    from python_calamine import SheetVisibleEnum, load_workbook

    unpacked = (zipfile.ZipFile(BytesIO(data)).read(part) for part in _parts(data))
    if sum(part.count(b"<") for part in unpacked) > MOST_TAGS:
        raise MemoryError
    book, text_left = load_workbook(BytesIO(data)), MOST_TEXT
    sheets: list[list[list[str]]] = []
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        sheets.append(rows := list[list[str]]())
        sheet = book.get_sheet_by_name(about.name)
        for cells in sheet.iter_rows() if sheet.height else ():
            row = [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in cells]
            if any(row) or (rows and any(rows[-1])):
                rows.append(row)
                text_left -= len(row) + sum(map(len, row))  # one long text can be in many cells
            if text_left < 0:
                raise MemoryError
    return sheets


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        print(json.dumps(_read(sys.stdin.buffer.read())))
    except BaseException as error:  # a panic in Rust is no Exception
        sys.exit(1 if isinstance(error, MemoryError) or "limit" in str(error) else DAMAGED)
