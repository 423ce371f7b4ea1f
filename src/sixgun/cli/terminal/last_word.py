"""The words with which the referee overrules the dice."""

import re

from sixgun.cli.terminal.session import TerminalSession
from sixgun.cli.terminal.words import Words, numbered
from sixgun.core.errors import SixgunError
from sixgun.core.fields import FieldSpec
from sixgun.core.naming import alike
from sixgun.core.text import fold, listed
from sixgun.referee.commands import (
    CallMorale,
    CallSave,
    Heal,
    Hurt,
    Modify,
    MoveShot,
    NameTargets,
    RollDice,
    Say,
    SetCondition,
    SetOrder,
    SetValues,
)
from sixgun.referee.rulings import value_in_words

_BECAUSE = re.compile(r"(?i)\s*\bbecause\b\s*")
_FIGURE = re.compile(r"(?i)\b(speed|(?:to[ _])?hit|ac)\s*([-+]?[0-9]{1,4})\b,?")
_DAMAGE = re.compile(r"(?i)(?:[0-9]*d[0-9]+|[-+]?[0-9]+)(?: ?[-+] ?[0-9d]+)*\b")
_ROUNDS = re.compile(r"(?i)(?:\bfor )?\b([0-9]{1,4}) rounds?\b")
_EACH_ROUND = re.compile(rf"({_DAMAGE.pattern[4:]}) damage\b", re.IGNORECASE)
_MODIFIER = re.compile(r"(?i)(?:\bat )?(?<!\S)([-+][0-9]{1,2})\s*$")
_FIGURE_KEYS = {"s": "speed", "t": "to_hit", "h": "to_hit", "a": "ac"}


def move(session: TerminalSession, words: Words) -> None:
    names = session.names()
    shots = [(by, hit) for by, hit in session.referee["shots"] if by in names and hit in names]
    if not shots:
        none = "There is no shot in the latest round to move."
        raise SixgunError(session.referee["unmovable"] or none)
    shooter = words.one_of(dict(shots), "Whose shot?", "shooter")
    struck = list(dict.fromkeys(hit for by, hit in shots if by == shooter))
    shot = session.desk.shot(shooter)
    others = [name for name in names if name in shot["others"]]
    if not others:
        raise SixgunError("Nobody else was in sight and in reach.")
    target = words.one_of(others, "Move it to whom?", "or impossible target")
    wrong = words.pick(struck, "In place of whom?") if len(struck) > 1 else None
    if shot["later"]:
        what = "your later rulings" if session.in_public else listed(shot["later"])
        if words.pick(["no", "yes"], f"That takes back {what}. Go on?", "answer", "no") == "no":
            return
    session.do(MoveShot(shooter=shooter, target=target, instead_of=wrong, take_back=True))


def set_value(session: TerminalSession, words: Words) -> None:
    reason = _reason(words)
    name = words.one_of(session.names(offstage=True), "Whose?")
    sheet = session.desk.fighter(name)
    fields = {field["key"]: field for field in sheet["fields"]}
    key = words.one_of(fields, f"What of {name}'s?", "value")
    asked = not words
    now = "" if session.in_public else f" It is now {value_in_words(sheet['values'][key])}."
    allowed = allowed_words(fields[key])
    value = words.text(f"{fields[key]['label']}?{now}", ", ".join(allowed), allowed)
    if key == "target" and fold(value) != "none":
        value = words.settle(value, session.names(), "name")
    if key == "place" and fold(value) != "none" and (places := session.scene["places"]):
        value = words.settle(value, [place["name"] for place in places], "place")
    if asked and not reason:
        reason = session.keys.ask("", ["Why? It goes in your own log. Enter for no reason."])
    session.do(SetValues(fighter=name, values={key: value}, reason=reason))


def allowed_words(field: FieldSpec) -> list[str]:
    words = ["yes", "no"] if field["kind"] == "flag" else field.get("of", field).get("words", [])
    return [*words, *(["none"] if field.get("optional") or "of" in field else [])]


def _reason(words: Words) -> str:
    words.left, *reason = _BECAUSE.split(words.left, maxsplit=1)
    return "".join(reason)


def rule(
    session: TerminalSession, words: Words, *, key: str, value: object = None, ask: str = ""
) -> None:
    """A short way to set one value: either a fixed one, or one that is asked for."""
    reason = _reason(words)
    name = words.one_of(session.names(), "Who?")
    values = {key: words.text(ask) if ask else value}
    session.do(SetValues(fighter=name, values=values, reason=reason))


def side(session: TerminalSession, words: Words) -> None:
    reason = _reason(words)
    name = words.one_of(session.names(offstage=True), "Who changes sides?")
    sides, words.left = session.sides(), words.left.removeprefix("to ")
    typed = words.text("To which side? A new name makes a new side.", numbered(sides), sides)
    chosen = words.known_or_new(typed, sides)
    session.do(SetValues(fighter=name, values={"side": chosen}, reason=reason))


def hurt(session: TerminalSession, words: Words) -> None:
    who, damage, reason = _who_and_how_much(session, words, "Who is hurt?")
    session.do(Hurt(fighters=who, damage=damage, reason=reason), quiet=True)


def heal(session: TerminalSession, words: Words) -> None:
    who, amount, reason = _who_and_how_much(session, words, "Who is healed?")
    session.do(Heal(fighters=who, amount=amount, reason=reason), quiet=True)


def _who_and_how_much(
    session: TerminalSession, words: Words, question: str
) -> tuple[list[str], str, str]:
    reason = _reason(words)
    who = session.people(words, question, until=_DAMAGE)
    amount, remark = _dice_first(words.text("How much? A number, or dice such as 3d6."))
    return who, amount, reason or remark


def _dice_first(typed: str) -> tuple[str, str]:
    """The dice or the number that it begins with, and the rest."""
    found = _DAMAGE.match(typed)
    return (found[0], typed[found.end() :].strip(" ,")) if found else (typed, "")


def roll(session: TerminalSession, words: Words) -> None:
    secret = words.has("secret")
    dice, label = _dice_first(words.text("Which dice? Such as 2d6+1.").strip())
    session.desk.do(RollDice(dice=dice, label=label.removeprefix("for "), secret=secret))
    session.page.catch_up()  # its notice would say the same again


def say(session: TerminalSession, words: Words, *, secret: bool = False) -> None:
    session.do(Say(text=words.text("What goes in the story?"), secret=secret))


def condition(session: TerminalSession, words: Words) -> None:
    what = words.after("is|are")
    places, typed = [each["name"] for each in session.scene["places"]], words.left.strip()
    bearers = [*places, *session.names(), *session.sides()]
    bearer = words.settle(typed, bearers, "name") if {*alike(typed, bearers)} & {*places} else None
    place, words.left = bearer if bearer in places else None, bearer or typed
    who = [] if place else session.people(words, "Who?")
    what.left = what.text(
        "What condition?", "Such as: on fire for 3 rounds, d6 damage. Add secret or lasting."
    )
    flags = {word: what.has(word) for word in ("secret", "lasting")}
    rounds, damage = (each.search(what.left) for each in (_ROUNDS, _EACH_ROUND))
    text = _EACH_ROUND.sub("", _ROUNDS.sub("", what.left)).strip(" ,")
    figures = {"rounds": rounds and rounds[1], "damage": damage and damage[1]}
    keys = {"fighters": who, "place": place, "text": text, **flags, **figures}
    session.do(SetCondition.model_validate(keys))


def bystander(session: TerminalSession, words: Words) -> None:
    who = session.people(words, "Who takes no part?")
    session.do(*(SetValues(fighter=name, values={"bystander": True}) for name in who))


def modify(session: TerminalSession, words: Words) -> None:
    name = words.one_of(session.names(), "Who?")
    ready = list(session.referee["modifiers"])
    hint = f"{', '.join(ready)}, or your own: dust speed -1 hit -2. Add lasting to keep it on."
    words.left = words.text("Which modifier?", hint, ready)
    lasting = words.has("lasting")
    found = _FIGURE.findall(words.left)
    figures = {_FIGURE_KEYS[key[0].lower()]: int(n) for key, n in found}
    called = _FIGURE.sub("", words.rest()).strip(" ,") or "the referee's word"
    session.do(
        Modify.model_validate({"fighter": name, "name": called, "lasting": lasting, **figures})
    )


def lift(session: TerminalSession, words: Words) -> None:
    bearers = {each["name"]: each["conditions"] for each in session.scene["places"]}
    bearers |= {each["name"]: each["conditions"] for each in session.view["fighters"]}
    name = words.one_of(bearers, "From whom?")
    borne = {each["text"]: each.get("place") for each in bearers[name]}
    called = words.one_of(borne, "Which?", "condition")
    if borne[called]:
        session.do(SetCondition(place=borne[called], text=called, remove=True))
    elif called in session.desk.fighter(name)["modifiers"]:
        session.do(Modify(fighter=name, name=called, remove=True))
    else:
        session.do(SetCondition(fighters=[name], text=called, remove=True))


def targets(session: TerminalSession, words: Words) -> None:
    name = words.one_of(session.names(), "Whose attack?")
    others = [other for other in session.names() if other != name]
    named = words.some_of([*others, "nobody"], "Whom does it find?")
    session.do(NameTargets(fighter=name, targets=[each for each in named if each in others]))


def save(session: TerminalSession, words: Words) -> None:
    name = words.one_of(session.names(), "The game saves itself. Who is to roll a save?")
    saves = session.referee["saves"]
    which = saves[0] if len(saves) == 1 else words.one_of(saves, "Against what?", "save")
    session.do(CallSave(fighter=name, save=which), quiet=True)


def morale(session: TerminalSession, words: Words) -> None:
    found = _MODIFIER.search(words.left)
    words.left, modifier = _MODIFIER.sub("", words.left), int(found[1]) if found else 0
    sides = session.sides()
    named = words.some_of([*dict.fromkeys([*sides, *session.names()])], "Which side, or who?")
    if len(named) == 1 and named[0] in sides:
        session.do(CallMorale(side=named[0], modifier=modifier), quiet=True)
    else:
        session.do(CallMorale(fighters=named, modifier=modifier), quiet=True)


def order(session: TerminalSession, words: Words) -> None:
    session.do(SetOrder(sides=words.some_of(session.sides(), "Which sides go first?", "side")))
