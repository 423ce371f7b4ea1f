"""Rosters: a row to a fighter, from a spreadsheet or from a table in the middle of a paste."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from sixgun.core.fields import Field
from sixgun.core.text import fold
from sixgun.reading.people.entry import REMARK, UNUSED, Entry, Token
from sixgun.reading.people.labels import FIGURES, key_of
from sixgun.reading.people.names import in_capitals, is_name
from sixgun.reading.people.scan import scan
from sixgun.reading.people.spans import figures_in
from sixgun.reading.people.tidy import Line, plain, tidy

Row = Sequence[str]
Columns = Mapping[str, str]  # a folded heading, and the key that it stands for

MOST_COLUMNS = 100

_HEADINGS = {
    "name": "names, character, character name, npc, npc name, fighter, fighter name, who, "
    "monster, creature, gunfighter, full name",
    "count": "count, qty, quantity, how many",
    "stats": "stats, stat line, statline, stat block, statblock",
    "hp": "current hp, hp current, hp now, hit pts",
    "weapon": "main weapon, primary weapon, weapon name, sidearm, arms",
    "damage": "weapon damage, damage die, damage dice, dam",
    "attacks": "attack",
    "ac": "armor class, armour class",
}
_DIGIT = re.compile(r"\d")
_TOTALS = re.compile(r"(?i)(?:grand |sub)?(?:totals?|sum|average)\b")
_UNIT = re.compile(r" ?[(\[].*| score$")


def columns_for(sheet: Sequence[Field]) -> Columns:
    """The headings of a game's own keys, and others that people give to their columns."""
    known = {fold(name): f.key for f in sheet for name in (f.key, f.label, *f.aliases)}
    known["backup"] = known["backups"] = "weapon"  # any weapon after the first is a backup
    return known | {name: key for key, names in _HEADINGS.items() for name in names.split(", ")}


def _key(heading: str, columns: Columns) -> str:
    if not 0 < len(heading) <= 40:
        return ""
    whole = plain(heading).strip(' :"').replace("_", " ")
    for name in (whole, _UNIT.sub("", whole)):
        if key := columns.get(fold(name.rstrip("."))) or key_of(name):
            return key
    return "weapon" if re.fullmatch(r"(?i)(?:weapon|backup) ?\d", whole) else ""


def header_of(row: Row, columns: Columns) -> list[str] | None:
    """The key of each column, if this row is a table's header."""
    if not 1 < len(row) <= MOST_COLUMNS or any(cell.strip()[:1].isdecimal() for cell in row[1:]):
        return None
    if 2 * sum(bool(_DIGIT.search(cell)) for cell in row) > len(row):
        return None
    keys = [_key(cell, columns) for cell in row]
    known = set(keys) - {"", REMARK, UNUSED}
    if "name" in known:
        return keys if len(known) > 1 else None
    # Without a column of names, a line of prose must not pass for a header.
    strays = [cell for cell, key in zip(row, keys, strict=True) if not key]
    wordy = any(len(cell.split()) > 3 or len(scan(cell)) > 1 or _has_stats(cell) for cell in strays)
    enough = len(known) > 1 or not row[0].strip()
    return keys if known & FIGURES and enough and not wordy else None


def _has_stats(cell: str) -> bool:
    return bool(figures_in(scan(cell)) - {"level"})


def read_rows(rows: Iterable[Row], columns: Columns) -> Iterator[Line | Entry]:
    """Rows under a header are people. The others may be a table on its side, or plain lines."""
    header: list[tuple[str, str]] = []
    spare: list[Row] = []
    after_blank = False
    for raw in rows:
        row = [plain(cell) for cell in raw]
        if keys := header_of(row, columns):
            header = list(zip(_with_name(keys, row), row, strict=True))
        elif header and (entry := _entry(header, row, after_blank)):
            yield from _headless(spare, columns)
            spare = []
            yield entry
        else:
            spare.append(raw)
        after_blank = not any(row)
    yield from _headless(spare, columns)


def _with_name(keys: list[str], headings: Row) -> list[str]:
    """With no column headed Name, the names are in the first that has words for a heading."""
    if "name" in keys:
        return keys
    first_known = next(nth for nth, key in enumerate(keys) if key)
    ahead = [n for n in range(first_known) if not re.fullmatch(r"(?i)#|no\.?|id|d\d+", headings[n])]
    named = next((nth for nth in ahead if headings[nth]), ahead[-1] if ahead else None)
    return ["name" if nth == named else key for nth, key in enumerate(keys)]


def _entry(header: Sequence[tuple[str, str]], row: Row, after_blank: bool) -> Entry | None:
    entry = Entry(exact_name=True)
    for (key, heading), cell in zip(header, row, strict=False):
        if key == "name" and not entry.called:
            entry.called = cell
        elif key == "stats":
            entry.tokens += scan(cell)
        elif cell.strip(" -?") and cell.lower() not in ("n/a", "null", "nan"):
            text = f"{heading.rstrip(':')}: {cell}".lstrip(": ")
            entry.tokens.append(Token(key or REMARK, cell, text))
    entry.tokens += [Token(REMARK, cell, cell) for cell in row[len(header) :] if cell]
    if _TOTALS.match(entry.called) or _has_stats(entry.called):
        return None
    if any(token.key not in (REMARK, UNUSED) for token in entry.tokens):
        return entry
    # A name and nothing more is somebody yet to be filled in, unless it reads like a caption.
    in_the_table = len(row) >= len(header) and not after_blank
    is_caption = ":" in entry.called or not is_name(entry.called) or not in_capitals(entry.called)
    return entry if in_the_table and not is_caption else None


def _headless(rows: Sequence[Row], columns: Columns) -> Iterator[Line | Entry]:
    """Stats down the side and a person to a column, or else nothing but text in cells."""
    keys = [_key(row[0], columns) if len(row) > 1 else "" for row in rows]
    if len({*keys} & FIGURES) > 1 and _is_sideways(rows, keys, columns):
        yield from _sideways(rows, keys)
        return
    for row in rows:
        cells = [cell.strip() for cell in row if cell.strip()]
        if len(cells) > 1:
            cells = [f"{c.rstrip(':')}:" if _key(c, columns) else f"{c}," for c in cells]
        yield from map(tidy, " ".join(cells).removesuffix(",").split("\n"))


def _is_sideways(rows: Sequence[Row], keys: Sequence[str], columns: Columns) -> bool:
    figures = [key for key in keys if key in FIGURES]
    one_table = len(figures) == len(set(figures)) and max(map(len, rows)) <= MOST_COLUMNS
    wide = [row for row, key in zip(rows, keys, strict=True) if key and any(row[2:])]
    return one_table and bool(wide) and not any(_key(row[2], columns) in FIGURES for row in wide)


def _sideways(rows: Sequence[Row], keys: Sequence[str]) -> Iterator[Line | Entry]:
    first = next(nth for nth, key in enumerate(keys) if key)
    if "name" not in keys and first and len(rows[first - 1]) > 2:
        first -= 1
        keys = [*keys[:first], "name", *keys[first + 1 :]]
    end = next((n for n in range(first, len(rows)) if len(rows[n]) < 2), len(rows))
    yield from (tidy(" ".join(row)) for row in rows[:first])
    table = [[plain(cell) for cell in row] for row in rows[first:end]]
    header = [(key, row[0]) for key, row in zip(keys[first:end], table, strict=True)]
    for nth in range(1, max(map(len, table), default=0)):
        column = [_under(row, nth) for row in table]
        filled = any("".join(row[nth : nth + 1]) for row in table)
        if filled and (entry := _entry(header, column, after_blank=True)):
            yield entry
    yield from (tidy(" ".join(row)) for row in rows[end:])


def _under(row: Row, column: int) -> str:
    """A cell that spans the columns is written once: in a short row, or between dashes."""
    if row[1].startswith("- ") and row[1].endswith(" -"):
        return row[1][2:-2]
    return row[1] if len(row) == 2 else "".join(row[column : column + 1])
