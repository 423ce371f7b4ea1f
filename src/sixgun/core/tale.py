"""The tale: the story cut down for reading aloud, with the full lines kept behind it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from typing_extensions import TypedDict

from sixgun.core.story import Grid, Line, Told, line, plain_lines
from sixgun.core.text import listed

TaleTone = Literal["title", "heading", "hit", "miss", "fall", "ruling", "plain"]
Keyed = tuple[object, Sequence[Told]]  # a passage, with a key of its own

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


def tale(passages: Iterable[Keyed]) -> list[TaleLine]:
    """One viewer's passages, each with a key of its own, as they would be read aloud."""
    teller = _Teller()
    for key, passage in passages:
        for nth, told in enumerate(passage):
            if told["kind"] == "line":
                teller.add(f"{key}.{nth}", told, [told["text"]] if "aloud" in told else [])
            elif told["kind"] == "table":
                rows = [row.strip() for row in plain_lines([told])]
                teller.add(f"{key}.{nth}", _summary(told), rows)
            elif told["shape"] == "shot" and told["facts"]["hit"] and told["facts"]["target"]:
                teller.harms(str(told["facts"]["target"]))
            elif told["shape"] == "harm":
                teller.harms(str(told["facts"]["name"]))
    return teller.lines


class RunningTale:
    """The tale of a story that grows. No line reaches past a heading, so old rounds are kept."""

    def __init__(self) -> None:
        self._rounds: dict[object, tuple[list[Keyed], list[TaleLine]]] = {}

    def tale(self, passages: Iterable[Keyed]) -> list[TaleLine]:
        rounds: list[list[Keyed]] = []
        for key, passage in passages:
            if not rounds or _begins_with_a_heading(passage):
                rounds.append([])
            rounds[-1].append((key, passage))
        before, self._rounds = self._rounds, {}
        for each in rounds:
            known = before.get(each[0][0])
            self._rounds[each[0][0]] = known if known and known[0] == each else (each, tale(each))
        return [told for _, lines in self._rounds.values() for told in lines]


def _begins_with_a_heading(passage: Sequence[Told]) -> bool:
    first = passage[0]
    if first["kind"] != "line" or "aloud" in first or "part" in first:
        return False
    return first["tone"] == "heading" and bool(first["text"])


def _summary(grid: Grid) -> Line:
    return line(grid.get("aloud", grid["title"]))


class _Teller:
    def __init__(self) -> None:
        self.lines: list[TaleLine] = []
        self._heading: TaleLine | None = None
        self._missed: list[str] = []  # those whom the last line tells of, if it is of misses
        self._latest: TaleLine | None = None  # the line last added or added to
        self._hits: dict[str, TaleLine] = {}  # the last on each fighter, in this run of hits

    def add(self, key: str, told: Line, sums: list[str]) -> None:
        text, part = told.get("aloud", told["text"]), told.get("part")
        tone = _TONES.get(part or "") or _TONES.get(told["tone"], "plain")
        if part == "more" and self.lines:
            # Shots fired together are all told before any lands.
            self._extend(self._hits.get(told.get("who", ""), self.lines[-1]), text, tone, sums)
        elif not text:
            # What is left out can still be looked up, under its round's heading.
            if self.lines:
                (self._heading or self.lines[-1])["sums"] += sums
        elif part == "miss" and self._missed:
            self._gather(told["who"], sums)
        else:
            self.lines.append({"key": key, "text": text, "tone": tone, "sums": sums, "hit": []})
            self._latest = self.lines[-1]
            self._missed = [told["who"]] if part == "miss" else []
            if part != "hit":
                self._hits = {}
            if tone in ("title", "heading"):
                self._heading = self.lines[-1]

    def harms(self, name: str) -> None:
        if self._latest and name not in self._latest["hit"]:
            self._latest["hit"].append(name)
            self._hits[name] = self._latest

    def _extend(self, begun: TaleLine, text: str, tone: TaleTone, sums: list[str]) -> None:
        begun["text"] = f"{begun['text']} {text}".rstrip()
        begun["sums"] += sums
        if tone == "fall":
            begun["tone"] = tone
        self._latest, self._missed = begun, []

    def _gather(self, who: str, sums: list[str]) -> None:
        last = self.lines[-1]
        last["sums"] += sums
        if who not in self._missed:
            self._missed.append(who)
            last["text"] = f"{listed(self._missed)} miss."
