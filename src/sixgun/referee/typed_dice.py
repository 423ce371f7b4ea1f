"""A row of real dice as people type it, and giving each face to the roll that it was meant for."""

import re

from sixgun.core.dice import Roll, Typed
from sixgun.core.errors import SixgunError
from sixgun.core.text import quoted
from sixgun.referee.dice import dice_for
from sixgun.referee.state import Rolling, TypedDie
from sixgun.referee.step import Step
from sixgun.rules.common.events import Noted

# `14`; `d20: 14` or `d20 14`, which say the same; or `1D20` alone, which has that die rolled.
# The bonus in `d6 + 1` is no face: the rules add it.
_ENTRY = re.compile(
    r"""[\s,;+/]*(?:
        (?P<count>[0-9]{0,2})d(?P<sides>[0-9]{1,4})\b
        (?P<bonus>\s*[-+]\s*[0-9]{1,4}\b)?
        (?P<given>\s*[:=]|(?=\s+[0-9]+\b))?
      | (?P<face>-?[0-9]{1,6})(?![0-9a-z]|\.[0-9])
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_ONE_HANDFUL = re.compile(r"(?i)[0-9]\s*\+\s*[0-9]|\b(?!0?1d)[0-9]{1,2}d[0-9]")
# The only rolls that a row runs on into, since one can tell that they come next. What is left of
# it when a duel ends early, or the first of two guns misses, was typed for rolls that never came.
_FORESEEN = re.compile(r"DEX save|attack$|hit location|damage")
ONLY_THE_FACE = "Type only what the die shows. Sixgun adds the rest."


def read_row(row: str) -> list[TypedDie]:
    """The dice in a row. A remark may follow them."""
    dice: list[TypedDie] = []
    named: list[int] = []  # the sides of dice that were named, and whose faces are still to come
    at = 0
    while entry := _ENTRY.match(row, at):
        if entry["face"]:
            dice.append(TypedDie(int(entry["face"]), named.pop() if named else None))
        elif entry["given"] is None:
            bonus = int("".join((entry["bonus"] or "0").split()))
            dice += [TypedDie(None, int(entry["sides"]), bonus)] * int(entry["count"] or 1)
        elif entry["bonus"]:
            raise SixgunError(ONLY_THE_FACE)
        else:
            named = [int(entry["sides"])] * int(entry["count"] or 1)
        at = entry.end()
    if row.strip() and not dice:
        raise SixgunError(f"{quoted(row)} is not a roll. Type the number on the die, such as 4.")
    return dice or [TypedDie(None)]


def enter_row(step: Step, rolling: Rolling, roll: Roll, row: str, boxes: list[Roll]) -> bool:
    """Answer a roll, and keep the rest of the row for that fighter's next dice.

    `boxes` have answers of their own. Says whether any die was taken.
    """
    dice = read_row(row)
    later = rolling.wanted[rolling.wanted.index(roll) + 1 :]
    rolls = [roll, *(each for each in later if each.roller == roll.roller and each not in boxes)]
    one_handful = bool(_ONE_HANDFUL.search(row))
    if one_handful:  # `3 + 4` is one handful; the 2 of `14 + 2` must not become the next die
        rolls = [each for each in rolls if each.purpose == roll.purpose]
        if dice[0].face is None and len(dice) > len(rolls):
            raise SixgunError(f"{quoted(row)} is not what is wanted. {_wanted(roll)}")
    taken = _give(step, rolling, rolls, dice)
    spare = dice[len(rolls) :]
    if one_handful or not all(taken):
        _not_used(step, roll.roller, spare)
    elif spare:
        rolling.ahead[roll.roller] = spare
    return any(taken)


def use_dice_typed_ahead(step: Step, rolling: Rolling) -> bool:
    """Answer wanted rolls from the rest of rows typed earlier. Says whether any was used."""
    used = False
    for key, dice in list(rolling.ahead.items()):
        rolls = [roll for roll in rolling.wanted if roll.roller == key]
        if rolls:
            del rolling.ahead[key]
            taken = _give(step, rolling, rolls, dice) if _FORESEEN.match(rolls[0].purpose) else []
            used, spare = used or any(taken), dice[len(taken) :]
            if spare and taken and all(taken):
                rolling.ahead[key] = spare
            else:
                _not_used(step, key, spare)
    return used


def drop_dice_typed_ahead(step: Step, rolling: Rolling) -> None:
    for key, spare in rolling.ahead.items():
        _not_used(step, key, spare)
    rolling.ahead = {}


def _give(step: Step, rolling: Rolling, rolls: list[Roll], dice: list[TypedDie]) -> list[bool]:
    """Answer each roll with its die, and say which fitted. The others are still wanted."""
    taken = []
    for roll, die in zip(rolls, dice, strict=False):
        if trouble := _misfit(step, roll, die):
            _report(step, roll.roller, f"{step.scene.fight[roll.roller].name}: {trouble}")
        elif die.face is None:
            rolling.answer(roll, dice_for(step, rolling).automatic(roll))
        else:
            rolling.answer(roll, Typed(die.face))
        taken.append(not trouble)
    return taken


def _misfit(step: Step, roll: Roll, die: TypedDie) -> str:
    if die.sides not in (None, roll.sides):
        return f"that is a d{die.sides}. {_wanted(roll)}"
    weapons = step.scene.fight[roll.roller].weapons if roll.purpose.startswith("damage") else ()
    if die.bonus and all(each.damage.bonus != die.bonus for each in weapons):
        return ONLY_THE_FACE
    return "" if die.face is None or 1 <= die.face <= roll.sides else roll.refuse(die.face)


def _wanted(roll: Roll) -> str:
    return f"This is one d{roll.sides}, for {roll.purpose}."


def _not_used(step: Step, key: str, dice: list[TypedDie]) -> None:
    if faces := [str(die.face) for die in dice[:20] if die.face is not None]:
        _report(step, key, f"Not used, since no more dice were wanted then: {', '.join(faces)}.")


def _report(step: Step, key: str, text: str) -> None:
    """Tell whoever typed for this fighter; or the referee, if another player gave the command."""
    if step.by.acts_for(key):
        step.notify(text)
    else:
        step.tell([Noted(f"Of the dice typed for {step.scene.fight[key].name}: {text}")])
