"""Real dice: who rolls them, and typing them in."""

import re
from hashlib import blake2b
from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.dice import Roll, TableDice, Typed
from sixgun.core.errors import SixgunError
from sixgun.core.text import listed, quoted
from sixgun.referee.commands.arguments import Names
from sixgun.referee.commands.playing import carry_on
from sixgun.referee.dice import by_dice_name
from sixgun.referee.replay import dice_for
from sixgun.referee.state import SavedScene
from sixgun.referee.step import Command, NotAllowed, Stale, Step

# `14`; `d20: 14` or `d20 14`, which say the same; or `1D20` alone, which has that die rolled.
# The bonus in `d6 + 1` is no face: the rules add it.
_ENTRY = re.compile(
    r"""[\s,;+/]*(?:
        (?P<count>[0-9]{0,2})d[0-9]{1,4}\b
        (?P<bonus>\s*[-+]\s*[0-9]{1,4}\b)?
        (?P<given>\s*[:=]|(?=\s+[0-9]+\b))?
      | (?P<face>-?[0-9]{1,6})(?![0-9a-z]|\.[0-9])
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_SUM = re.compile(r"[0-9]\s*\+\s*[0-9]")


class SetDice(Command):
    """Put fighters on real dice, which are typed in, or back on automatic ones."""

    for_players = True
    do: Literal["set_dice"] = "set_dice"
    fighters: Names
    real: bool

    def apply(self, step: Step) -> str:
        names = {each.id: each.name for each in map(step.own, self.fighters)}
        others = set(step.game.by_hand) - set(names)
        step.game.by_hand = sorted(others | set(names) if self.real else others)
        return f"{'real' if self.real else 'automatic'} dice for {listed(sorted(names.values()))}"


class EnterDice(Command):
    """Answer dice, each by its id in the view's `asks`.

    An answer is a face, a row of faces for this die and the next ones, or "" to have it rolled.
    A face that the die does not have is refused, and the others are kept.
    """

    for_players = True
    do: Literal["enter_dice"] = "enter_dice"
    answers: Annotated[
        dict[str, Annotated[str, Field(max_length=2000)]], Field(min_length=1, max_length=2000)
    ]

    def apply(self, step: Step) -> str:
        asked = asks(step.scene)
        if any(not step.by.acts_for(asked[ask].roller) for ask in self.answers if ask in asked):
            raise NotAllowed("You can roll only for your own fighters.")
        if not any(ask in asked for ask in self.answers):
            raise Stale("That die is no longer wanted: it is in already, or was taken back.")
        refused: list[str] = []
        taken = [
            _roller(step, roll)
            for ask, row in self.answers.items()
            for roll in _enter_row(step, ask, row, refused)
        ]
        if not taken:
            raise SixgunError(" ".join(refused))
        step.notify(*refused)
        return f"dice for {listed(dict.fromkeys(taken))}"


def asks(scene: SavedScene) -> dict[str, Roll]:
    """The dice wanted now. An id is a secret hash, since a STR save's key names who fired."""
    rolling = scene.rolling
    if rolling is None:
        return {}
    when = f"{scene.seed}|{scene.number}|{rolling.moment}"
    slots = (TableDice.slot(by_dice_name(roll, scene.dice_names)) for roll in rolling.wanted)
    texts = {f"{when}|{slot}": roll for slot, roll in zip(slots, rolling.wanted, strict=True)}
    return {blake2b(text.encode(), digest_size=6).hexdigest(): r for text, r in texts.items()}


def read_row(row: str) -> list[int | None]:
    """The faces in a row, with None for a die left to the program. A remark may follow."""
    faces: list[int | None] = []
    at = 0
    while entry := _ENTRY.match(row, at):
        if entry["face"]:
            faces.append(int(entry["face"]))
        elif entry["given"] is not None and entry["bonus"]:
            raise SixgunError("Type only what the die shows. Sixgun adds the rest.")
        elif entry["given"] is None:
            faces += [None] * int(entry["count"] or 1)
        at = entry.end()
    if row.strip() and not faces:
        raise SixgunError(f"{quoted(row)} is not a roll. Type the number on the die, such as 4.")
    return faces or [None]


def _rolls_for(step: Step, roll: Roll) -> bool:
    return step.by.acts_for(roll.roller) and step.by.sees(step.scene.fight[roll.roller])


def _roller(step: Step, roll: Roll) -> str:
    return str(step.scene.fight[roll.roller].name)


def _enter_row(step: Step, ask: str, row: str, refused: list[str]) -> list[Roll]:
    asked = asks(step.scene)
    if ask not in asked:
        return []
    try:
        faces = read_row(row)
    except SixgunError as error:
        refused.append(f"{_roller(step, asked[ask])}: {error}")
        return []
    mine = [roll for roll in asked.values() if _rolls_for(step, roll)]
    rolls, taken = mine[mine.index(asked[ask]) :], []
    is_sum = bool(_SUM.search(row))
    if is_sum:  # `3 + 4` is one handful; the 2 of `14 + 2` must not become the next die
        handful = (asked[ask].roller, asked[ask].purpose)
        rolls = [roll for roll in rolls if (roll.roller, roll.purpose) == handful]
    while faces and rolls and (rolling := step.scene.rolling):
        roll, face = rolls.pop(0), faces.pop(0)
        if face is not None and not 1 <= face <= roll.sides:
            refused.append(f"{_roller(step, roll)}: {roll.refuse(face)}")
            continue
        rolled = dice_for(step, rolling).automatic(roll)
        rolling.answer(roll, rolled if face is None else Typed(face))
        taken.append(roll)
        if faces and not (rolling.wanted or is_sum):  # the rest may be his location and damage
            carry_on(step)
            rolls = [later for later in asks(step.scene).values() if later.roller == roll.roller]
    if spare := [str(face) for face in faces if face is not None]:
        refused.append(f"Not used, since no more dice were wanted then: {', '.join(spare[:20])}.")
    return taken
