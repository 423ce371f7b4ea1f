"""The tale: the story cut down for reading aloud, with the full lines kept behind it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from typing_extensions import TypedDict

from sixgun.core.story import Grid, Line, Told, line, plain_lines
from sixgun.core.text import listed

TaleTone = Literal["title", "heading", "hit", "miss", "fall", "ruling", "plain"]

_TONES: dict[str, TaleTone] = {
    "title": "title",
    "heading": "heading",
    "hit": "hit",
    "wound": "hit",
    "miss": "miss",
    "fall": "fall",
    "ruling": "ruling",
}


class TaleLine(TypedDict):
    key: str  # stays the same while later passages add to the line
    text: str
    tone: TaleTone
    sums: list[str]  # the story's own lines, where they say more than the text
    hit: list[str]  # the names of those whom it harms


def tale(passages: Iterable[tuple[object, Sequence[Told]]]) -> list[TaleLine]:
    """One viewer's passages, each with a key of its own, as they would be read aloud."""
    teller = _Teller()
    for key, passage in passages:
        for nth, told in enumerate(passage):
            if told["kind"] == "line":
                teller.add(f"{key}.{nth}", told, [told["text"]] if "aloud" in told else [])
            elif told["kind"] == "table":
                teller.add(f"{key}.{nth}", _summary(told), [r.strip() for r in plain_lines([told])])
            elif told["shape"] == "harm" and teller.lines:
                teller.lines[-1]["hit"].append(str(told["facts"]["name"]))
    return teller.lines


def _summary(grid: Grid) -> Line:
    return line(grid.get("aloud", grid["title"]))


class _Teller:
    def __init__(self) -> None:
        self.lines: list[TaleLine] = []
        self._heading: TaleLine | None = None
        self._missed: list[str] = []  # those whom the last line tells of, if it is of misses

    def add(self, key: str, told: Line, sums: list[str]) -> None:
        text, part = told.get("aloud", told["text"]), told.get("part")
        tone = _TONES.get(part or "") or _TONES.get(told["tone"], "plain")
        if part == "more" and self.lines:
            self._extend(text, tone, sums)
        elif not text:
            # What is left out can still be looked up, under its round's heading.
            if keeper := self._heading or (self.lines and self.lines[-1]):
                keeper["sums"] += sums
        elif part == "miss" and self._missed:
            self._gather(told["who"], sums)
        else:
            self.lines.append({"key": key, "text": text, "tone": tone, "sums": sums, "hit": []})
            self._missed = [told["who"]] if part == "miss" else []
            if tone in ("title", "heading"):
                self._heading = self.lines[-1]

    def _extend(self, text: str, tone: TaleTone, sums: list[str]) -> None:
        last = self.lines[-1]
        last["text"] = f"{last['text']} {text}".rstrip()
        last["sums"] += sums
        if tone == "fall":
            last["tone"] = tone
        self._missed = []

    def _gather(self, who: str, sums: list[str]) -> None:
        last = self.lines[-1]
        last["sums"] += sums
        if who not in self._missed:
            self._missed.append(who)
            last["text"] = f"{listed(self._missed)} miss."
