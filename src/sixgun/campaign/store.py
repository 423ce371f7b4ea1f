"""The SQLite file: tables of steps and prep, which are only ever added to, and of pictures."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self

from sixgun.campaign.changes import Change, Document
from sixgun.campaign.disk import Stamp, stamp_of, write_whole
from sixgun.campaign.schema import (
    COLUMNS,
    PICTURES_TABLE,
    PREP_TABLE,
    TABLE,
    checksum,
    has_table,
    is_intact,
    is_sound,
    picture_id,
    prep_rows,
)
from sixgun.campaign.troubles import DAMAGED, NO_ROOM, NOT_OURS, explaining
from sixgun.core.errors import SixgunError
from sixgun.core.text import printable

FORMAT = 3
APPLICATION_ID = 0x3647554E  # "6GUN"
SECONDS_TO_WAIT = 10
SPARE_BYTES = 32 * 1024  # the most that SQLite adds to a step's own size
MOST_PICTURE_BYTES = 16 * 1024 * 1024  # far more than any that Sixgun saves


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
    """Reads and adds to one file. The first step saved makes it, so a refusal leaves none."""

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
        return SixgunError(f"{self.path}: {DAMAGED}")

    @contextmanager
    def making_sense(self) -> Iterator[None]:
        """Report the file as damaged if what was read from it has the wrong shape."""
        try:
            yield
        except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
            raise self.damaged() from error

    def last_id(self) -> int:
        """The latest step's id, or 0. It reopens a file that another program has touched."""
        with explaining(self.path):
            if (stamp := stamp_of(self.path)) not in (None, self._stamp):
                self.close()
                self._stamp, self.reopenings = stamp, self.reopenings + 1
        return self._one("SELECT max(id) FROM steps")[0] or 0

    def has_tap(self, tap: str) -> bool:
        steps = self._one("SELECT count(*) FROM steps WHERE tap = ?", tap)[0]
        with explaining(self.path):
            if steps != 0 or not has_table(self._connect(), "prep"):
                return bool(steps)
        return bool(self._one("SELECT count(*) FROM prep WHERE tap = ?", tap)[0])

    def prep(self) -> Iterator[PrepRow]:
        """Every row of prep, the oldest first."""
        with explaining(self.path):
            if self._is_there and self._has_steps():
                for nth, tap, changes, _ in prep_rows(self._connect()):
                    yield PrepRow(nth, tap, _parsed(changes))

    def row(self, step: int) -> Row:
        found = self._one(f"SELECT {COLUMNS} FROM steps WHERE id = ?", step)
        if not is_intact(found):
            raise self.damaged()
        _, parent, undo, tap, label, luck, events, _ = found
        with self.making_sense():
            return Row(step, parent, bool(undo), tap, label, json.loads(luck), _parsed(events))

    def append(self, row: Row | None, prep: PrepRow | None = None) -> None:
        """Save a step, some prep, or both in one transaction."""
        rows: dict[str, tuple[object, ...]] = {}
        if row:
            texts = printable(row.label), _json(row.seed), _json_list(row.events)
            rows["steps"] = (row.id, row.parent, int(row.undo), row.tap, *texts)
        if prep:
            rows["prep"] = (prep.id, prep.tap, _json_list(prep.changes))
        size = sum(len(str(each)) for row in rows.values() for each in row)
        with self._writing(size) as connection:
            if prep and not has_table(connection, "prep"):
                connection.execute(PREP_TABLE)
            for table, columns in rows.items():
                _insert(connection, table, columns)

    def add_picture(self, webp: bytes) -> str:
        """Save a picture, unless it is there already, and give its id."""
        key = picture_id(webp)
        while self.picture(key) is None:
            with suppress(Overtaken), self._writing(len(webp)) as connection:
                if not has_table(connection, "pictures"):
                    connection.execute(PICTURES_TABLE)
                connection.execute("REPLACE INTO pictures VALUES (?, ?)", (key, webp))
        return key

    def picture(self, key: str) -> bytes | None:
        """A picture's WebP; None if it is missing or damaged, since play can go on without."""
        self.last_id()  # notices a file that was replaced
        if not self._one("SELECT 1 FROM sqlite_master WHERE name = 'pictures'")[0]:
            return None
        query = "SELECT webp FROM pictures WHERE id = ? AND length(webp) <= ?"
        (webp,) = self._one(query, key, MOST_PICTURE_BYTES)
        return webp if isinstance(webp, bytes) and picture_id(webp) == key else None

    def keep_only_pictures_in(self, *documents: Document) -> int:
        """Delete the pictures whose ids are nowhere in these, shrink the file, and say how many."""
        if not self._one("SELECT 1 FROM sqlite_master WHERE name = 'pictures'")[0]:
            return 0
        with explaining(self.path):
            query = "DELETE FROM pictures WHERE NOT instr(?, id)"
            deleted = self._connect().execute(query, [_json(documents)]).rowcount
            self._connect().execute("VACUUM")
        return deleted

    @contextmanager
    def _writing(self, size: int) -> Iterator[sqlite3.Connection]:
        """One transaction, which adds about so many bytes. It makes or upgrades the file."""
        self.put_back()
        with explaining(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = self._connect()
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                if stamp_of(self.path) != self._stamp:
                    raise Overtaken
                self._check_room(size)
                if not self._has_steps():
                    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    connection.execute(f"PRAGMA user_version = {FORMAT}")
                    connection.execute(TABLE)
                self._upgrade(connection)
                yield connection
            self._stamp = stamp_of(self.path)

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        """Mark an older file with our format, and first leave a copy that the old Sixgun opens."""
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version < FORMAT:
            old, name = connection.serialize(), f"{self.path.name}.format-{version}"
            paths = (self.path.with_name(f"{name}.{n}" if n > 1 else name) for n in count(1))
            copy = next(path for path in paths if not path.exists() or path.read_bytes() == old)
            write_whole(copy, old)
            connection.execute(f"PRAGMA user_version = {FORMAT}")

    def _check_room(self, more: int) -> None:
        room = self.room()
        if room is not None and self.path.stat().st_size + more * 1.01 + SPARE_BYTES > room:
            raise SixgunError(NO_ROOM)

    def copy_to(self, copy: Path) -> None:
        """Copy the whole campaign, as it is between two steps."""
        if not self._is_there:
            raise SixgunError(f"{self.path}: is no longer there.")
        with explaining(self.path), closing(sqlite3.connect(copy)) as twin:
            twin.execute("PRAGMA synchronous = OFF")  # no step can be saved until this is done
            self._connect().backup(twin)

    def put_back(self) -> None:
        """Write the file again if it was deleted while open, since it can still be read."""
        if self._connection is None or self.path.exists():
            return
        with explaining(self.path):
            if self._checked:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(self.path, self._connection.serialize())
            self.close()
            self._stamp = stamp_of(self.path)

    @property
    def _is_there(self) -> bool:
        """Whether the file exists, or was deleted while open and can still be read."""
        return bool(self._connection) or self.path.exists()

    def _one(self, query: str, *values: object) -> tuple[Any, ...]:
        with explaining(self.path):
            if self._is_there and self._has_steps():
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
            self._stamp = self._stamp or stamp_of(self.path)
        return self._connection

    def _has_steps(self) -> bool:
        """Check the file once, and refuse one that is not ours. False for a new, empty one."""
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
            raise SixgunError(f"{self.path}: {NOT_OURS}")
        if version > FORMAT:
            raise SixgunError(
                f"{self.path}: was saved by a newer Sixgun, in format {version}; this one reads "
                f"format {FORMAT}. It was left as it is. Upgrade Sixgun to open it."
            )
        if version < 1 or not is_sound(connection):
            raise self.damaged()
        self._checked = True
        return True


def _insert(connection: sqlite3.Connection, table: str, columns: Sequence[object]) -> None:
    if connection.execute(f"SELECT 1 FROM {table} WHERE id = ?", columns[:1]).fetchall():
        raise Overtaken
    values = (*columns, checksum(columns))
    connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(values))})", values)


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _json_list(values: Sequence[object]) -> str:
    return f"[{','.join(map(_json, values))}]"  # one at a time, so that other threads get turns


def _parsed(text: str) -> list[Document]:
    # One long call would keep every other thread waiting. Each call of the hook lets them in.
    events: list[Document] = json.loads(text, object_hook=lambda each: each)
    return events
