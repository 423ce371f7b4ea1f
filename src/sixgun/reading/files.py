"""Text and TOML from files, however they were saved."""

import re
import tomllib
from os.path import isdir, isfile
from pathlib import Path
from typing import Any

from sixgun.core.errors import SixgunError
from sixgun.core.text import composed

MOST_BYTES = 1024 * 1024
MOST_DOTS = 300

OUR_FILES = Path(__file__).parent.parent

# One accent in a short file is too little to tell code pages apart: with any other on this list,
# "José" is often read as Russian or Polish.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]

FOUNDRY_PACK = "a Foundry pack, kept as a database. Right-click an actor there, and Export Data."
NOT_TEXT = {
    b"%PDF-": "a PDF. Copy the text out of it.",
    b"{\\rtf": "rich text. Save it as plain text.",
    b"SQLite format 3": "a database, perhaps a campaign.",
} | dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), "a picture, not a text file.")

_KEY_OF_MANY_PARTS = re.compile(r"""(?:\.\s*+(?:[\w-]++|"(?>(?:[^"\\]|\\.)*)"|'[^']*+')\s*+){50}""")

# What a chat or a web page adds to a scene that is copied from it.
_FENCE = re.compile(r"(?m)^(?:```|~~~)\w{0,10} ?$")
_ODD_SPACES = str.maketrans(dict.fromkeys("\xa0\u2007\u202f", " ") | {"\u200b": "", "\ufeff": ""})


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return acceptable(file.read(MOST_BYTES + 1))
    except FileNotFoundError:
        raise SixgunError("there is no such file. Check the name and the folder.") from None
    except (OSError, ValueError) as error:
        if isfile(path / "CURRENT"):  # noqa: PTH113, since a Path's own may raise
            raise SixgunError(f"is {FOUNDRY_PACK}") from None
        why = "it is a folder" if isdir(path) else getattr(error, "strerror", error)  # noqa: PTH112
        raise SixgunError(f"cannot be read: {why}.") from None


def acceptable(data: bytes) -> bytes:
    """The same bytes, unless they are too many, or of a kind of file that Sixgun never reads."""
    for mark, kind in NOT_TEXT.items():
        if data.startswith(mark):
            raise SixgunError(f"is {kind}")
    if b"!actors" in data and b"\0" in data:
        raise SixgunError(f"is {FOUNDRY_PACK}")
    if len(data) > MOST_BYTES:
        raise SixgunError("is too large: the most is 1 MB.")
    return data


def decode(data: bytes) -> str:
    """The text in the bytes, with plain line ends."""
    from chardet import detect  # its models take longer to load than an example does to play

    encoding = detect(data, max_bytes=MOST_BYTES, include_encodings=ENCODINGS)["encoding"]
    return _plain(None if encoding is None else data.decode(encoding, errors="replace"))


def as_text(data: bytes | str) -> str:
    """The text of a file or a paste that is not too large."""
    if isinstance(data, bytes):
        return decode(acceptable(data))
    return _plain(acceptable(data.encode(errors="replace")).decode())


def _plain(text: str | None) -> str:
    if text is None or "\x00" in text:
        raise SixgunError("is not a text file. Save it as plain text, in UTF-8.")
    return composed(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def parse_toml(text: str) -> dict[str, Any]:
    # The parser takes quadratic time over a key of thousands of dotted parts.
    dotted = (row for row in text.split("\n") if row.count(".") > MOST_DOTS and row[0] != "#")
    if any(map(_KEY_OF_MANY_PARTS.search, dotted)):
        raise SixgunError(f"is not a file of ours: one line has over {MOST_DOTS} full stops.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise SixgunError("is not valid TOML: its brackets go too deep.") from None
    except ValueError as error:
        if (as_typed := _FENCE.sub("", text.translate(_ODD_SPACES))) != text:
            return parse_toml(as_typed)
        raise SixgunError(f"is not valid TOML: {error}.{_hint(text, str(error))}") from None


def _hint(text: str, complaint: str) -> str:
    at = re.search(r"at line (\d+)", complaint)
    if not at:
        return ""
    written = text.split("\n")[int(at[1]) - 1].strip()[:80]
    if re.search("[“”‘’]", written):
        advice = 'Use straight quotes ("), not curly ones.'
    elif "overwrite" in complaint or "twice" in complaint:
        advice = "A key is given twice: each fighter starts with [[fighter]] on a line of its own."
    else:
        advice = 'Write key = value, with text in quotes: name = "Slim".'
    return f" The line is: {written} -- {advice}"


def read_toml(path: Path) -> dict[str, Any]:
    data = read_bytes(path)
    return parse_toml(data.decode() if path.is_relative_to(OUR_FILES) else decode(data))
