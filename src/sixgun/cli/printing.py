"""Printing stories and tables. Users' text is never read as markup or as a terminal's commands."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from sixgun.cli.layout import column_widths, row_lines, rule_line, wrapped
from sixgun.core.story import INDENTED, TYPED_NOTE, Told, has_typed_dice
from sixgun.core.tale import Tale, TaleLine
from sixgun.core.text import printable

if TYPE_CHECKING:
    from rich.console import Console

UNWRAPPED = 10_000
NARROWEST = 20
HANGING = "    "
STYLES = {
    "title": "bold underline",
    "heading": "bold yellow",
    "quiet": "dim",
    "wound": "red",
    "hit": "red",
    "fall": "bold red",
    "ruling": "cyan",
}


def console() -> "Console":
    """Colour on a terminal; plain, unwrapped lines in a pipe; no styles under NO_COLOR."""
    from rich.console import Console

    return Console(
        markup=False,
        emoji=False,
        highlight=False,
        width=None if sys.stdout.isatty() else UNWRAPPED,
        color_system="auto" if _in_colour() else None,
    )


def _in_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def _room() -> int:
    return max(NARROWEST, shutil.get_terminal_size().columns) if sys.stdout.isatty() else UNWRAPPED


def _write(rows: Sequence[str], style: str = "") -> None:
    # Loading Rich takes longer than playing a whole fight, so plain text goes without it.
    if style and _in_colour():
        console().print("\n".join(rows), style=style, soft_wrap=True)
    else:
        print(*rows, sep="\n")


def say(text: str = "", style: str = "") -> None:
    _write(wrapped(printable(text), _room()), style)


def complain(message: str, kind: str = "warning") -> None:
    for row in f"{kind}: {message}".split("\n"):
        print(printable(row), file=sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        complain(warning)


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def print_table(headers: Sequence[str], rows: Sequence[Sequence[str]], title: str = "") -> None:
    """Print a table that fits the terminal, without any column that is wholly empty."""
    used = [nth for nth in range(len(headers)) if any(row[nth] for row in rows)]
    if not used:
        return
    head, *body = [[printable(row[nth]) for nth in used] for row in (headers, *rows)]
    widths = column_widths([head, *body], _room())
    if title:
        say(title, "bold")
    if any(head):
        _write([*row_lines(head, widths), rule_line(widths)], "dim")
    _write([text for row in body for text in row_lines(row, widths)])


def print_story(story: Sequence[Told], *, footnote: bool = True) -> None:
    """The full log: every line and table as it was told."""
    for told in story:
        if told["kind"] == "table":
            print_table(told["headers"], told["rows"], told["title"])
            say()
        elif told["kind"] == "line":
            _print_line(("  " if told["tone"] in INDENTED else "") + told["text"], told["tone"])
    if footnote and has_typed_dice(story):
        say(TYPED_NOTE, "dim")


def print_aloud(tale: Tale, passages: Sequence[Sequence[Told]]) -> None:
    """A whole scene in sentences, and the table with which it ends."""
    for each in tale.of(passages):
        _print_sentence(each)
    say()
    print_story([told for passage in passages[-1:] for told in passage if told["kind"] == "table"])


def print_with_sums(tale: Tale, passages: Sequence[Sequence[Told]], heard: int = 0) -> None:
    """The sentences of all but the first `heard` passages, with their sums set in below them."""
    printed = {each["key"]: each["text"] for each in tale.of(passages[:heard])}
    for nth in range(heard, len(passages)):
        settled = tale.heading  # no line changes once the next heading has come
        for each in tale.of(passages[: nth + 1])[settled:]:
            if (was := printed.get(each["key"], "")) != each["text"]:
                printed[each["key"]] = each["text"]
                # A save is told after its wound, and adds to a sentence that has been printed.
                more = was and each["text"].startswith(was)
                _print_sentence(each, each["text"].removeprefix(was).strip() if more else "")
        for told in passages[nth]:
            if told["kind"] == "table":
                print_story([told], footnote=False)
            elif told["kind"] == "line" and ("cues" in told or "aloud" in told):
                _print_line(HANGING + told["text"], "quiet")


def _print_sentence(told: TaleLine, only: str = "") -> None:
    figure = f"  [{told['figure']}]" if "figure" in told and not only else ""
    secret = "(secret) " if told.get("secret") else ""
    _print_line(secret + (only or told["text"]) + figure, told["tone"])


def _print_line(text: str, tone: str) -> None:
    if tone == "heading":
        say()
    _write(wrapped(printable(text), _room(), HANGING), STYLES.get(tone, ""))
