"""Rosters: a row to a fighter, from a spreadsheet or from a table in the middle of a paste."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from sixgun.reading.formats.tidy import plain, tidy
from sixgun.reading.people.entry import REMARK, UNUSED, Columns, Entry, Item, Token, words
from sixgun.reading.people.labels import ARMED, FIGURES, VITAL, column_key
from sixgun.reading.people.text.names import in_capitals, is_name
from sixgun.reading.people.text.scan import figures_in, has_stats, scan

SheetRow = Sequence[str]
Header = Sequence[tuple[str, str]]  # each column's key and heading

MOST_COLUMNS = 100

_TOTALS = re.compile(r"(?i)(?:grand |sub)?(?:totals?|sum|average)\b")
_ROW_NUMBERS = re.compile(r"(?i)#|no\.?|id|roll|\d?d\d+")
_OF_ONE_PERSON = re.compile(r"(?i)scores?|values?|base|total|current")  # beside "Modifier", say
_OF_GOODS = re.compile(r"(?i)\b(?:cost|price|weight|wt|encumbrance|slots|duration|range)\b")


def _key(heading: str, columns: Columns) -> str:
    return column_key(plain(heading), columns) if len(heading.strip()) <= 40 else ""


def header_of(row: SheetRow, columns: Columns) -> list[str] | None:
    """The key of each column, if this row is a table's header."""
    if not 1 < len(row) <= MOST_COLUMNS or any(cell.strip()[:1].isdecimal() for cell in row[1:]):
        return None
    if 2 * sum(any(map(str.isdecimal, cell)) for cell in row) > len(row):
        return None
    keys = [_key(cell, columns) for cell in row]
    known = set(keys) - {"", REMARK, UNUSED}
    if "name" in known:
        return keys if len(known) > 1 else None
    # Without a column of names, a line of prose must not pass for a header.
    strays = [cell for cell, key in zip(row, keys, strict=True) if not key]
    wordy = any(len(cell.split()) > 3 or len(scan(cell)) > 1 for cell in strays)
    enough = len(known) > 1 or not row[0].strip() or (len(row) > 2 and not keys[0])
    return keys if known & {*FIGURES, "stats"} and enough and not wordy else None


def read_rows(rows: Iterable[SheetRow], columns: Columns) -> Iterator[Item]:
    """Rows under a header are people. The others may be a table on its side, or plain lines."""
    header: Header = []
    body: list[SheetRow] = []
    for raw in rows:
        row = [plain(cell) for cell in raw]
        if keys := header_of(row, columns):
            yield from _table(header, body, columns)
            header, body = list(zip(keys, row, strict=True)), []
        else:
            body.append(raw)
    yield from _table(header, body, columns)


def _table(header: Header, body: Sequence[SheetRow], columns: Columns) -> Iterator[Item]:
    rows, named = [[plain(cell) for cell in row] for row in body], _with_names(header)
    after_blank = [False, *(not any(row) for row in rows)]
    entries = [_entry(named, row, after_blank[n]) if header else None for n, row in enumerate(rows)]
    if any(entries) and not _is_roster(header, [entry for entry in entries if entry]):
        yield from (", ".join(filter(None, row)) for row in rows)
        return
    for is_entry, run in groupby(zip(entries, body, strict=True), lambda pair: bool(pair[0])):
        if is_entry:
            yield from (entry for entry, _ in run if entry)
        else:
            yield from _headless([row for _, row in run], columns)


def _is_roster(header: Header, entries: Sequence[Entry]) -> bool:
    """Whether it lists people: tables of levels, armour and saves have stats for headings too."""
    keys = [key for key, _ in header]
    given = {token.key for entry in entries for token in entry.tokens}
    vital = {key for entry in entries for key in figures_in(entry.tokens)} & VITAL
    if not vital & {"hp", "hd", "dex"} and any(_OF_GOODS.search(name) for _, name in header):
        return "side" in given
    named = any(char.isalpha() for entry in entries for char in entry.called)
    if "name" in keys or (len(entries) == 1 and not named):
        return named or not entries[0].called or "hp" in vital
    if keys[0] == "level" or (not named and not vital & {"hp", "hd"}):
        return False
    armed = bool(vital) and bool(given & ARMED)
    return len(vital) > 1 or (named and (armed or bool(vital & {"hp", "dex"})))


def _with_names(header: Header) -> Header:
    """With no column headed Name, the names are in the first that has words for a heading."""
    keys = [key for key, _ in header]
    first_known = 0 if "name" in keys else next((n for n, key in enumerate(keys) if key), 0)
    ahead = [nth for nth in range(first_known) if not _ROW_NUMBERS.fullmatch(header[nth][1])]
    named = next((nth for nth in ahead if header[nth][1]), ahead[-1] if ahead else None)
    return [("name" if nth == named else key, name) for nth, (key, name) in enumerate(header)]


def _entry(header: Header, row: SheetRow, after_blank: bool) -> Entry | None:
    entry = Entry(exact_name=True)
    for (key, heading), cell in zip(header, row, strict=False):
        if key == "name" and not entry.called:
            entry.called = cell
        elif key == "stats":
            entry.tokens += scan(cell)
        elif cell.strip(" -?") and cell.lower() not in ("n/a", "null", "nan"):
            text = f"{heading.rstrip(':')}: {cell}".lstrip(": ")
            entry.tokens.append(Token(REMARK if key in ("", "name") else key, cell, text))
    entry.tokens += [words(cell, REMARK) for cell in row[len(header) :] if cell]
    if _TOTALS.match(entry.called) or (has_stats(entry.called) and not figures_in(entry.tokens)):
        return None
    if any(token.key not in (REMARK, UNUSED) for token in entry.tokens):
        return entry
    # A name and nothing more is somebody yet to be filled in, unless it reads like a caption.
    in_the_table = len(row) >= len(header) and not after_blank
    is_caption = ":" in entry.called or not is_name(entry.called) or not in_capitals(entry.called)
    return entry if in_the_table and not is_caption else None


def _headless(rows: Sequence[SheetRow], columns: Columns) -> Iterator[Item]:
    """Stats down the side and a person to a column, or else nothing but text in cells."""
    keys = [_key(row[0], columns) if len(row) > 1 else "" for row in rows]
    figures = [key for key in keys if key in FIGURES]
    wide = [row for row, key in zip(rows, keys, strict=True) if key and any(row[2:])]
    one_table = 1 < len(figures) == len(set(figures)) and max(map(len, rows)) <= MOST_COLUMNS
    if one_table and wide and not any(_key(row[2], columns) in FIGURES for row in wide):
        yield from _sideways(rows, keys)
        return
    for row in rows:
        cells = [cell.strip() for cell in row if cell.strip()]
        if len(cells) > 1:
            cells = [f"{plain(c).rstrip(':')}:" if _key(c, columns) else f"{c}," for c in cells]
        yield from map(tidy, " ".join(cells).removesuffix(",").split("\n"))


def _sideways(rows: Sequence[SheetRow], keys: Sequence[str]) -> Iterator[Item]:
    first = next(nth for nth, key in enumerate(keys) if key)
    if "name" not in keys and first and len(rows[first - 1]) > 2:
        first -= 1
        keys = [*keys[:first], "name", *keys[first + 1 :]]
    end = next((n for n in range(first, len(rows)) if len(rows[n]) < 2), len(rows))
    yield from (tidy(" ".join(row)) for row in rows[:first])
    table = [[plain(cell) for cell in row] for row in rows[first:end]]
    header = [(key, row[0]) for key, row in zip(keys[first:end], table, strict=True)]
    filled = sorted({nth for row in table for nth, cell in enumerate(row) if nth and cell})
    if header[0][0] == "name" and _OF_ONE_PERSON.fullmatch(table[0][1]):
        header, table, filled = header[1:], table[1:], [1]
    people = (_entry(header, [_under(row, n) for row in table], after_blank=True) for n in filled)
    for nth, entry in enumerate(filter(None, people)):
        if any(map(str.isalpha, entry.called)) or not (nth or entry.called):
            yield entry
        else:  # another size of the same creature, or a column of a table of ages or levels
            yield ", ".join(token.text for token in entry.tokens)
    yield from (tidy(" ".join(row)) for row in rows[end:])


def _under(row: SheetRow, column: int) -> str:
    """A cell that spans the columns is written once: in a short row, or between dashes."""
    if row[1].startswith("- ") and row[1].endswith(" -"):
        return row[1][2:-2]
    return row[1] if len(row) == 2 else "".join(row[column : column + 1])
