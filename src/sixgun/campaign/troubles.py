"""What can go wrong with a campaign's file, in words for the referee."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sixgun.core.errors import SixgunError

NOT_OURS = "is not a Sixgun campaign. It was left as it is; name another file."
DAMAGED = "is damaged, and was left as it is. Open a copy from your backups."
_READ_ONLY = "cannot be written, so this step was not saved. Is it or its folder read-only?"
NO_ROOM = (
    "This table has used all its room on the server, so this step was not saved. Under Campaigns, "
    "clear out old pictures, or download a campaign that you can spare and delete it; or ask the "
    "host for more room."
)
_TROUBLES = {
    sqlite3.SQLITE_NOTADB: NOT_OURS,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Is it a file, in a folder that you can write to?",
    sqlite3.SQLITE_FULL: "the disk is full, so this step was not saved. Earlier steps are safe.",
    sqlite3.SQLITE_IOERR: "the disk failed or is full, so this step was not saved.",
    sqlite3.SQLITE_BUSY: "another program has it locked. Try again when that one is done.",
}


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise SixgunError(f"{path}: {_TROUBLES.get(code, DAMAGED)}") from error
    except UnicodeDecodeError as error:
        raise SixgunError(f"{path}: {DAMAGED}") from error
    except OSError as error:
        raise SixgunError(f"{path}: cannot be used: {error.strerror}.") from error
