"""What a stat's figures mean: `HD 1-1`, `HP 4/6`, `AC 7 [12]`, `MV 120' (40')`."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from sixgun.reading.people.labels import ARMOURS

AVERAGE_HIT_DIE = Fraction(7, 2)
BOTH_ACS = 19  # what a descending AC and its ascending twin add up to
WORST_DESCENDING_AC = 10
FEET_TO_THE_INCH = 10
ROUNDS_TO_THE_TURN = 3  # a move for a turn is three times that for a round
MOST_INCHES = 36  # a bare figure over this is in feet

# A cell may have a remark after its figure, but a date or a fraction is no figure at all.
_END = r"(?:[.,]0+)?(?![\d:%]|[-.,/]\d)"
_SCORE = re.compile(rf"(?i)\+?(-?\d{{1,9}})(?: ?(?:/|of) ?(\d{{1,9}}))?{_END}(?!d\d|-[a-z]{{3}}$)")
_DICE = re.compile(r"(?i)(\d{0,3})d(\d{1,4})(?: ?([-+]) ?(\d{1,3}))?")
_HIT_DICE = re.compile(
    rf"(?i)(?:(?:(\d) )?([13])/([248])|(0?[.,]5)|(\d{{1,9}})(?: ?([-+]|to) ?(\d{{1,3}}))?){_END}"
    r"(?!-[a-z]{3}$)( ?h(?:p|it point))?"
)
_AC = re.compile(rf"(-?\d{{1,9}})(?: ?[\[(/] ?([-+]?\d\d?)\b)?{_END}")
_PACE = re.compile(
    r"(?i)(?:[a-z]+ |- )?(\d{1,4}(?:[.,]\d)?)(?![\d:]|-\d)"
    r" ?('|ft|feet|\"|in)?[.a-z]*(?: ?\((\d{1,4}))?"
)


class Figure(NamedTuple):
    value: float
    guess: str = ""  # how it was come by, if the text did not say it outright


def score(text: str) -> tuple[int, int | None] | None:
    """A number, and the whole of it if there is one: `4/6`."""
    if text.lower() == "none":
        return 0, None
    found = _SCORE.match(text)
    return (int(found[1]), int(found[2]) if found[2] else None) if found else None


def average(text: str) -> int | None:
    """Of dice such as `2d8+2`, rounded up."""
    dice = _DICE.match(text)
    if not dice:
        return None
    bonus = int(dice[3] + dice[4]) if dice[3] else 0
    return max(1, math.ceil(int(dice[1] or 1) * Fraction(int(dice[2]) + 1, 2) + bonus))


def each_hp(text: str) -> list[int]:
    """`4, 2, 5` gives a figure to each of several people."""
    if not re.fullmatch(r"\d{1,9}(?:(?:, ?| ?& ?|,? and )[1-9]\d{0,8})+(?: each)?", text):
        return []
    return [int(figure) for figure in re.findall(r"\d+", text)]


class HitDice(NamedTuple):
    level: Figure
    hp: Figure


def hit_dice(text: str) -> HitDice | None:
    why = f"the average for HD {text}"
    if (hp := average(text)) and (dice := _DICE.match(text)):
        return HitDice(Figure(int(dice[1] or 1)), Figure(hp, why))
    found = _HIT_DICE.match(text)
    if not found:
        return None
    whole, over, under, half, count, sign, other, in_hp = found.groups()
    if in_hp and count:  # "HD 1hp", "HD 1-4 hit points"
        hp = math.ceil((int(count) + int(other or count)) / 2)
        return HitDice(Figure(1), Figure(hp, why if other else ""))
    number = Fraction(count or whole or 0) + Fraction(int(over or bool(half)), int(under or 2))
    bonus, guess = int(sign + other) if sign in ("+", "-") else 0, ""
    if sign == "to" or (bonus < -1 and -bonus > number):
        bonus, guess = 0, f"the least of HD {found[0]}"
    hp = max(1, math.ceil(number * AVERAGE_HIT_DIE + bonus))
    return HitDice(Figure(max(int(number), 1 if number else 0), guess), Figure(hp, why))


def armour_class(text: str) -> Figure | None:
    """The descending AC."""
    if (worn := text.lower().removeprefix("as ")) in ARMOURS:
        return Figure(ARMOURS[worn], f"for {worn}")
    found = _AC.match(text)
    if not found:
        return None
    first = int(found[1])
    if first <= WORST_DESCENDING_AC:
        return Figure(first)
    if found[2] and int(found[2]) < WORST_DESCENDING_AC and first + int(found[2]) in (19, 20):
        return Figure(int(found[2]))
    return Figure(BOTH_ACS - first, f"AC {first} taken as ascending")


def inches(text: str, *, descending_ac: bool) -> Figure | None:
    """Games with descending AC give feet for a turn; the later ones give them for a round."""
    found = _PACE.match(text)
    if not found:
        return None
    pace, unit = float(found[1].replace(",", ".")), (found[2] or "").lower()
    if unit in ('"', "in") or (not unit and pace <= MOST_INCHES and not found[3]):
        return Figure(pace)
    gives_both = bool(found[3]) and int(found[3]) * ROUNDS_TO_THE_TURN == pace
    if pace >= 90 or descending_ac or (gives_both and pace >= 60):
        return Figure(pace / FEET_TO_THE_INCH)
    return Figure(
        pace * ROUNDS_TO_THE_TURN / FEET_TO_THE_INCH, f"{pace:g}' taken as a round's move"
    )
