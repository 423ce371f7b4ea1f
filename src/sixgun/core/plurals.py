"""English plurals: whether a name is one, and what one of them is called."""

import re

_HEAD_NOUN = re.compile(r"(?i)[^\W\d]++(?= of | in | with | on |-at-| at |,| ?[(\[]|\W*$)")
_UNCHANGED = re.compile(
    r"(?i)\w*(?:folk|sheep|deer|fish)|elk|bison|buffalo|cattle|cavalry|infantry|militia|police"
    r"|apache|comanche|sioux|cheyenne|navajo|lakota|kiowa|crew|undead"
)
_NOT_PLURAL = re.compile(
    r"(?i)\w*(?:ss|us|is)|james|jones|charles|reyes|silas|thomas|amos|moses|wes|lucas|elias"
    r"|carlos|dolores|hayes|holmes|miles|carmen|cyclops"
)
_ENDINGS = (
    (r"(zombie|pixie|nixie|faerie|brownie|townie|rookie|mountie|apache|comanche|axe)s", r"\1"),
    (r"(wol|el|dwar|thie|cal|hal|hoo)ves", r"\1f"),
    (r"(kni|wi)ves", r"\1fe"),
    (r"(ss|sh|ch|x|ado|ero|alo|ito)es", r"\1"),
    (r"(?<=[^aeiou])ies", "y"),
    (r"(m)en", r"\1an"),
    (r"(child|ox)r?en", r"\1"),
    (r"(p)eople", r"\1erson"),
    (r"(?<=\w\w)s", ""),
)


def is_plural(name: str) -> bool:
    head = _HEAD_NOUN.search(name)
    return bool(head and _UNCHANGED.fullmatch(head[0])) or singular(name) != name


def singular(name: str) -> str:
    head = _HEAD_NOUN.search(name)
    if head and not _NOT_PLURAL.fullmatch(head[0]):
        for plural, one in _ENDINGS:
            word, changed = re.subn(f"(?i){plural}$", one, head[0])
            if changed:
                word = word.upper() if head[0].isupper() else word
                return name[: head.start()] + word + name[head.end() :]
    return name
