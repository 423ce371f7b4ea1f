"""Where campaigns are kept when the user names no file."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

SUFFIX = ".sixgun"
FIRST_NAME = "My campaign"


def data_folder() -> Path:
    return user_data_path("sixgun", appauthor=False)


def saved_campaigns() -> list[Path]:
    return sorted(data_folder().glob(f"*{SUFFIX}"))


def usual_campaign() -> Path:
    """The one last switched to, so that the terminal and the table mean the same campaign."""
    with suppress(OSError, ValueError):
        path = data_folder() / (data_folder() / "current").read_text(encoding="utf-8")
        if path.is_file():
            return path
    return data_folder() / f"{FIRST_NAME}{SUFFIX}"


def make_usual(path: Path) -> None:
    if path.parent == data_folder():
        with suppress(OSError):  # only a convenience
            data_folder().mkdir(parents=True, exist_ok=True)
            (data_folder() / "current").write_text(path.name, encoding="utf-8")


def new_campaign(name: str) -> Path:
    """An unused path, with only those characters of the name that every system allows."""
    stem = " ".join(re.sub(r"[^\w '-]", " ", name).split())[:50].strip() or FIRST_NAME
    if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem):
        stem += " campaign"
    paths = (data_folder() / f"{stem}{f' {n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(path for path in paths if not path.exists())
