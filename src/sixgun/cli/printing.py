"""Printing stories and tables. Users' text is never read as markup or as a terminal's commands."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from sixgun.core.story import INDENTED, TYPED_NOTE, Told, has_typed_dice
from sixgun.core.text import printable

if TYPE_CHECKING:
    from rich.console import Console

UNWRAPPED = 10_000
STYLES = {
    "title": "bold underline",
    "heading": "bold yellow",
    "quiet": "dim",
    "wound": "red",
    "fall": "bold red",
    "ruling": "cyan",
}


def console() -> "Console":
    """Colour on a terminal; plain, unwrapped lines in a pipe; no styles under NO_COLOR."""
    from rich.console import Console

    terminal = sys.stdout.isatty()
    return Console(
        markup=False,
        emoji=False,
        highlight=False,
        width=None if terminal else UNWRAPPED,
        color_system="auto" if terminal and not os.environ.get("NO_COLOR") else None,
    )


def say(text: str = "", style: str = "") -> None:
    console().print(printable(text), style=style)


def complain(message: str, kind: str = "warning") -> None:
    for row in f"{kind}: {message}".split("\n"):
        print(printable(row), file=sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        complain(warning)


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def print_table(headers: Sequence[str], rows: Sequence[Sequence[str]], title: str = "") -> None:
    """Columns that are empty from top to bottom are left out."""
    from rich import box
    from rich.table import Table

    used = [nth for nth in range(len(headers)) if any(row[nth] for row in rows)]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, show_header=any(headers))
    for nth in used:
        table.add_column(printable(headers[nth]), overflow="fold")
    for row in rows:
        table.add_row(*(printable(row[nth]) for nth in used))
    out = console()
    if title:
        out.print(printable(title), style="bold")
    with out.capture() as drawn:
        out.print(table)
    sys.stdout.writelines(row.rstrip() + "\n" for row in drawn.get().splitlines())


def print_story(story: Sequence[Told], *, footnote: bool = True) -> None:
    out = console()
    for told in story:
        if told["kind"] == "table":
            print_table(told["headers"], told["rows"], told["title"])
            out.print()
        elif told["kind"] == "line":
            if told["tone"] == "heading":
                out.print()
            indent = "  " if told["tone"] in INDENTED else ""
            out.print(indent + printable(told["text"]), style=STYLES.get(told["tone"], ""))
    if footnote and has_typed_dice(story):
        out.print(TYPED_NOTE, style="dim")
