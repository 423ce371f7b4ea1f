"""A pasted line without its Markdown, HTML, typography and invisible characters."""

import html
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from sixgun.core.errors import SixgunError
from sixgun.core.text import composed

MOST_LINES = 120_000
JOINERS = "\u200c\u200d"  # a part of the spelling in some scripts, and in emoji

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼ´", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("—―", " - ")
    | dict.fromkeys("•·●▪◦‣∙♦◆", ";")
    | dict.fromkeys("☐□❑", ",")  # boxes to tick, after each one's hit points
    | {"×": " x ", "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⁄": "/", "™": "", "†": "", "‡": ""}
)
_STRAY_JOINER = re.compile(rf"(?<![^\x00-\u024f])[{JOINERS}]+|[{JOINERS}](?![^\x00-\u024f])")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;]{0,30}[A-Za-z]")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>\n?|</(?:p|li|tr|div|h[1-6])>\n?|[\f\v\x85\u2028\u2029]")
_TAG = re.compile(
    r"(?i)</?(?:[abipu]|br|em|strong|span|div|li|[uo]l|h[1-6]|t[dhr]|table|tbody|thead|small|sup)"
    r"(?: [^<>]{0,200})?/?>"
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\((?=[^()]{0,300}[/#.])[^()\s'\"]{1,300}\)")
_EMPHASIS = re.compile(r"[*`]+|~~|(?<![^\W_])_++|(?<!_)_++(?![^\W_])|\\(?=[^\w\s]|$)")
_COMMAS = re.compile(r" ,+(?: ,+)*")
_HEADING = re.compile(r"#{1,6}(?: |(?=[A-Z][a-z]{3}))|(?i:<h[1-6]\b[^<>]{0,200}>)")
_BULLET = re.compile(r"[-*;] |\+ (?![a-z])|;")  # "+ poison" is the rest of a wrapped line
_RULE = re.compile(r"[-=_*~#`:| ]*")
_ITALIC = re.compile(r"([*_])[^*_]+\1")


class Line(NamedTuple):
    text: str
    heading: bool = False
    bullet: bool = False
    italic: bool = False


def physical_lines(text: str) -> list[str]:
    """A break inside a table's row belongs to its cell, and does not end the line."""
    lines = [
        part
        for row in text.split("\n")
        for part in ([row] if row.startswith("|") else _LINE_BREAK.split(row))
        if part or not row.strip()
    ]
    if len(lines) > MOST_LINES:
        raise SixgunError(f"has too many lines: the most is {MOST_LINES:,}.")
    return lines


def visible(text: str) -> str:
    """The text as it looks: one form for each accent, and nothing that takes no room."""
    if text.isascii() and text.isprintable():
        return text
    text = _STRAY_JOINER.sub("", _TERMINAL_CODE.sub("", text))
    return composed("".join(map(_plain_character, text)))


@lru_cache(maxsize=4096)
def _plain_character(char: str) -> str:
    kind = unicodedata.category(char)
    if char.isspace():
        return " "
    if kind in ("Cf", "Cc", "Cs", "Co") and char not in JOINERS:
        return ""
    if ord(char) in _TYPOGRAPHY or kind in ("So", "No", "Lo"):
        return char.translate(_TYPOGRAPHY)
    return unicodedata.normalize("NFKC", char)  # ligatures, and wide or fancy letters


def plain(text: str) -> str:
    text = visible(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    text = _EMPHASIS.sub("", _LINK.sub(r"\1", _TAG.sub(" ", text)))
    text = _COMMAS.sub(",", text)
    return " ".join(text.replace("''", '"').split())


def tidy(raw: str) -> Line:
    text = visible(raw).lstrip("> ").rstrip()
    if _RULE.fullmatch(text):
        return Line("")
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] if bullet else text
    if heading := _HEADING.match(text):
        return Line(plain(text[heading.end() :].rstrip("#")), heading=True)
    return Line(plain(text), bullet=bool(bullet), italic=bool(_ITALIC.fullmatch(text)))
