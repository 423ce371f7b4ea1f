"""What gets told: lines to read aloud, tables, and marks for a screen to draw."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

Tone = Literal["title", "heading", "plain", "detail", "quiet", "wound", "fall", "ruling"]

# A line's part in the tale: it tells of a hit, or of a miss, or more of a line before it.
Part = Literal["hit", "miss", "more"]

TYPED_NOTE = "* a real die, typed in"


class Cue(TypedDict):
    """The facts that one sentence is made from, when it is read aloud. See core/narrator.py."""

    kind: str
    tags: list[str]
    who: list[str]
    words: dict[str, str]


class Line(TypedDict):
    kind: Literal["line"]
    text: str
    tone: Tone
    aloud: NotRequired[str]  # what the tale says in its place; if empty, nothing
    cues: NotRequired[list[Cue]]  # or what the tale makes its sentences from
    part: NotRequired[Part]
    who: NotRequired[str]  # the one whose being hit this tells more of
    secret: NotRequired[bool]  # the table did not hear it
    instead: NotRequired[list["Line"]]  # what the table heard in its place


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
    *cues: Cue,
    aloud: str | None = None,
    part: Part | None = None,
    who: str | None = None,
) -> Line:
    told: Line = {"kind": "line", "text": text, "tone": tone}
    if aloud not in (None, text):
        told["aloud"] = aloud or ""
    if cues:
        told["cues"] = [*cues]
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


def spoken(told: Told) -> object:
    """What is said of it aloud, as words or as cues. It is false if nothing is."""
    if told["kind"] == "line":
        return told.get("cues") or told.get("aloud", told["text"])
    return told["kind"] == "table" and told.get("aloud", told["title"])


def with_secrets_marked(own: Iterable[Told], public: Iterable[Told]) -> list[Told]:
    """The lines `own`, marked as secret where the table, which heard `public`, heard less."""
    own = list(own)
    heard = [told for told in public if told["kind"] == "line" and spoken(told)]
    known, said = [*map(spoken, heard)], [*map(spoken, own)]
    instead = [told for told in heard if spoken(told) not in said]
    for nth, told in enumerate(own):
        if told["kind"] == "line" and said[nth] and said[nth] not in known:
            own[nth] = told = {**told, "secret": True}
            if instead and "cues" in told:  # a sentence that the table heard is not said twice
                open_cues = [cue for each in instead for cue in each.get("cues", ())]
                told["cues"] = [c for c in told["cues"] if c not in open_cues] or told["cues"]
            if instead:
                told["instead"], instead = instead, []
    return own


def unmarked_as_secret(told: Told) -> Told:
    return {**told, "secret": False, "instead": []} if told["kind"] == "line" else told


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
