"""The tables of a campaign's file, and the checks that a file passes before it is used."""

import math
import re
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from hashlib import sha256

TABLE = """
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
COLUMNS = "id, parent, undo, tap, label, luck, events, checksum"

# It is made by the first prep that is saved, so a file may be without it.
PREP_TABLE = """
CREATE TABLE prep (
    id       INTEGER PRIMARY KEY,
    tap      TEXT UNIQUE,
    changes  TEXT NOT NULL,     -- JSON
    checksum INTEGER NOT NULL
)"""

# Likewise, it is made by the first picture.
PICTURES_TABLE = """
CREATE TABLE pictures (
    id   TEXT PRIMARY KEY,      -- the start of its SHA-256, which also serves as its checksum
    webp BLOB NOT NULL
)"""
PICTURE_ID = r"^[0-9a-f]{20}$"


def picture_id(webp: bytes) -> str:
    return sha256(webp).hexdigest()[:20]


def checksum(columns: Sequence[object]) -> int:
    return zlib.crc32("\n".join("" if each is None else str(each) for each in columns).encode())


def is_intact(row: Sequence[object]) -> bool:
    match row:
        case [int(step), int(parent), *_, saved]:
            return parent < step and checksum(row[:-1]) == saved
    return False


def is_sound(connection: sqlite3.Connection) -> bool:
    """Whether the tables and every row are intact. Nothing is added to a damaged file."""
    if not _has_only_our_tables(connection):
        return False
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        return False
    if not all(row[0] == nth and is_intact(row) for nth, row in enumerate(_steps(connection), 1)):
        return False
    prep = enumerate(prep_rows(connection), 1)
    return all(row[0] == nth and checksum(row[:-1]) == row[-1] for nth, row in prep)


def _steps(connection: sqlite3.Connection) -> Iterator[Sequence[object]]:
    """Every step, read a few at a time, since a query under way stops others from saving."""
    query = f"SELECT {COLUMNS} FROM steps WHERE id > ? ORDER BY id LIMIT 16"
    last = -math.inf
    while rows := connection.execute(query, [last]).fetchall():
        yield from rows
        last = rows[-1][0]


def has_table(connection: sqlite3.Connection, name: str) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchall())


def prep_rows(connection: sqlite3.Connection) -> Iterator[tuple[int, str | None, str, int]]:
    if has_table(connection, "prep"):
        with closing(connection.execute("SELECT * FROM prep ORDER BY id")) as rows:
            yield from rows


def _has_only_our_tables(connection: sqlite3.Connection) -> bool:
    """Whether there is no view or trigger, which could hang or swallow steps. ANALYZE is fine."""
    made = connection.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL").fetchmany(9)
    statistics = re.compile(r"CREATE TABLE sqlite_stat\d\([\w,]+\)")
    found = {_words(str(sql)) for (sql,) in made if not statistics.fullmatch(str(sql))}
    return found - {_words(PREP_TABLE), _words(PICTURES_TABLE)} == {_words(TABLE)}


def _words(sql: str) -> str:
    return " ".join(re.sub("--.*", "", sql).split())
