"""The SQLite file: a table of steps and one of prep, which are only ever added to."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self

from sixgun.campaign.changes import Change, Document
from sixgun.campaign.schema import (
    COLUMNS,
    PREP_TABLE,
    TABLE,
    checksum,
    has_prep,
    is_intact,
    is_sound,
    prep_rows,
)
from sixgun.core.errors import SixgunError
from sixgun.core.text import printable

FORMAT = 2
APPLICATION_ID = 0x3647554E  # "6GUN"
SECONDS_TO_WAIT = 10
SPARE_BYTES = 32 * 1024  # the most that SQLite adds to a step's own size

Stamp = tuple[int, ...]

_NOT_OURS = "is not a Sixgun campaign. It was left as it is; name another file."
_DAMAGED = "is damaged, and was left as it is. Open a copy from your backups."
_READ_ONLY = "cannot be written, so this step was not saved. Is it or its folder read-only?"
_NO_ROOM = (
    "This table has used all its room on the server, so this step was not saved. Under Campaigns, "
    "download one that you can spare and delete it; or ask the host for more room."
)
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


class PrepRow(NamedTuple):
    id: int
    tap: str | None
    changes: Sequence[Change]


class Overtaken(Exception):
    """Another program changed the file first."""


class Store:
    """The file is made by the first step saved, so a refused command leaves nothing behind."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: sqlite3.Connection | None = None
        self._checked = False
        self._stamp: Stamp | None = None  # the file as this store last left it
        self.reopenings = 0  # after each, nothing that was read before can be relied on
        self.room: Callable[[], int | None] = lambda: None  # the most bytes that it may have

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection, self._checked = None, False

    def damaged(self) -> SixgunError:
        return SixgunError(f"{self.path}: {_DAMAGED}")

    def last_id(self) -> int:
        """If another program has touched the file, it may now be another campaign altogether."""
        with self._explaining():
            if (stamp := _stamp(self.path)) not in (None, self._stamp):
                self.close()
                self._stamp, self.reopenings = stamp, self.reopenings + 1
        return self._one("SELECT max(id) FROM steps")[0] or 0

    def has_tap(self, tap: str) -> bool:
        steps = self._one("SELECT count(*) FROM steps WHERE tap = ?", tap)[0]
        with self._explaining():
            if steps != 0 or not has_prep(self._connect()):
                return bool(steps)
        return bool(self._one("SELECT count(*) FROM prep WHERE tap = ?", tap)[0])

    def prep(self) -> Iterator[PrepRow]:
        """Every row of prep, the oldest first."""
        with self._explaining():
            if (self._connection or self.path.exists()) and self._has_steps():
                for nth, tap, changes, _ in prep_rows(self._connect()):
                    yield PrepRow(nth, tap, _parsed(changes))

    def row(self, step: int) -> Row:
        found = self._one(f"SELECT {COLUMNS} FROM steps WHERE id = ?", step)
        if not is_intact(found):
            raise self.damaged()
        _, parent, undo, tap, label, luck, events, _ = found
        try:
            return Row(step, parent, bool(undo), tap, label, json.loads(luck), _parsed(events))
        except (ValueError, TypeError, RecursionError) as error:
            raise self.damaged() from error

    def append(self, row: Row | None, prep: PrepRow | None = None) -> None:
        """Save a step, some prep, or both in one transaction."""
        rows: dict[str, tuple[object, ...]] = {}
        if row:
            texts = _json(row.seed), _json_list(row.events)
            rows["steps"] = (
                row.id,
                row.parent,
                int(row.undo),
                row.tap,
                printable(row.label),
                *texts,
            )
        if prep:
            rows["prep"] = (prep.id, prep.tap, _json_list(prep.changes))
        self.put_back()
        with self._explaining():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = self._connect()
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if _stamp(self.path) != self._stamp:
                    raise Overtaken
                self._check_room(sum(len(str(each)) for row in rows.values() for each in row))
                if not self._has_steps():
                    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    connection.execute(f"PRAGMA user_version = {FORMAT}")
                    connection.execute(TABLE)
                self._upgrade(connection)
                if prep and not has_prep(connection):
                    connection.execute(PREP_TABLE)
                for table, columns in rows.items():
                    _insert(connection, table, columns)
            self._stamp = _stamp(self.path)

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        """An older Sixgun cannot open the file after this, so it is left a copy that it can."""
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version < FORMAT:
            old, name = connection.serialize(), f"{self.path.name}.format-{version}"
            paths = (self.path.with_name(f"{name}.{n}" if n > 1 else name) for n in count(1))
            copy = next(path for path in paths if not path.exists() or path.read_bytes() == old)
            _write_whole(copy, old)
            connection.execute(f"PRAGMA user_version = {FORMAT}")

    def _check_room(self, more: int) -> None:
        room = self.room()
        if room is not None and self.path.stat().st_size + more * 1.01 + SPARE_BYTES > room:
            raise SixgunError(_NO_ROOM)

    def copy_to(self, copy: Path) -> None:
        """The whole campaign as it is between two steps."""
        if not (self._connection or self.path.exists()):
            raise SixgunError(f"{self.path}: is no longer there.")
        with self._explaining(), closing(sqlite3.connect(copy)) as twin:
            twin.execute("PRAGMA synchronous = OFF")  # no step can be saved until this is done
            self._connect().backup(twin)

    def put_back(self) -> None:
        """A file that was deleted while open can still be read, and so is written again."""
        if self._connection is None or self.path.exists():
            return
        with self._explaining():
            if self._checked:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                _write_whole(self.path, self._connection.serialize())
            self.close()
            self._stamp = _stamp(self.path)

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
            self._stamp = self._stamp or _stamp(self.path)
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
        if version < 1 or not is_sound(connection):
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


def _insert(connection: sqlite3.Connection, table: str, columns: Sequence[object]) -> None:
    if connection.execute(f"SELECT 1 FROM {table} WHERE id = ?", columns[:1]).fetchall():
        raise Overtaken
    values = (*columns, checksum(columns))
    connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)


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


def _stamp(path: Path) -> Stamp | None:
    """It changes whenever the file is written to or replaced. None if there is no file."""
    try:
        file = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return file.st_dev, file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _json_list(values: Sequence[object]) -> str:
    return f"[{','.join(map(_json, values))}]"  # one at a time, so that other threads get turns


def _parsed(text: str) -> list[Document]:
    # One long call would keep every other thread waiting. Each call of the hook lets them in.
    events: list[Document] = json.loads(text, object_hook=lambda each: each)
    return events
