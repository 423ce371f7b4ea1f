"""The structure of a text, line by line: its headings, lists, tables and fenced blocks."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt

from sixgun.core.errors import SixgunError

MOST_LINES = 120_000
CELL = "\ue000"  # stands between the cells of a Markdown or HTML table

# Indented lines and `[Slim]: 4hp` are ordinary text in a paste. Emphasis is left to `tidy`.
_LEFT_OUT = ["code", "reference", "html_block", "inline"]
_BLOCKS = MarkdownIt().enable("table").disable(_LEFT_OUT)
_UNFENCED = MarkdownIt().enable("table").disable([*_LEFT_OUT, "fence"])

_FRONT_MATTER = re.compile(
    r"(?m)^--- ?\n((?:(?:\A|(?<=\A---\n))\w|[a-z])[\w -]{0,40}:.*\n"
    r"(?:(?:[\w -]{1,40}:|[ \t]|- |$).*\n){0,300}?)--- ?$"
)
_HTML = re.compile(r"(?i)<h([1-6])\b[^<>]{0,200}>|</t[dh]>\s{0,80}(?=<t[dh]\b)")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>|</(?:p|li|tr|div|h[1-6])>|[\f\v\x85\u2028\u2029]")


class SourceLine(NamedTuple):
    raw: str
    content: str  # without the marks of a heading, a list or a quotation
    heading: int = 0
    depth: int = 0
    bullet: bool = False
    fenced: str | None = None  # all the text of a fenced block that opens here


def source_lines(text: str, *, fences: bool) -> list[SourceLine]:
    text = _HTML.sub(lambda tag: f"{'#' * int(tag[1])} " if tag[1] else CELL, text)
    text = text.replace("\xa0", " ")
    raws = [
        part
        for row in (_FRONT_MATTER.sub(r"````\n\1````", text) if fences else text).split("\n")
        # A break inside a table's row belongs to its cell.
        for part in ([row] if row.startswith("|") else _LINE_BREAK.split(row))
        if part or not row.strip()
    ]
    if len(raws) > MOST_LINES:
        raise SixgunError(f"has too many lines: the most is {MOST_LINES:,}.")
    lines = [SourceLine(raw, raw) for raw in raws]
    tokens = (_BLOCKS if fences else _UNFENCED).parse("\n".join(raws))
    depth, item_at, cells = 0, -1, list[str]()
    for before, token in zip([*tokens[:1], *tokens], tokens, strict=False):
        at, end = token.map or (0, 0)
        depth += {"list_item_open": 1, "list_item_close": -1}.get(token.type, 0)
        if token.type == "list_item_open":
            item_at = at
        elif token.type == "fence":
            lines[at:end] = [SourceLine(raw, "") for raw in raws[at:end]]
            lines[at] = SourceLine(raws[at], "", fenced=token.content)
        elif before.type in ("th_open", "td_open") and "|" in raws[at]:
            cells.append(token.content)
            row_at = at
        elif token.type == "tr_close" and cells:
            lines[row_at], cells = SourceLine(raws[row_at], CELL.join(cells)), []
        elif token.type == "inline" and before.type in ("heading_open", "paragraph_open"):
            rows = token.content.split("\n")
            # Dashes under a paragraph or a sentence are meant as a rule, and make no heading.
            is_rule = before.markup == "-" and (len(rows) > 1 or rows[0].endswith((".", ")")))
            heading = int(before.tag[1]) if before.tag != "p" and not is_rule else 0
            for nth, row in enumerate(rows, at):
                if not (raws[nth].startswith("+ ") and row[:1].islower()):  # "+ poison", wrapped
                    lines[nth] = SourceLine(raws[nth], row, heading, depth, nth == item_at)
    return lines
