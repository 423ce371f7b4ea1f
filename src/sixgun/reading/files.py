"""Text and TOML from files, however they were saved."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any

from sixgun.core.errors import SixgunError
from sixgun.core.text import composed

MOST_BYTES = 1024 * 1024
MOST_DOTS = 300

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# What a chat or a web page adds to a scene that is copied from it.
_FENCE = re.compile(r"(?m)^(?:```|~~~)\w{0,10} ?$")
_ODD_SPACES = str.maketrans(dict.fromkeys("\xa0\u2007\u202f", " ") | {"\u200b": "", "\ufeff": ""})


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return within_limit(file.read(MOST_BYTES + 1))
    except FileNotFoundError:
        raise SixgunError("there is no such file. Check the name and the folder.") from None
    except (OSError, ValueError) as error:
        why = "it is a folder" if _is_folder(path) else getattr(error, "strerror", error)
        raise SixgunError(f"cannot be read: {why}.") from None


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except OSError:
        return False


def within_limit(data: bytes) -> bytes:
    if len(data) > MOST_BYTES:
        raise SixgunError("is too large: the most is 1 MB.")
    return data


def decode(data: bytes) -> str:
    """The text in the bytes, with plain line ends."""
    text = _decoded(data)
    if "\x00" in text:
        raise SixgunError("is not a text file. Save it as plain text.")
    return composed(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def _decoded(data: bytes) -> str:
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    if not marked and data.count(0) > len(data) // 4:
        marked = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    # Western Windows comes before any guess: detectors misjudge a short file with one accent.
    for encoding in marked or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeError:
            continue
    from charset_normalizer import from_bytes

    if guess := from_bytes(data).best():
        return str(guess)
    raise SixgunError("is not a text file. Save it as plain text, in UTF-8.")


def parse_toml(text: str) -> dict[str, Any]:
    # The parser takes quadratic time over a key of thousands of dotted parts.
    if any(row.count(".") > MOST_DOTS for row in text.split("\n") if not row.startswith("#")):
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
    return parse_toml(decode(read_bytes(path)))
