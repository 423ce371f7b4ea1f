"""A fighter's part in the scene, in plain words: `hidden on the Water tower, flees at 2 hp`."""

import re
from dataclasses import replace
from functools import lru_cache

from sixgun.reading.people.entry import PROSE, Entry, Token, words
from sixgun.reading.people.loadout import WEAPON_KEYS
from sixgun.reading.weapons.phrases import is_gun
from sixgun.rules.common.sheet import PRONOUNS

_NAME = r"[\w'&#-]{1,30}(?: (?!(?:and|with|until|for|if|when|[io]n|at|by)\b)[\w'&#-]{1,30}){0,3}"
_IDIOMS = r"run|lam|take|payroll|ready|know|wild|air|dark|water|move|loose|prowl|way|draw|day|night"
_ARRIVES = r"arriv(?:es?|ing)|due|(?:shows? up|comes?|rides?|joins?|enters?)(?: in)?(?=.* round)"
_FLEES = r"flees?|runs?(?: off| away)?(?= at \d+ ?hp)"
_LEAD_IN = r"(?:(?:and|but|is|are|lies?|sits?|stands?|starts?) )?"
_ROUND = r"(?:(?:in|on|at|from) )?(?:the )?(?:start of )?(?:round |turn |r)?"
_PURSE = r"(?:dollars|money|cash):? \$?"
_SUM = r"(\d{1,8}|\d{1,3}(?:,\d{3}){1,2})(?: dollars)?(?: each)?"
_PLACE = (
    r"(?:(?:up|out|down) )?(?:(?:on top of|on|in|inside|at|atop|behind|by|near) |(?=outside))"
    rf"(?:the |(?-i:(?=[A-Z]))|(?=outside the ))(?!(?:{_IDIOMS})$)({_NAME})"
)

# A key, its value if the words hold none, and the words. The first that fits is taken.
_PHRASES = (
    ("hidden", "yes", r"hidden|hiding|hides|concealed|unseen|in (?:hiding|ambush)"),
    ("waits", "yes", r"wait(?:s|ing)?(?: (?:until|till|unless) (?:attacked|shot at|fired on))?"),
    ("stays", "yes", r"stay(?:s|ing)?(?: put| there)?|holds? position|\w+(?:n't| not) move"),
    ("arrives", "2", rf"(?:{_ARRIVES})(?::? {_ROUND}(\d+)(?:(?:st|nd|rd|th) round)?)?"),
    ("arrives", "2", r"(?:from |[io]n )?round (\d+)$"),
    ("flees_at", "2", rf"(?:{_FLEES})(?::? (?:at:? |below )?(half|\d+) ?(?:hp)?(?: or less)?)?"),
    ("modifiers", "mounted", r"mounted|on horse(?:back|s)?|on a horse|in the saddle"),
    ("modifiers", "two guns", r"(?:two|2)[ -]guns?|a gun in each hand"),
    ("player", "yes", r"pcs?|(?:an? )?players?(?:[ -]characters?)?"),
    ("bystander", "yes", r"(?:an? )?bystanders?"),
    ("pronouns", "", f"({'|'.join(PRONOUNS)})"),
    ("drawn", "yes", r"(?:guns? |weapons? )?drawn"),
    ("dollars", "", rf"(?:has |carr(?:ies|ying) )?(?:{_PURSE}|\$|(?=\S+ dollars)){_SUM}"),
    ("side", "", rf"(?:on the side of|sides? with|side) (?:the )?({_NAME})"),
    ("side", "", r"(?:on the )?((?-i:[A-Z])[\w-]{1,30}?(?: (?-i:[A-Z])\w+)?)(?:'s|')? side"),
    ("place", "", _PLACE),
)
_PATTERNS = [
    (key, usual, re.compile(rf"(?i){_LEAD_IN}(?:{said})(?:: yes)?(?: |$)"))
    for key, usual, said in _PHRASES
]
_WORDS = r"(?:(?! - | with an? )[^,;:.()]|(?<=\d)[,.](?=\d\d)|: (?=[\d$]|yes|round)){2,80}"
_CLAUSE = re.compile(rf"(?i)(?:(?<![^,;:.()])|(?<=- ))({_WORDS})(?=[,;.()]| - | with an? |$)")
_CONDITION = re.compile(
    r"(?i)(?:until|till|unless|if|when|after|later|for|under|at|[io]n|behind|among|nearby"
    r"|upstairs|downstairs|inside|outside)\b"
)
_NOT_HIS = re.compile(r"(?i)[:(]$|wanted|reward|bounty")  # ahead of a price, on a gun or a head
_AFTER_A_NAME = re.compile(r" ?\([^()]+\)$|, [^,]+$")


def _parts_in(clause: str) -> list[Token]:
    """The keys that a clause sets: unsurely, if it says more, as "waits for the signal" does."""
    found, rest = list[Token](), clause.strip()
    while hit := next(((k, u, m) for k, u, each in _PATTERNS if (m := each.match(rest))), None):
        key, usual, said = hit
        value, rest = said[said.lastindex] if said.lastindex else usual, rest[said.end() :]
        unsure = usual.isdecimal() and (not said.lastindex or "below" in said[0])
        if key == "place":
            unsure = not (value[0].isupper() and "the " in said[0].lower())
            value = value[0].upper() + value[1:]
        found.append(Token(key, value.replace(",", ""), said[0].strip(), unsure))
    if rest and found and found[0].key != "place" and _CONDITION.match(rest):
        return [each._replace(text=clause.strip(), unsure=True) for each in found]
    return [] if rest else found


@lru_cache(maxsize=16)  # a line's words are looked at several times over
def parted(text: str) -> tuple[str, list[Token]]:
    """The text without the clauses that tell of a part, and the keys that those set."""
    parts = list[Token]()

    def take(clause: re.Match[str]) -> str:
        found, (gun, _, rest) = _parts_in(clause[1]), clause[1].strip().partition(" ")
        if not found and not clause.start() and text[0] == " " and is_gun(gun):
            # With no commas, as in "hp 5 shotgun hidden", it may be said of the gun.
            parts.extend(found := [each._replace(unsure=True) for each in _parts_in(rest)])
            return f" {gun}" if found else clause[0]
        if found and found[0].key == "dollars" and _NOT_HIS.search(text, 0, clause.start()):
            return clause[0]
        parts.extend(found)
        return "" if found else clause[0]

    return _CLAUSE.sub(take, text), parts


def with_parts(entry: Entry) -> Entry:
    """The entry with its parts made into stats. A note or a sentence must hold nothing else."""
    tokens, called = list[Token](), entry.called
    if (tail := _AFTER_A_NAME.search(called[:80])) and (parts := _parts_in(tail[0].strip(" (),"))):
        tokens, called = parts, called[: tail.start()]
    for token in entry.tokens:
        is_note = token.key == PROSE or token.text.lower().startswith("note")
        rest, parts = parted(token.value) if is_note or token.key in WEAPON_KEYS else ("", [])
        if not parts or (is_note and any(map(str.isalnum, rest))):
            tokens.append(token)
        else:
            tokens += parts if is_note else [words(rest, token.key), *parts]
    return replace(entry, called=called, tokens=tokens)
