"""Asking a fighter what he does: openly in a fight, and in secret in a standoff."""

import re

from sixgun.cli.printing import say
from sixgun.cli.terminal.menu import ChoicePart, Menu
from sixgun.cli.terminal.session import TerminalSession
from sixgun.cli.terminal.words import NeverMind, Words, meant, numbered
from sixgun.core.errors import SixgunError
from sixgun.core.text import listed
from sixgun.referee.commands import Choose, LeaveToThemselves
from sixgun.referee.views.fighter_shapes import ChoiceView, OptionView, OwnFighterView
from sixgun.rules.common.choices import GO


class Said:
    """The parts of a choice that a line names. It is read up to an "other" action's own words."""

    def __init__(self, menu: Menu, words: Words) -> None:
        self.menu = menu
        self._parts: dict[ChoicePart, list[str]] = {}
        vocabulary = menu.vocabulary()
        while words and self.get("action") not in menu.with_a_note:
            words.left = re.sub(r"(?i)^[ ,]*go (?=\S)", "", words.left)
            first, _, rest = words.left.lstrip(" ,").partition(" ")
            if first.isdecimal():
                self._add("target", words.settle(first, menu.targets, "target"))
                words.left = rest
            else:
                word = words.one_of(vocabulary, "", "or impossible choice")
                self._add(vocabulary[word], word)
        if self.get("place") and not (self.get("target") or self.get("action")):
            self._add("action", GO)
        if self.get("location"):  # to name one is to call the shot
            calls = (name for name, each in menu.modifiers.items() if each["locations"])
            self._add("modifier", next(calls))

    def _add(self, part: ChoicePart, word: str) -> None:
        self._parts[part] = [*self.modifiers, word] if part == "modifier" else [word]

    def get(self, part: ChoicePart) -> str | None:
        return self._parts[part][0] if part in self._parts else None

    @property
    def modifiers(self) -> list[str]:
        return self._parts.get("modifier", [])

    def fits(self, option: OptionView) -> bool:
        weapon = self.get("weapon")
        return (
            self.get("action") in (None, option["action"])
            and (weapon is None or self.menu.weapons[weapon] == option["weapon"])
            and self.get("target") in (None, *option["targets"])
            and self.get("stance") in (None, *option["stances"])
            and (self.get("place") is None or bool(option["places"]))
            and {each["name"] for each in option["modifiers"]}.issuperset(self.modifiers)
        )

    def __str__(self) -> str:
        return listed(", ".join(words) for words in self._parts.values())


def choose_openly(session: TerminalSession, name: str, line: str, at: str) -> None:
    """Send the choice that a line describes. What it leaves out stays as usual, if it can."""
    seat, words = session.seat(name), Words(session.keys, line)
    if (usual := seat["suggested"]) is None:
        raise SixgunError(f"{name} has nothing to choose now.")
    said = Said(Menu(seat), words)
    option = _best_option(seat, said, usual)
    action = option["action"]
    choice: ChoiceView = {
        "action": action,
        "weapon": option["weapon"],
        "target": _target(option, said.get("target") or usual["target"], words),
        "stance": said.get("stance") or (usual["stance"] if action == usual["action"] else None),
        # These are kept only when the usual choice is taken whole, by a bare Enter.
        "note": "" if line else usual["note"],
        "place": said.get("place") if line else usual["place"],
        "modifiers": said.modifiers if line else usual["modifiers"],
        "location": said.get("location") if line else usual["location"],
    }
    if option["has_note"] and not choice["note"]:
        choice["note"] = words.text(f"What does {name} do?")
    if option["needs_place"] and not choice["place"]:
        choice["place"] = words.pick([way["name"] for way in option["places"]], "Where?", "place")
    if len(items := option["items"].get(choice["target"] or "", [])) > 1:
        choice["item"] = words.pick(items, "Which?", "weapon", items[0])
    session.do(Choose(fighter=name, at=at, **choice), quiet=True)
    if session.scene["sealed"]:
        say(f"{name} has chosen.", "dim")
    elif not option["at_once"]:  # or else the story has just told it
        say(f"{name}: {session.seat(name)['chosen']}.", "dim")


def _best_option(seat: OwnFighterView, said: Said, usual: ChoiceView) -> OptionView:
    """The option that has all that was said, and otherwise most of the usual choice."""
    fitting = [option for option in seat["options"] if said.fits(option)]
    if not fitting:
        raise SixgunError(f"For {seat['name']} just now, {said} do not go together.")
    if said.get("target") and not said.get("action"):  # to name a target is to attack, if he can
        fitting = [option for option in fitting if option["action"] == fitting[0]["action"]]

    def unusual(option: OptionView) -> tuple[bool, bool]:
        return option["action"] != usual["action"], option["weapon"] != usual["weapon"]

    return min(fitting, key=unusual)


def _target(option: OptionView, wished: str | None, words: Words) -> str | None:
    targets = option["targets"]
    if not targets or wished in targets:
        return wished if targets else None
    if len(targets) == 1:
        return targets[0]
    return words.pick(targets, f"{option['action'].capitalize()}: whom?")


def choose_secretly(session: TerminalSession, name: str, typed: str, at: str) -> None:
    """Send a standoff's choice. Nothing printed here may depend on what was chosen."""
    if typed:
        session.do(_secret_choice(session, session.seat(name), typed, at), quiet=True)
    else:
        session.do(LeaveToThemselves(fighters=[name], at=at), quiet=True)
    say(f"{name} has chosen." if typed else f"{name}'s target is left to Sixgun.")


def _secret_choice(session: TerminalSession, seat: OwnFighterView, typed: str, at: str) -> Choose:
    menu = Menu(seat)
    offered = menu.secret_choices
    while len(fitting := meant(typed, offered)) != 1:
        trouble = "Which? That fits more than one." if fitting else "That fits none of these."
        above = [f"{trouble} Type a number from the list.", numbered(offered)]
        typed = session.keys.ask_secret(seat["name"], above)
        if not typed:
            raise NeverMind
    weapons, weapon = menu.weapons, None
    if len(weapons) > 1:  # asked of one who holds fire too
        labels = list(weapons)
        weapon = weapons[Words(session.keys).pick(labels, "With which?", "weapon", labels[0])]
    if fitting[0] not in menu.targets:
        return Choose(fighter=seat["name"], action=fitting[0], at=at)
    return Choose(fighter=seat["name"], target=fitting[0], weapon=weapon, at=at)
