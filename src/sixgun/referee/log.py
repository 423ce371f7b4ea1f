"""The story as one viewer may read it, and as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sixgun.campaign.history import Passage
from sixgun.core.story import INDENTED, TYPED_NOTE, Grid, Line, Told, has_typed_dice, line
from sixgun.core.text import printable
from sixgun.referee.state import Game
from sixgun.referee.step import Viewer, seat_key


def as_told_to(passage: Passage, game: Game, viewer: Viewer) -> list[Told]:
    """The passage as it was told to this viewer's audience, to read. It may be empty."""
    if viewer.referee:
        return passage["referee"]
    for key in (seat_key(viewer.seat), *viewer.seat) if passage["own"] else ():
        if key in passage["own"] and passage["own"][key] != passage["table"]:
            return passage["own"][key]
    return passage["numbers" if game.npc_numbers else "table"]


def story_for(passages: Iterable[Passage], game: Game, viewer: Viewer) -> list[Told]:
    return [told for passage in passages for told in as_told_to(passage, game, viewer)]


class Chapter(NamedTuple):
    """What one viewer has heard from the setting of a scene to the setting of the next."""

    title: Line | None  # None for what came before the first scene
    told: list[Told]


def chapters(backwards: Iterable[Passage], game: Game, viewer: Viewer) -> list[Chapter]:
    """The story by scenes, from its passages, the latest first. A scene's number is its index."""
    found, heard = list[Chapter](), list[Told]()
    for passage in backwards:
        heard += reversed(as_told_to(passage, game, viewer))
        if passage.get("opens"):
            # The title is told with the first round, and things can happen before that.
            titles = (told for told in heard if told["kind"] == "line" and told["tone"] == "title")
            title = next(titles, line(passage.get("title") or "A gunfight", "title"))
            found.append(Chapter(title, [told for told in reversed(heard) if told is not title]))
            heard = []
    return [Chapter(None, heard[::-1]), *reversed(found)]


def whole_story(backwards: Iterable[Passage], game: Game, viewer: Viewer) -> list[Told]:
    """The campaign's story for this viewer, with all that happened in a scene under its title."""
    heard = (each for each in chapters(backwards, game, viewer) if each.told)
    return [told for each in heard for told in (each.title, *each.told) if told]


def markdown(story: Sequence[Told]) -> str:
    blocks = [*_blocks(story), *([_escaped(TYPED_NOTE)] if has_typed_dice(story) else [])]
    return "\n\n".join(blocks) + "\n" if blocks else ""


def _blocks(story: Iterable[Told]) -> Iterator[str]:
    for told in story:
        if told["kind"] == "table":
            yield f"**{_escaped(told['title'])}**"
            yield _table(told)
        elif told["kind"] == "line":
            lead = {"title": "# ", "heading": "## "}.get(told["tone"], "")
            yield ("> " if told["tone"] in INDENTED else lead) + _escaped(told["text"])


def _table(table: Grid) -> str:
    used = [n for n in range(len(table["headers"])) if any(row[n] for row in table["rows"])]
    cells = [[_escaped(row[n]) for n in used] for row in (table["headers"], *table["rows"])]
    cells.insert(1, ["---"] * len(used))
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _escaped(text: str) -> str:
    """Names and notes stay text: no emphasis, links, HTML, tables or lists."""
    text = re.sub(r"[\\`*_\[\]|~#&$]", r"\\\g<0>", printable(text))
    text = re.sub(r"(?<!-)>", "&gt;", text).replace("<", "&lt;")
    return re.sub(r"^(\d+(?=[.)] )|(?=[-+=](?!\d)))", r"\1\\", text)
