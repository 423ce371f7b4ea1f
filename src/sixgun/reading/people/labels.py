"""What the stats are called, and what their values look like."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sixgun.core.fields import Field
from sixgun.core.text import fold
from sixgun.reading.people.entry import REMARK, UNUSED, Columns

NUMBER = r"\d{1,9}(?![\d%]|[.,]\d{3}|\.\d|d\d)"
DICE = r"\d{0,3}d\d{1,4}(?: ?[-+] ?\d{1,3}(?![\dd]))?"
SCORE = rf"{NUMBER}(?: ?(?:/|of) ?\d{{1,4}}(?!\d))?"  # as it is now, and when whole
HIT_DICE = rf"(?:{DICE}|(?:\d )?\d/\d|0?\.5|{NUMBER}(?: ?(?:[-+]|to) ?\d{{1,3}}(?![\dd]))?)"
HP_NAMES = r"hps?|h\.p\.?|hit[ _]?points?|hit protection|htk|hits(?=:)|health"
ARMOURS = {"unarmored": 9, "unarmoured": 9, "none": 9, "leather": 7, "chain": 5, "plate": 3}

_HP = rf"{DICE}|\d{{1,3}}-\d{{1,3}}(?![\d-])|{SCORE}(?:/\d{{1,3}}){{0,9}}"
_HP_AHEAD = rf"(?<=\()\d{{1,3}}(?:, ?\d{{1,3}}){{1,99}}|(?:{_HP})(?:\+| ?\(\d{{1,3}}\))?"
_POINTS = rf"\+?{NUMBER}"
_WORN = rf"(?:as )?(?:{'|'.join(ARMOURS)})"
_AC = rf"-?{NUMBER}(?: ?(?:\[[-+]?\d\d?\]|\(\d\d?\)|/ ?\d\d?\b))?|{_WORN}"
_PACE = r"""\d{1,4}(?:\.\d)?(?![\d%]|d\d) ?(?:"|'|m\b|ft\b\.?|feet\b|in\b\.?|inches\b)?"""
_MOVE = rf"(?:(?:fly|swim|walk|climb|burrow) )?{_PACE}(?: ?\({_PACE}\))?"


class Stat(NamedTuple):
    key: str
    names: str
    value: str | None = None  # None: free text, which runs on to the next stat
    before: str | None = None  # the value, where it may also come ahead of the name


def _words(*names: str) -> str:
    """Everyday words are labels only ahead of a colon or a figure."""
    return rf"(?:{'|'.join(names)})(?= ?[:=]| [-+]?d?\d)"


def _colon(*names: str) -> str:
    return rf"(?:{'|'.join(names)})(?= ?[:=])"


# Read only so that their figures and dice are not taken for something else.
_OTHER_FIGURES = "con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|thaa?c[0o]|b[ah]b|ab|attack bonus"
_OTHER_TEXT = (
    r"cl/xp|hde/xp|challenge level(?:/xp)?|saving throws?|save as|treasure type|% in lair",
    r"(?:no\.?|number) (?:appearing|enc\.?|encountered)|hoard class|magic resistance",
    r"(?-i:SV|Sv|SAV|ST(?= ?:? ?\d\d)|AL(?! [A-Z]{4})|NA|TT|SA|SD|SZ|MR(?= ?:? ?\d)|CL|XP|EXP)",
    r"(?:saves?|sv)(?= (?-i:[A-Z]{1,2}) ?\d)|prime requisites?|requirements?(?=:)|act(?= \dd\d)",
    _words("saves?", "xp(?: value)?", "treasure"),
    _colon("special(?: [a-z]+)?", "critical damage", "alignment", "frequency", "size"),
    _colon("intelligence", "notes?", "spells?", "abilities", "languages"),
    _colon("habitat", "terrain", "environment", "organi[sz]ation", "loot", "experience"),
    r"^(?-i:(?:FREQUENCY|SIZE|ALIGNMENT|INTELLIGENCE|LOOT|EXPERIENCE)(?= [A-Z][a-z]| [SML\d]))",
)
_SHORT_DAMAGE = r"(?-i:Dam|DG|D(?=:| (?:\d{1,2}-|\d?d\d|[Bb]y ))|(?<=; )D(?= [a-z]))"
_NUMBER_OF_ATTACKS = r"(?:no\.?|number|#) ?(?:of )?att(?:ack)?s?|# ?atk?s?"
# How the names end of things that have an AC or Hit Dice, and are nobody.
THINGS = ("mail", "armor", "armour", "shield", "padded", "helmet", " table", *ARMOURS)

STATS = (
    Stat(UNUSED, f"{_OTHER_FIGURES}|to hit", rf"[-+]?{NUMBER}(?: ?\[[-+]?\d\d?\])?", NUMBER),
    Stat(REMARK, "|".join(_OTHER_TEXT)),
    Stat("max_hp", r"(?:max(?:imum)?\.?|full)[ _]?(?:hp|hit points)|hp max", NUMBER, NUMBER),
    Stat("hp", HP_NAMES, _HP, _HP_AHEAD),
    Stat("hd", r"hd|hit[ _]?dic?e", HIT_DICE, HIT_DICE),
    Stat("aac", r"aac|ascending ac|ac ascending", NUMBER),
    Stat("ac", r"d?ac|a\.c\.|armou?r[ _]?class", _AC, NUMBER),
    Stat("armour", r"armou?r|arm|(?-i:A(?=\d\b)|(?<=\d)A\b)", rf"{_POINTS}|{_WORN}", _POINTS),
    Stat("str", r"str|strength", SCORE, SCORE),
    Stat("dex", r"dex|dexterity", SCORE, SCORE),
    Stat("wil", r"will?|willpower", SCORE, SCORE),
    Stat("cha", r"cha|chr|charisma", SCORE, SCORE),
    Stat("level", r"level|lvl|lv", NUMBER, r"\d\d?(?:st|nd|rd|th)-?|0-"),
    Stat("move", r"mv|mov|move|movement(?: rate)?|speed", _MOVE, r"\d{1,3}[\"']"),
    Stat("morale", r"ml|mor|morale", NUMBER),
    Stat("damage", rf"damage ?(?:/|per) ?att(?:ack)?|dmg|{_SHORT_DAMAGE}|" + _words("damage")),
    Stat("attacks", rf"{_NUMBER_OF_ATTACKS}|atks?|atts?|(?-i:AT)|" + _words("(?:melee )?attacks?")),
    Stat("weapon", _colon("weapons?|guns?|arms|armament|melee|missile|ranged|backups?")),
    Stat("gear", _colon("gear", "equipment", "inventory", "items", "possessions")),
    Stat("name", _colon("(?<![a-z] )name", "(?:character|npc) name")),
    Stat("side", _colon("side", "gang", "faction", "team")),
    Stat("place", _colon("(?<![a-z] )place")),
    Stat("target", _colon("target") + "|aims at|aiming at"),
)

# Any one of these can make a person; the other figures only add to one.
VITAL = frozenset({"hp", "hd", "ac", "aac", "dex", "str"})
ARMED = frozenset({"weapon", "attacks", "damage"})
FIGURES = frozenset(stat.key for stat in STATS if stat.value) - {UNUSED}

SENTENCE_WORD = re.compile(
    r"\b(?:is|are|was|were|has|have|had|can|may|will|must|be|if|when|while|that|which|who|they|he"
    r"|she|their|it|its|you|your|there|these|this|with|by|to|from|into|for|as|each|per|any|all|but"
    r"|having|does|than|being|should)\b(?!-)"
)
LABEL = re.compile(
    "(?i)(?<![a-z'])(?:" + "|".join(f"(?P<{s.key}>{s.names})" for s in STATS) + ")(?![a-z'])"
)


def key_of(label: str) -> str:
    """The stat that these words name, if they are a label and nothing more."""
    words = label.rstrip(": ")
    found = LABEL.match(f"{words}:")
    return str(found.lastgroup) if found and found.end() >= len(words.rstrip(".")) else ""


_HEADINGS = {
    "name": "names, character, character name, npc, npc name, fighter, fighter name, who, "
    "monster, monsters, monster name, creature, creatures, gunfighter, full name",
    "count": "count, qty, quantity, how many",
    "stats": "stats, stat line, statline, stat block, statblock, statistics",
    "hp": "current hp, hp current, hp now, hit pts",
    "weapon": "main weapon, primary weapon, weapon name, sidearm, backup, backups",
    "damage": "weapon damage, damage die, damage dice, dam",
    "attacks": "attack, attacks, noattacks, num attacks, attack(s)",
    "move": "move in inches, move rate, mv rate",
    "player": "played by, player name, pc",
}
_UNIT = re.compile(r" ?[(\[].*| score$|(?:(?<=weapon)|(?<=backup)|(?<=attack)) ?\d$")


def columns_for(sheet: Sequence[Field]) -> Columns:
    """The headings of a game's own keys, and others that people give to their columns."""
    known = {fold(name): f.key for f in sheet for name in (f.key, f.label, *f.aliases)}
    for name, key in list(known.items()):
        if f"max {key}" in known:
            known |= dict.fromkeys((f"max {name}", f"{name} max"), f"max_{key}")
    return known | {name: key for key, names in _HEADINGS.items() for name in names.split(", ")}


def column_key(heading: str, columns: Columns) -> str:
    whole = heading[:60].strip(' :?"').replace("_", " ")
    names = (whole, _UNIT.sub("", whole.lower()))
    return next(filter(None, (columns.get(fold(n.rstrip("."))) or key_of(n) for n in names)), "")
