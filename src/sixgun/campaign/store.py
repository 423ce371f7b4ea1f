"""The SQLite file: one table of steps that is only ever added to."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from sixgun.campaign.changes import Document
from sixgun.core.errors import SixgunError
from sixgun.core.text import printable

FORMAT = 2
APPLICATION_ID = 0x3647554E  # "6GUN"
SECONDS_TO_WAIT = 10

_TABLE = """
CREATE TABLE steps (
    id       INTEGER PRIMARY KEY,
    parent   INTEGER NOT NULL,  -- the step before this one; for an undo, the one gone back to
    undo     INTEGER NOT NULL,
    tap      TEXT UNIQUE,       -- a screen's name for the command, so that a repeat counts once
    label    TEXT NOT NULL,
    luck     TEXT NOT NULL,     -- JSON: the source of the dice, which undo does not take back
    events   TEXT NOT NULL,     -- JSON
    checksum INTEGER NOT NULL   -- CRC-32 of the other columns
)"""
_COLUMNS = "id, parent, undo, tap, label, luck, events, checksum"

_NOT_OURS = "is not a Sixgun campaign. It was left as it is; name another file."
_DAMAGED = "is damaged, and was left as it is. Open a copy from your backups."
_READ_ONLY = "cannot be written, so this step was not saved. Is it or its folder read-only?"
_TROUBLES = {
    sqlite3.SQLITE_NOTADB: _NOT_OURS,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Is it a file, in a folder that you can write to?",
    sqlite3.SQLITE_FULL: "the disk is full, so this step was not saved. Earlier steps are safe.",
    sqlite3.SQLITE_IOERR: "the disk failed or is full, so this step was not saved.",
    sqlite3.SQLITE_BUSY: "another program has it locked. Try again when that one is done.",
}


class Row(NamedTuple):
    id: int
    parent: int
    undo: bool
    tap: str | None
    label: str
    seed: Document  # the column `luck`
    events: list[Document]


class Overtaken(Exception):
    """Another process added a step first."""


class Store:
    """The file is made by the first step saved, so a refused command leaves nothing behind."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._checked = False

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection, self._checked = None, False

    def damaged(self) -> SixgunError:
        return SixgunError(f"{self.path}: {_DAMAGED}")

    def last_id(self) -> int:
        return self._one("SELECT max(id) FROM steps")[0] or 0

    def has_tap(self, tap: str) -> bool:
        return bool(self._one("SELECT count(*) FROM steps WHERE tap = ?", tap)[0])

    def row(self, step: int) -> Row:
        found = self._one(f"SELECT {_COLUMNS} FROM steps WHERE id = ?", step)
        if not _is_intact(found):
            raise self.damaged()
        _, parent, undo, tap, label, luck, events, _ = found
        return Row(step, parent, bool(undo), tap, label, json.loads(luck), json.loads(events))

    def append(self, row: Row) -> None:
        texts = [json.dumps(each, separators=(",", ":")) for each in (row.seed, row.events)]
        columns = (row.id, row.parent, int(row.undo), row.tap, printable(row.label), *texts)
        with self._explaining():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = self._connect()
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if not self._has_steps():
                    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    connection.execute(f"PRAGMA user_version = {FORMAT}")
                    connection.execute(_TABLE)
                if (connection.execute("SELECT max(id) FROM steps").fetchone()[0] or 0) >= row.id:
                    raise Overtaken
                self._upgrade(connection)
                connection.execute(
                    f"INSERT INTO steps ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                    (*columns, _checksum(columns)),
                )

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        """An older Sixgun cannot open the file after this, so it is left a copy that it can."""
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version < FORMAT:
            old, name = connection.serialize(), f"{self.path.name}.format-{version}"
            paths = (self.path.with_name(f"{name}.{n}" if n > 1 else name) for n in count(1))
            copy = next(path for path in paths if not path.exists() or path.read_bytes() == old)
            _write_whole(copy, old)
            connection.execute(f"PRAGMA user_version = {FORMAT}")

    def copy(self) -> bytes:
        """The whole file as it is between two steps."""
        with self._explaining(), closing(sqlite3.connect(":memory:")) as twin:
            self._connect().backup(twin)
            return twin.serialize()

    def _one(self, query: str, *values: object) -> tuple[Any, ...]:
        with self._explaining():
            if (self._connection or self.path.exists()) and self._has_steps():
                return self._connect().execute(query, values).fetchone() or (None,)
        return (None,)

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            if self.path.exists() and not self.path.is_file():
                raise SixgunError(f"{self.path}: is a folder or a device. Name a campaign's file.")
            self._connection = sqlite3.connect(
                self.path.absolute(),
                timeout=SECONDS_TO_WAIT,
                isolation_level=None,
                check_same_thread=False,
            )
        return self._connection

    def _has_steps(self) -> bool:
        """False for an empty file, which is a new campaign. What is not ours is refused."""
        if self._checked:
            return True
        connection = self._connect()
        owner, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        # SQLite takes a file of one byte for an empty database.
        if (owner, version, tables) == (0, 0, 0) and self.path.stat().st_size != 1:
            return False
        if owner != APPLICATION_ID:
            raise SixgunError(f"{self.path}: {_NOT_OURS}")
        if version > FORMAT:
            raise SixgunError(
                f"{self.path}: was saved by a newer Sixgun, in format {version}; this one reads "
                f"format {FORMAT}. It was left as it is. Upgrade Sixgun to open it."
            )
        if version < 1 or not _is_sound(connection):
            raise self.damaged()
        self._checked = True
        return True

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise SixgunError(f"{self.path}: {_TROUBLES.get(code, _DAMAGED)}") from error
        except UnicodeDecodeError as error:
            raise self.damaged() from error
        except OSError as error:
            raise SixgunError(f"{self.path}: cannot be used: {error.strerror}.") from error


def _write_whole(path: Path, data: bytes) -> None:
    """The file is there whole, and on the disk, or it is not there at all."""
    draft = path.with_name(f"{path.name}.part")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _checksum(columns: Sequence[object]) -> int:
    return zlib.crc32("\n".join("" if each is None else str(each) for each in columns).encode())


def _is_intact(found: Sequence[int]) -> bool:
    return len(found) > 1 and _checksum(found[:-1]) == found[-1] and found[1] < found[0]


def _is_sound(connection: sqlite3.Connection) -> bool:
    """Every step is read once on opening, so that nothing is ever added to a damaged file."""
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        return False
    with closing(connection.execute(f"SELECT {_COLUMNS} FROM steps ORDER BY id")) as rows:
        return all(row[0] == nth and _is_intact(row) for nth, row in enumerate(rows, 1))
