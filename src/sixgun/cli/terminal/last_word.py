"""The words with which the referee overrules the dice."""

import re
from typing import Any

from sixgun.cli.terminal.page import View
from sixgun.cli.terminal.sitting import Sitting
from sixgun.cli.terminal.words import Words, numbered
from sixgun.core.errors import SixgunError
from sixgun.core.text import fold
from sixgun.referee.commands import (
    CallMorale,
    CallSave,
    Hurt,
    Modify,
    MoveShot,
    NameTargets,
    SetOrder,
    SetValues,
)
from sixgun.referee.rulings import value_in_words

_BECAUSE = re.compile(r"(?i)\s*\bbecause\b\s*")
_FIGURE = re.compile(r"(?i)\b(speed|(?:to[ _])?hit|ac)\s*([-+]?[0-9]{1,4})\b,?")
_FIGURE_KEYS = {"s": "speed", "t": "to_hit", "h": "to_hit", "a": "ac"}


def move(sitting: Sitting, words: Words) -> None:
    names = sitting.names()
    shots = [(by, hit) for by, hit in sitting.referee["shots"] if by in names and hit in names]
    if not shots:
        raise SixgunError("There is no shot in the latest round to move.")
    shooter = words.one_of(dict(shots), "Whose shot?", "shooter")
    struck = [hit for by, hit in shots if by == shooter]
    target = words.one_of([n for n in names if n not in (shooter, *struck)], "Move it to whom?")
    wrong = words.pick(struck, "In place of whom?") if len(struck) > 1 else None
    sitting.do(MoveShot(shooter=shooter, target=target, instead_of=wrong))


def set_value(sitting: Sitting, words: Words) -> None:
    reason = _reason(words)
    name = words.one_of(sitting.names(offstage=True), "Whose?")
    sheet = sitting.desk.fighter(name)
    fields = {field["key"]: field for field in sheet["fields"]}
    key = words.one_of(fields, f"What of {name}'s?", "value")
    asked = not words
    now = "" if sitting.in_public else f" It is now {value_in_words(sheet['values'][key])}."
    allowed = allowed_words(fields[key])
    value = words.text(f"{fields[key]['label']}?{now}", ", ".join(allowed), allowed)
    if key == "target" and fold(value) != "none":
        value = words.settle(value, sitting.names(), "name")
    if asked and not reason:
        reason = sitting.keys.ask("", ["Why? It goes in your own log. Enter for no reason."])
    sitting.do(SetValues(fighter=name, values={key: value}, reason=reason))


def allowed_words(field: View) -> list[str]:
    words = ["yes", "no"] if field["kind"] == "flag" else field.get("of", field).get("words", [])
    return [*words, *(["none"] if field.get("optional") or "of" in field else [])]


def _reason(words: Words) -> str:
    words.left, *reason = _BECAUSE.split(words.left, maxsplit=1)
    return "".join(reason)


def rule(sitting: Sitting, words: Words, *, key: str, value: Any = None, ask: str = "") -> None:
    """A short way to set one value: either a fixed one, or one that is asked for."""
    reason = _reason(words)
    name = words.one_of(sitting.names(), "Who?")
    values = {key: words.text(ask) if ask else value}
    sitting.do(SetValues(fighter=name, values=values, reason=reason))


def side(sitting: Sitting, words: Words) -> None:
    reason = _reason(words)
    name = words.one_of(sitting.names(offstage=True), "Who changes sides?")
    sides, words.left = sitting.sides(), words.left.removeprefix("to ")
    typed = words.text("To which side? A new name makes a new side.", numbered(sides), sides)
    values = {"side": words.known_or_new(typed, sides)}
    sitting.do(SetValues(fighter=name, values=values, reason=reason))


def hurt(sitting: Sitting, words: Words) -> None:
    reason = _reason(words)
    name = words.one_of(sitting.names(), "Who is hurt?")
    damage = words.number("How much damage?")
    sitting.do(Hurt(fighter=name, damage=damage, reason=reason or words.rest()))


def modify(sitting: Sitting, words: Words) -> None:
    name = words.one_of(sitting.names(), "Who?")
    ready = list(sitting.referee["modifiers"])
    hint = f"{', '.join(ready)}, or your own: dust speed -1 hit -2. Add lasting to keep it on."
    words.left = words.text("Which modifier?", hint, ready)
    lasting = words.has("lasting")
    found = _FIGURE.findall(words.left)
    figures: dict[str, Any] = {_FIGURE_KEYS[key[0].lower()]: int(n) for key, n in found}
    called = _FIGURE.sub("", words.rest()).strip(" ,") or "the referee's word"
    sitting.do(Modify(fighter=name, name=called, lasting=lasting, **figures))


def lift(sitting: Sitting, words: Words) -> None:
    name = words.one_of(sitting.names(), "From whom?")
    called = words.one_of(sitting.desk.fighter(name)["modifiers"], "Which?", "modifier")
    sitting.do(Modify(fighter=name, name=called, remove=True))


def targets(sitting: Sitting, words: Words) -> None:
    name = words.one_of(sitting.names(), "Whose attack?")
    others = [other for other in sitting.names() if other != name]
    named = words.some_of([*others, "nobody"], "Whom does it find?")
    sitting.do(NameTargets(fighter=name, targets=[each for each in named if each in others]))


def save(sitting: Sitting, words: Words) -> None:
    name = words.one_of(sitting.names(), "The game saves itself. Who is to roll a save?")
    saves = sitting.referee["saves"]
    which = saves[0] if len(saves) == 1 else words.one_of(saves, "Against what?", "save")
    sitting.do(CallSave(fighter=name, save=which), quiet=True)


def morale(sitting: Sitting, words: Words) -> None:
    sitting.do(CallMorale(side=words.one_of(sitting.sides(), "Which side?", "side")), quiet=True)


def order(sitting: Sitting, words: Words) -> None:
    sitting.do(SetOrder(sides=words.some_of(sitting.sides(), "Which sides go first?", "side")))
