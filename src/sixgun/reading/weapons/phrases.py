"""A weapon in words: `Bowie knife (d4)`, `d6 sleeve gun`, `2 x claw (1d3)`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from sixgun.core.text import fold
from sixgun.rules.common.weapon_kinds import LIKE, most_like, phrases_in

USUAL_DICE = (4, 6, 8, 10, 12, 20)

GUNS = ("derringer", "revolver", "carbine", "rifle", "buffalo rifle", "shotgun", "scattergun")
_BONUS = r"(?: ?[-+] ?\d{1,4}(?![\w/%]| to hit| hit))?"
DIE = r"\d{0,4}d\d{1,4}"
# "d6 + d6" and "1d6 + 1d6" are a pair of dice; "1d6 + 2d8 hug" is one die, and something else.
_PAIRED = rf" ?\+ ?d\d{{1,4}}|\+{DIE}| ?\+ ?{DIE}(?![\w/]| (?!blast|damage|dmg|bulky|each)[a-z])"
DICE = re.compile(rf"(?i)(?<![a-z\d]){DIE}(?:{_PAIRED}){{0,9}}(?!\d){_BONUS}")
_SPREAD = re.compile(rf"(?<![\w-])([1-9]\d?) ?- ?(\d{{1,3}})(?![\d'\"]| ?(?:ft|yards))({_BONUS})")
_FIXED = re.compile(r"(?i)(?:^|(?<=\())([1-9])(?: ?(?:points?|pts?|hp|damage|dmg)\b|(?= \+ [a-z]))")
_NOT_DAMAGE = re.compile(
    r"(?i) ?(?:(?:rounds?|turns?|days?|hours?|minutes?|uses|dollars|coins|[gsc]p|hp|hit points?"
    r"|appearing)\b|(?:gold|silver|copper)(?: pieces| coins)?\W*$|x ?\d\d)"
)
_HEALS = re.compile(r"(?i)\b(?:heal|cure|restore|regain|recover)(?:s|ing)? $")
_BREAK = re.compile(
    r"(?i)(?P<link>https?://[^\s()\[\],;]*[^\s()\[\],;.])"
    r"|[()\[\]]|[,;]|\.(?= |$)|(?<=[\w)'])/(?!round)| / |(?<=[a-z]\)) - "
    r"| (?:or|and|&|plus|\+(?= shield)) "
    r"|(?<=\))(?: ?\+ ?| )(?=(?:\d ?x? ?)?[a-z][a-z' -]{1,30}\(\d*(?:d\d|\)))"  # "(d3)+bite(d8)"
)
_COUNT = re.compile(
    r"(?i)(?:(\d\d?)(?: ?(?:-|to) ?\d\d?)?(?: ?x)?|(two)|three|four)(?: |$|(?<=\dx)(?=[a-z]))"
    r"(?!gauge|bore\b|cal(?:\b|ib)|shooter|shot\b|inch|pounder)"  # a size, and no count
)
_COUNT_AFTER = re.compile(r"(?i) x ?(\d\d?)$")
_CALIBRE = re.compile(r"(?<!\S)\.(\d\d)")
_TO_HIT = re.compile(r"\s*(\+\d\d?) ")
_FILLER = re.compile(
    r"(?i).*\b(?:with|wields?|wielding|carries|carrying|has|uses?|using|(?<!per )packs?|by|or|an?"
    r"|the|his|her|its|their|(?:attacks?|can|may|will)(?= \w))(?: |$)|(?:and|plus) "
)
_DEALING = re.compile(
    r"(?i)(?: [-+]\d+(?: melee| missile)?| damage| dmg| blast|(?: attacks?)? (?:for|deals?|doing))"
    r"{1,4}$"
)
_KEPT = re.compile(r" (?:up|under|[io]n|behind|across) (?:his|her|the) ")  # "up his sleeve"
_VAGUE = re.compile(r"(?i)(?:as |per )?(?:weapons?(?: type)?|type|damage|dmg|each|points?|none)?")
_NOTHING_MORE = re.compile(r"(?i)\b(?:blast|damage|dmg|each)\b")
_EDGES = " ,;:.-+=/()[]|"


@dataclass(frozen=True)
class Arming:
    """A weapon as the text names it, before it is looked up in a game's chart."""

    name: str  # "" if only its dice were given
    dice: str = ""
    blast: bool = False
    times: int = 1
    remark: str = ""
    written: str = field(default="", compare=False)


def is_weapon_word(name: str, table: Collection[str] = ()) -> bool:
    """A "rusty rifle" is a weapon, and a "rifle scabbard" is not."""
    return fold(name) in table or any(
        phrase in table or phrase in LIKE for phrase in phrases_in(name, last_only=True)
    )


def is_gun(name: str) -> bool:
    return most_like(name, GUNS) is not None


def clauses(text: str) -> Iterator[tuple[str, str]]:
    """The items of a list, each with the word or mark after it. Brackets keep their contents."""
    start = depth = 0
    for mark in (each for each in _BREAK.finditer(text) if not each["link"]):
        joint = mark[0].strip().lower()
        if joint in ("(", "["):
            depth += 1
        elif joint in (")", "]") and depth:
            depth -= 1
        elif not depth and (joint not in ("and", "&") or _ends_a_weapon(text, start, mark.start())):
            yield text[start : mark.start()].strip(), joint
            start = mark.end()
    yield text[start:].strip(), ""


def _ends_a_weapon(text: str, start: int, end: int) -> bool:
    """ "Cap and ball revolver" is one weapon, and "knife (d6) and rifle" two."""
    left = text[max(start, end - 60) : end]
    return left.endswith(")") or bool(DICE.search(left)) or is_weapon_word(left)


def dice_for(low: int, high: int) -> str:
    """`2-8` is 2d4, and `2-7` is d6+1."""
    spread = high - low
    count = next((n for n in range(low, 0, -1) if spread / n + 1 in USUAL_DICE), 1)
    return f"{count}d{spread // count + 1}" + (f"+{low - count}" if low > count else "")


def _damage_dice(text: str) -> re.Match[str] | None:
    for dice in DICE.finditer(text):
        heals = _HEALS.search(text, max(0, dice.start() - 15), dice.start())
        if not heals and not _NOT_DAMAGE.match(text, dice.end()):
            return dice
    return None


def damage_in(text: str) -> str:
    """The first dice that could be damage, if there are any, with the words that lead to them."""
    return " ".join(text[: dice.end()].split()[-4:]) if (dice := _damage_dice(text)) else ""


def _dice_in(clause: str, *, is_damage: bool) -> tuple[str, int, int] | None:
    if dice := _damage_dice(clause):
        return dice[0], *dice.span()
    if (fixed := _FIXED.search(clause)) and (is_damage or is_weapon_word(clause[: fixed.start()])):
        return f"{fixed[1]}d1", *fixed.span()
    if clause.endswith("(1)") and most_like(clause, ("fists", "teeth", "claws")):
        return "d1", len(clause) - 2, len(clause) - 1
    spread = _SPREAD.search(clause)
    if not spread or int(spread[1]) >= int(spread[2]) or _NOT_DAMAGE.match(clause, spread.end()):
        return None
    if is_damage or clause[: spread.start()].endswith("("):
        return dice_for(int(spread[1]), int(spread[2])) + spread[3], *spread.span()
    return None


def read_attack(clause: str, *, is_damage: bool = False) -> Arming:
    """The name and the dice, either of which may be missing. As damage, `1-6` is a d6."""
    dice, start, end = _dice_in(clause, is_damage=is_damage) or ("", 0, 0)
    before, after = (clause[:start], clause[end:]) if dice else (clause, "")
    name, bracket, inside = before.replace("[", "(").partition("(")
    remark = f"{inside} {after}"
    if dice and not name.strip(_EDGES + "0123456789x"):  # the dice come first: "d6 sleeve gun"
        name, remark = _name_after(inside + after if bracket else after)
    if to_hit := _TO_HIT.match(name):
        name, remark = name[to_hit.end() :], f"{to_hit[1]} {remark}"
    if (kept := _KEPT.search(name)) and is_gun(name[: kept.start()]):
        name, remark = name[: kept.start()], f"{name[kept.start() :]} {remark}"
    name = _DEALING.sub("", name.strip(_EDGES))
    name = name[filler.end() :] if (filler := _FILLER.match(name)) else name
    if dice and not name and not bracket and is_weapon_word(after):  # "fights with d6 claws"
        name, remark = _name_after(after)
    calibre = _CALIBRE.search(clause)
    if calibre and name.startswith(calibre[1]):  # ".45 Colt" is not 45 of them
        name = f".{name}"
    if count := _COUNT.match(name) or _COUNT_AFTER.search(name):
        name = (name[: count.start()] + name[count.end() :]).strip(_EDGES)
    return Arming(
        "" if _VAGUE.fullmatch(name) else name,
        dice,
        blast=bool(re.search(r"(?i)\bblast\b", remark.strip() or clause[len(name) :])),
        times=int(count[1] or 2) if count and count.lastindex else 1,
        remark=" ".join(_NOTHING_MORE.sub("", remark).split()).strip(" ,;:.()[]"),
        written=clause.strip(" ,;:."),
    )


def _name_after(words: str) -> tuple[str, str]:
    if words.lstrip().startswith("+"):  # "1d6 + poison"
        return "", words
    name, *remarks = re.split(r"[(+]", _NOTHING_MORE.sub("", words).strip(" ,)]"), maxsplit=1)
    if not name.strip() and remarks and is_weapon_word(remarks[0]):  # "1-4 (dagger)"
        return remarks[0], ""
    return name, " ".join([*remarks, "blast" if "blast" in words.lower() else ""])
