"""Asking a fighter what he does: openly in a fight, and in secret in a standoff."""

import re
from typing import Any, Literal

from sixgun.cli.printing import say
from sixgun.cli.terminal.session import TerminalSession
from sixgun.cli.terminal.words import NeverMind, Words, meant, numbered, unbroken
from sixgun.core.errors import SixgunError
from sixgun.core.text import listed
from sixgun.referee.commands import Choose, LeaveToThemselves
from sixgun.referee.rulings import value_in_words
from sixgun.referee.views.shapes import ChoiceView, ModifierOffered, OptionView, OwnFighterView
from sixgun.rules.common.choices import GO, OTHER


def _each(seat: OwnFighterView, key: Literal["targets", "stances"]) -> list[str]:
    return list(dict.fromkeys(each for option in seat["options"] for each in option[key]))


def places(seat: OwnFighterView) -> list[str]:
    return list(
        dict.fromkeys(way["name"] for option in seat["options"] for way in option["places"])
    )


def _modifiers(seat: OwnFighterView) -> dict[str, ModifierOffered]:
    offered = (each for option in reversed(seat["options"]) for each in option["modifiers"])
    return {each["name"]: each for each in offered}


def _weapons(seat: OwnFighterView) -> dict[str, int]:
    slots = sorted({o["weapon"] for o in seat["options"] if o["weapon"] is not None})
    return {seat["weapons"][slot]: slot for slot in slots}


def vocabulary(seat: OwnFighterView) -> dict[str, tuple[str, object]]:
    """Each thing that can be typed, with the part of the choice that it settles."""
    modifiers = _modifiers(seat)
    return {
        **{each: ("location", each) for m in modifiers.values() for each in m["locations"]},
        **{name: ("modifiers", name) for name in modifiers},
        **{name: ("place", name) for name in places(seat)},
        **{label: ("weapon", slot) for label, slot in _weapons(seat).items()},
        **{stance: ("stance", stance) for stance in _each(seat, "stances")},
        **{name: ("target", name) for name in _each(seat, "targets")},
        **{option["action"]: ("action", option["action"]) for option in seat["options"]},
    }


def menu(seat: OwnFighterView, *, in_full: bool) -> list[str]:
    """Each stance's trade is spelt out only at first, so that the last round stays on screen."""
    stances = [
        f"{each} ({seat['trades'][each]})" if in_full else each for each in _each(seat, "stances")
    ]
    rows = {
        "Targets": numbered(_each(seat, "targets")),
        "Stances": ", ".join(map(unbroken, stances)),
        "Weapons": ", ".join(_weapons(seat)),
        "Actions": ", ".join(
            dict.fromkeys(o["action"] for o in seat["options"] if o["action"] != GO)
        ),
        "Go to": ", ".join(map(unbroken, places(seat))),
        "Extras": ", ".join(map(unbroken, _modifiers(seat))) if in_full else "",
    }
    return [f"{label}: {text}" for label, text in rows.items() if text]


def choose_openly(session: TerminalSession, name: str, line: str, at: str) -> None:
    """Whatever the line does not say stays as in his usual choice, where that is possible."""
    seat, words = session.seat(name), Words(session.keys, line)
    if (usual := seat["suggested"]) is None:
        raise SixgunError(f"{name} has nothing to choose now.")
    said = _said(seat, words)
    option = _fitting(seat, said, usual)
    target = said.get("target", usual["target"])
    if option["targets"] and target not in option["targets"]:
        only = option["targets"][0] if len(option["targets"]) == 1 else None
        target = only or words.pick(option["targets"], f"{option['action'].capitalize()}: whom?")
    stance = said.get("stance", usual["stance"] if option["action"] == usual["action"] else None)
    note = usual["note"] if not line else ""
    if option["action"] == OTHER and not note:
        note = words.text(f"What does {name} do?")
    same = usual if not line else None
    keys = {
        "action": option["action"],
        "weapon": option["weapon"],
        "target": target,
        "stance": stance,
        "note": note,
        "place": said.get("place", same and same["place"]),
        "modifiers": said.get("modifiers", same["modifiers"] if same else []),
        "location": said.get("location", same and same["location"]),
    }
    if option["action"] == GO and not keys["place"]:
        keys["place"] = words.pick(places(seat), "Where to?", "place")
    session.do(Choose.model_validate({"fighter": name, "at": at, **keys}), quiet=True)
    sealed = session.scene["sealed"]
    say(f"{name} has chosen." if sealed else f"{name}: {session.seat(name)['chosen']}.", "dim")


def _said(seat: OwnFighterView, words: Words) -> dict[str, Any]:
    known, targets = vocabulary(seat), _each(seat, "targets")
    said: dict[str, Any] = {}
    while words and said.get("action") != OTHER:
        words.left = re.sub(r"(?i)^[ ,]*go (?=\S)", "", words.left)
        first, _, rest = words.left.lstrip(" ,").partition(" ")
        if first.isdecimal():
            said["target"], words.left = words.settle(first, targets, "target"), rest
        else:
            part, value = known[words.one_of(known, "", "or impossible choice")]
            said[part] = [*said.get(part, []), value] if part == "modifiers" else value
    if "place" in said and "target" not in said:
        said.setdefault("action", GO)
    if "location" in said:  # to name one is to call the shot
        calls = [name for name, each in _modifiers(seat).items() if each["locations"]]
        said["modifiers"] = [*said.get("modifiers", []), *calls[:1]]
    return said


def _fitting(seat: OwnFighterView, said: dict[str, Any], usual: ChoiceView) -> OptionView:
    """The option that has all that was said, and otherwise most of the usual choice."""
    fitting = [
        option
        for option in seat["options"]
        if said.get("action", option["action"]) == option["action"]
        if said.get("weapon", option["weapon"]) == option["weapon"]
        if "target" not in said or said["target"] in option["targets"]
        if "stance" not in said or said["stance"] in option["stances"]
        if "place" not in said or option["places"]
        if {each["name"] for each in option["modifiers"]}.issuperset(said.get("modifiers", ()))
    ]
    if not fitting:
        parts = [
            seat["weapons"][v] if k == "weapon" else value_in_words(v) for k, v in said.items()
        ]
        raise SixgunError(f"For {seat['name']} just now, {listed(parts)} do not go together.")
    if "target" in said and "action" not in said:  # to name a target is to attack, if he can
        fitting = [option for option in fitting if option["action"] == fitting[0]["action"]]
    return min(
        fitting, key=lambda o: (o["action"] != usual["action"], o["weapon"] != usual["weapon"])
    )


def secret_choices(seat: OwnFighterView) -> list[str]:
    untargeted = [option["action"] for option in seat["options"] if not option["targets"]]
    return [*_each(seat, "targets"), *untargeted]


def choose_secretly(session: TerminalSession, name: str, typed: str, at: str) -> None:
    """Nothing printed here may depend on what was chosen."""
    if typed:
        session.do(_secret_choice(session, session.seat(name), typed, at), quiet=True)
    else:
        session.do(LeaveToThemselves(fighters=[name], at=at), quiet=True)
    say(f"{name} has chosen." if typed else f"{name}'s target is left to Sixgun.")


def _secret_choice(session: TerminalSession, seat: OwnFighterView, typed: str, at: str) -> Choose:
    offered = secret_choices(seat)
    while len(fitting := meant(typed, offered)) != 1:
        trouble = "Which? That fits more than one." if fitting else "That fits none of these."
        above = [f"{trouble} Type a number from the list.", numbered(offered)]
        typed = session.keys.ask_secret(seat["name"], above)
        if not typed:
            raise NeverMind
    weapons, weapon = _weapons(seat), None
    if len(weapons) > 1:  # asked of one who holds fire too
        labels = list(weapons)
        weapon = weapons[Words(session.keys).pick(labels, "With which?", "weapon", labels[0])]
    if fitting[0] not in _each(seat, "targets"):
        return Choose(fighter=seat["name"], action=fitting[0], at=at)
    return Choose(fighter=seat["name"], target=fitting[0], weapon=weapon, at=at)
