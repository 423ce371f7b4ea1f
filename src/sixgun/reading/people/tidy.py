"""A pasted line without its Markdown, HTML, typography and invisible characters."""

import html
import re
import unicodedata
from typing import NamedTuple

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼ´", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("—―", " - ")
    | dict.fromkeys("•·●▪◦‣∙♦◆", ";")
    | {"×": " x ", "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⁄": "/", "™": "", "†": "", "‡": ""}
)
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;]{0,30}[A-Za-z]")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>\n?|</(?:p|li|tr|div|h[1-6])>\n?|[\f\v\x85\u2028\u2029]")
_TAG = re.compile(
    r"(?i)</?(?:[abipu]|br|em|strong|span|div|li|[uo]l|h[1-6]|t[dhr]|table|tbody|thead|small|sup)"
    r"(?: [^<>]{0,200})?/?>"
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_LINK = re.compile(r"!?\[([^\[\]]{0,200})\]\((?=[^()]{0,300}[/#.])[^()\s'\"]{1,300}\)")
_EMPHASIS = re.compile(r"[*`]+|~~|(?<![^\W_])_++|(?<!_)_++(?![^\W_])|\\(?=[^\w\s]|$)")
_HEADING = re.compile(r"#{1,6}(?: |(?=[A-Z][a-z]{3}))|(?i:<h[1-6]\b[^<>]{0,200}>)")
_BULLET = re.compile(r"[-*+;] |;")
_RULE = re.compile(r"[-=_*~#`:| ]*")
_ITALIC = re.compile(r"([*_])[^*_]+\1")


class Line(NamedTuple):
    text: str
    heading: bool = False
    bullet: bool = False
    italic: bool = False


def physical_lines(text: str) -> list[str]:
    """A break inside a table's row belongs to its cell, and does not end the line."""
    return [
        part
        for row in text.split("\n")
        for part in ([row] if row.startswith("|") else _LINE_BREAK.split(row))
        if part or not row.strip()
    ]


def visible(text: str) -> str:
    """The text as it looks: one form for each accent, and nothing that takes no room."""
    if text.isascii() and text.isprintable():
        return text
    text = "".join(
        " " if char.isspace() else char
        for char in _TERMINAL_CODE.sub("", text)
        if char.isspace() or unicodedata.category(char) not in ("Cf", "Cc", "Cs", "Co")
    )
    # A heap of accents on one letter takes quadratic time to put in order.
    pieces = (text[at : at + 1000] for at in range(0, len(text), 1000))
    return "".join(unicodedata.normalize("NFKC", piece.translate(_TYPOGRAPHY)) for piece in pieces)


def plain(text: str) -> str:
    text = visible(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    text = _EMPHASIS.sub("", _LINK.sub(r"\1", _TAG.sub(" ", text)))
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
