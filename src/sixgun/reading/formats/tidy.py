"""A pasted line without its emphasis, links, tags, typography and invisible characters."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt

from sixgun.core.text import composed

JOINERS = "\u200c\u200d"  # a part of the spelling in some scripts, and in emoji
LONGEST_MARKED_UP = 5000

_INLINE = MarkdownIt().enable("strikethrough")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼ´", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("—―", " - ")
    | dict.fromkeys("•·●▪◦‣∙♦◆▶►▸", ";")
    | dict.fromkeys("☐□❑", ",")  # boxes to tick, after each one's hit points
    | {"×": " x ", "½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⁄": "/", "™": "", "†": "", "‡": ""}
)
_UNSEEN = re.compile(  # a terminal's codes, and joiners that join nothing
    rf"\x1b\[[0-9;]{{0,30}}[A-Za-z]|(?<![^\x00-\u024f])[{JOINERS}]+|[{JOINERS}](?![^\x00-\u024f])"
)
_MARKUP = re.compile(r"[*_`<&\\~]|\]\(")
_NOT_MARKUP = re.compile(r"(?<=\d\])(?=\()|(?<=\d)\*(?=\d)")  # "7[12](leather)", "1d4*10"
_TAG = re.compile(
    r"(?i)</?(?:[abiu]|em|strong|span|small|sup|img|font"
    r"|(?P<block>p|br|div|li|[uo]l|h[1-6r]|t[dhr]|table|tbody|thead|d[ldt]))\b|<!--"
)
# What the parser leaves: marks that have no partner, a wiki's links, and space before a comma.
_LEFT_OVER = re.compile(
    r"[*`]+|(?<![^\W_])_++|(?<!_)_++(?![^\W_])|\\$|\{[#:][^{}]{1,80}\}| (?=,)|,(?= ?,)"
    r"|\[\[(?:/r(?:oll)? |[^\[\]|]{0,80}\|)?([^\[\]]{1,80})\]\]"
)
_RULE = re.compile(r"[-=_*~#`:| ]*")
_TIGHT_MARK = re.compile(r"(#{1,6})(?=[A-Z][a-z]{3})|; ?|- ")  # "#Goblin", or a typeset bullet


class TidyLine(NamedTuple):
    """A line of text without its markup, and what the markup said of it."""

    text: str
    heading: int = 0  # its level
    depth: int = 0  # how many lists it is inside
    bullet: bool = False  # it begins an item of a list
    italic: bool = False
    bold: tuple[str, ...] = ()


def visible(text: str) -> str:
    """The text as it looks: one form for each accent, and nothing that takes no room."""
    if text.isascii() and text.isprintable():
        return text
    text = _UNSEEN.sub("", text)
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


def _rendered(text: str) -> tuple[str, list[str]]:
    """The words of some Markdown or HTML, and those of them that are bold."""
    if len(text) > LONGEST_MARKED_UP or not _MARKUP.search(text):
        return text, []
    text = _NOT_MARKUP.sub(lambda found: " x " if found[0] else " ", text)
    parts, bold, bold_from = list[str](), list[str](), 0
    for token in _INLINE.parseInline(text)[0].children or ():
        tag = token.content.lower() if token.type == "html_inline" else ""
        if token.type == "strong_open" or tag in ("<b>", "<strong>"):
            bold_from = len(parts)
        elif token.type == "strong_close" or tag in ("</b>", "</strong>"):
            bold.append("".join(parts[bold_from:]))
            bold_from = len(parts)
        if token.type != "image":
            known = _TAG.match(tag)
            parts.append((" " if known["block"] else "") if known else token.content)
    return "".join(parts), bold


def _cleared(text: str) -> str:
    return " ".join(_LEFT_OVER.sub(r"\1", visible(text)).replace("''", '"').split()).replace(
        " -- ", " - "
    )


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    return _cleared(_rendered(text)[0])


def tidy(content: str, heading: int = 0, depth: int = 0, *, bullet: bool = False) -> TidyLine:
    content = visible(content).strip()
    if _RULE.fullmatch(content):
        return TidyLine("")
    if mark := _TIGHT_MARK.match(content):
        content, heading, bullet = content[mark.end() :], len(mark[1] or ""), not mark[1]
    text, bold = _rendered(content)
    italic = content[:1] in ("*", "_") and content.endswith(content[0]) and not bold
    strong = tuple(_cleared(each).strip(" ,:.-") for each in bold[:20])
    return TidyLine(_cleared(text), heading, depth, bullet, italic, strong)
