"""What gets told: lines to read aloud, tables, and marks for a screen to draw."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

Tone = Literal["title", "heading", "plain", "detail", "quiet", "wound", "fall", "ruling"]

# A line's part in the tale: it tells of a hit, or of a miss, or more of a line before it.
Part = Literal["hit", "miss", "more"]

TYPED_NOTE = "* a real die, typed in"


class Line(TypedDict):
    kind: Literal["line"]
    text: str
    tone: Tone
    aloud: NotRequired[str]  # what the tale says in its place; if empty, nothing
    part: NotRequired[Part]
    who: NotRequired[str]  # the one who missed, or whose being hit this tells more of


class Grid(TypedDict):
    kind: Literal["table"]
    title: str
    headers: list[str]
    rows: list[list[str]]
    aloud: NotRequired[str]


class Mark(TypedDict):
    kind: Literal["mark"]
    shape: str
    facts: Mapping[str, object]


Told = Line | Grid | Mark

# These follow from the line before them, and are set in under it.
INDENTED: tuple[Tone, ...] = ("detail", "wound", "fall")


def line(
    text: str,
    tone: Tone = "plain",
    *,
    aloud: str | None = None,
    part: Part | None = None,
    who: str | None = None,
) -> Line:
    told: Line = {"kind": "line", "text": text, "tone": tone}
    if aloud not in (None, text):
        told["aloud"] = aloud or ""
    if part:
        told["part"] = part
    if who:
        told["who"] = who
    return told


def table(
    title: str, headers: Sequence[str], rows: Iterable[Sequence[str]], *, aloud: str | None = None
) -> Grid:
    grid: Grid = {
        "kind": "table",
        "title": title,
        "headers": [*headers],
        "rows": [[*r] for r in rows],
    }
    if aloud is not None:
        grid["aloud"] = aloud
    return grid


def mark(shape: str, **facts: object) -> Mark:
    return {"kind": "mark", "shape": shape, "facts": facts}


def plain_lines(story: Iterable[Told]) -> list[str]:
    """The story as bare text, a table's row to a line."""
    lines = []
    for told in story:
        if told["kind"] == "line":
            lines.append(("  " if told["tone"] in INDENTED else "") + told["text"])
        elif told["kind"] == "table":
            lines.append(f"{told['title']}:")
            lines += ["  " + " | ".join(filter(None, row)) for row in told["rows"]]
    return lines


def has_typed_dice(story: Iterable[Told]) -> bool:
    return any(re.search(r"\d\*", text) for text in plain_lines(story))
