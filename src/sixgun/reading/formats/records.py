"""Nested data as a spreadsheet's row would have it: one level of headings, and text in each."""

import re
from collections.abc import Mapping

from sixgun.core.text import fold
from sixgun.reading.formats.data import Data
from sixgun.reading.formats.tidy import plain

# Keys that only gather other keys, and keys that hold the gist of the table that they are in.
SECTIONS = {"system", "data", "<<", "stats", "statistics", "statblock", "stat block", "combat"}
SECTIONS |= {
    "abilities",
    "ability scores",
    "attributes",
    "scores",
    "details",
    "electric bastionland",
}
VALUE_KEYS = ("raw", "text", "value", "current", "average", "descending", "base", "walk")
TEXT_KEYS = ("desc", "description", "text", "content")


def flat(record: Mapping[str, Data]) -> dict[str, Data]:
    """Its keys as headings, and those of its sections with them: `hitDice` is `hit dice`."""
    public = (pair for pair in record.items() if not pair[0].startswith("_"))  # not `_stats`
    row = {fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key)): each for key, each in public}
    for key in [key for key in row if key in SECTIONS]:
        if isinstance(section := row[key], dict):
            del row[key]
            row |= {inner: each for inner, each in flat(section).items() if inner not in row}
    return row


def cell(row: Mapping[str, Data], *keys: str) -> str:
    """The text under the first of these keys that has any value."""
    return text_of(next((row[key] for key in keys if row.get(key)), ""))


def text_of(value: Data) -> str:
    """`{value: 4, max: 6}` is `4/6`, and `{count: 2, die: 8}` is `2d8+0`."""
    if isinstance(value, str):
        return plain(value)
    if isinstance(value, list):
        return ", ".join(filter(None, map(text_of, value)))
    parts = flat(value)
    if name := cell(parts, "name"):
        return f"{name}: {cell(parts, *TEXT_KEYS)}".rstrip(": ")
    if parts.get("count") and (die := cell(parts, "die", "sides").lstrip("d")):
        bonus, hp = cell(parts, "modifier") or 0, cell(parts, "average", "average hp", "fixed hp")
        return f"{cell(parts, 'count')}d{die}+{bonus}".replace("+-", "-") + (hp and f" ({hp}hp)")
    now, most = cell(parts, *VALUE_KEYS), cell(parts, "max")
    return f"{now}/{most}" if now and most not in ("", "0", now) else now or most
