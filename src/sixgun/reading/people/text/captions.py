"""A line that speaks for everyone beneath it: `Lawmen:`, `Reinforcements (arrive round 3)`."""

import re

from sixgun.core.plurals import is_plural
from sixgun.reading.formats.tidy import TidyLine
from sixgun.reading.people.entry import Token
from sixgun.reading.people.labels import key_of
from sixgun.reading.people.parts import parted
from sixgun.reading.people.text.names import LONGEST_NAME, is_list_heading, is_name
from sixgun.rules.common.sheet import PARTY

_WORDS = re.compile(r"(?!.* (?:at|in|on|of|and) )[^\W\d][\w'.-]*(?: [\w'.-]+){0,3}")
_A_BODY = re.compile(r"(?i)\b(?:gang|posse|law|party|band|bunch|crew|family|cavalry|army|side)$")
_NO_SIDE = re.compile(r"(?i)\b(?:others|extras|bystanders|reinforcements|places|animals|horses)$")


def caption_of(line: TidyLine) -> list[Token]:
    """The side and the part that a line names, if that is all that it does."""
    text = line.text.removesuffix(":")
    if len(text) > LONGEST_NAME or ":" in text or key_of(text) not in ("", "side"):
        return []
    rest, parts = parted(text)
    name = rest.strip(" ,;()-")
    is_people = _WORDS.fullmatch(name) and (is_plural(name) or _A_BODY.search(name))
    if name and not (is_people and is_name(name)):
        return []
    if name and not is_list_heading(name) and not _NO_SIDE.search(name):
        parts = [
            Token("side", PARTY if name.lower() in ("party", "the party") else name, name),
            *parts,
        ]
    return [each._replace(text=text) for each in parts]
