"""What a stat's figures mean: `HD 1-1`, `HP 4/6`, `AC 7 [12]`, `MV 120' (40')`."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from sixgun.core.notation import MOST_DICE, Damage
from sixgun.reading.people.labels import ARMOURS

HIT_DIE = 6
BOTH_ACS = 19  # what a descending AC and its ascending twin add up to
WORST_DESCENDING_AC = 10
FEET_TO_THE_INCH = 10
ROUNDS_TO_THE_TURN = 3  # a move for a turn is three times that for a round
MOST_INCHES = 36  # a bare figure over this is in feet
METRES_TO_THE_INCH = 3  # as translated games have it

# A cell may have a remark or other sizes after its figure, but a date is no figure at all.
_END = r"(?:[.,]0+)?(?![\d:%]|[-.,]\d|-[a-z]{3}$|(?:/\d+)*/\d{4})"
_SCORE = re.compile(rf"(?i)\+?(-?\d{{1,9}})(?: ?(?:/|of) ?(\d{{1,9}})(?! ?/))?{_END}(?!d\d)")
_DICE = re.compile(
    r"(?i)(\d{0,3})d(\d{1,4})(?: ?([-+]) ?(\d{1,3}))?|(\d{1,3}) ?(?:-|to) ?(\d{1,3})(?![\d-])"
)
_HIT_DICE = re.compile(
    r"(?i)(?:(?:(\d) )?(1(?=/[2-9])|3(?=/[248]))/(\d)(?![/\d])|"
    r"(0?[.,]5)|(\d{1,9})\**(?: ?([-+]|to) ?(\d{1,3})(?!d))?)"
    rf"{_END}( ?h(?:p|it point))?"
)
_THEIR_HP = re.compile(r"(?i)\((?:hp:? ?(\d{1,4})|(\d{1,4})(?:[-/, ]|to|or|\d){0,60}h(?:p|it p))")
_MORE_HP = re.compile(r"(?i)\+ ?(\d*d\d+) ?hp")
_AC = re.compile(rf"(-?\d{{1,9}})(?: ?[\[(/] ?([-+]?\d\d?)\b)?{_END}")
_PACE = re.compile(
    r"(?i)(?:[a-z]+ |- )?(\d{1,4}(?:[.,]\d)?)(?![\d:]|-\d)"
    r" ?('|ft|feet|\"|in|m\b)?[.a-z]*(?: ?\((\d{1,4}))?"
)


class Stated(NamedTuple):
    value: float
    guess: str = ""  # how it was come by, if the text did not say it outright


def score(text: str) -> tuple[int, int | None] | None:
    """A number, and the whole of it if there is one: `4/6`."""
    if text.lower() == "none":
        return 0, None
    found = _SCORE.match(text)
    return (int(found[1]), int(found[2]) if found[2] else None) if found else None


def dice_of(text: str) -> Damage | None:
    """`2d8+2`; or `2-5`, which is one die."""
    found = _DICE.match(text)
    if found and found[2] and 0 < int(found[1] or 1) <= MOST_DICE and int(found[2]):
        bonus = int(found[3] + found[4]) if found[3] else 0
        return Damage(((int(found[1] or 1), int(found[2])),), bonus)
    if found and found[5] and 0 < (low := int(found[5])) < int(found[6]):
        return Damage(((1, int(found[6]) - low + 1),), low - 1)
    return None


def average(dice: Damage) -> int:
    """The dice's mean, rounded up, and at least 1."""
    return max(1, math.ceil(sum(sides + 1 for sides in dice.dice) / 2 + dice.bonus))


def each_hp(text: str) -> list[int]:
    """`4, 2, 5` gives a figure to each of several people."""
    if not re.fullmatch(r"\d{1,9}(?:(?:, ?| ?& ?|,? and )[1-9]\d{0,8})+(?: each)?", text):
        return []
    return [int(figure) for figure in re.findall(r"\d+", text)]


class HitDice(NamedTuple):
    level: Stated
    hp: Stated
    dice: Damage | None  # what to roll for the hp


def hit_dice(text: str) -> HitDice | None:
    """The level and hp of some Hit Dice; of several, as in `2 / 4 (9 / 18hp)`, the first."""
    found, why, guess = _HIT_DICE.match(text), f"the average for HD {text[:40]}", ""
    if "d" in text[:5].lower() and (rolled := dice_of(text)):
        level, hp = len(rolled.dice), Stated(average(rolled), why)
    elif not found:
        return None
    elif found[8] and found[5]:  # "HD 1hp", "HD 1-4 hit points"
        rolled = dice_of(text)
        level, hp = 1, Stated(average(rolled), why) if rolled else Stated(int(found[5]))
    else:
        whole, over, under, half, count, sign, other, _ = found.groups()
        number = Fraction(count or whole or 0) + Fraction(int(over or bool(half)), int(under or 2))
        bonus = int(sign + other) if sign in ("+", "-") else 0
        if sign == "to" or (bonus < -1 and -bonus > number):
            bonus, guess = 0, f"the least of HD {found[0]}"
        level, part = max(int(number), 1 if number else 0), math.ceil(number % 1 * HIT_DIE)
        hp = Stated(max(1, math.ceil(number * (HIT_DIE + 1) / 2 + bonus)), why)
        bonus += part // 2 if number > 1 else 0
        rolled = dice_of(f"{level}d{part if number < 1 else HIT_DIE}{bonus:+}")
    if (more := _MORE_HP.search(text[:40])) and (extra := dice_of(more[1])):
        hp = Stated((hp.value if level else 0) + average(extra), why)
    if theirs := _THEIR_HP.search(text[:120]):
        hp = Stated(int(theirs[1] or theirs[2]))
    return HitDice(Stated(level, guess), hp, rolled)


def mostly_ascending(acs: Iterable[str]) -> bool:
    """Whether most of a text's ACs are too high to be descending ones."""
    read = [ac.guess.endswith("ascending") for ac in map(armour_class, acs) if ac]
    return sum(read) > len(read) * 2 / 3


def armour_class(text: str, *, ascending: bool = False) -> Stated | None:
    """The descending AC. In an `ascending` text, even a low figure is turned round."""
    if (worn := text.lower().removeprefix("as ")) in ARMOURS:
        return Stated(ARMOURS[worn], f"for {worn}")
    found = _AC.match(text)
    if not found:
        return None
    first = int(found[1])
    if first <= WORST_DESCENDING_AC and (found[2] or not ascending):
        return Stated(first, "taken as descending" if found[0] == "10" else "")
    if found[2] and int(found[2]) < WORST_DESCENDING_AC and first + int(found[2]) in (19, 20):
        return Stated(int(found[2]))
    return Stated(BOTH_ACS - first, f"AC {first} taken as ascending")


def inches(text: str, *, descending_ac: bool) -> Stated | None:
    """A move in inches. Games with descending AC give feet for a turn, later ones for a round."""
    found = _PACE.match(text)
    if not found:
        return None
    pace, unit = float(found[1].replace(",", ".")), (found[2] or "").lower()
    if unit in ('"', "in") or (not unit and pace <= MOST_INCHES and not found[3]):
        return Stated(pace)
    if unit == "m":
        return Stated(round(pace / METRES_TO_THE_INCH))
    gives_both = bool(found[3]) and int(found[3]) * ROUNDS_TO_THE_TURN == pace
    if pace >= 90 or descending_ac or (gives_both and pace >= 60):
        why = "" if pace >= 90 or gives_both else f"{pace:g}' taken as a turn's move"
        return Stated(pace / FEET_TO_THE_INCH, why)
    why = f"{pace:g}' taken as a round's move"
    return Stated(pace * ROUNDS_TO_THE_TURN / FEET_TO_THE_INCH, why)
