"""What a fighter is offered at a prompt: what can be typed, and the lines that list it."""

from collections.abc import Iterable
from typing import Literal

from sixgun.cli.terminal.words import numbered, unbroken
from sixgun.referee.views.fighter_shapes import ModifierOffered, OwnFighterView
from sixgun.rules.common.choices import GO

ChoicePart = Literal["action", "target", "stance", "weapon", "place", "modifier", "location"]


class Menu:
    """All that his options hold, each thing once."""

    def __init__(self, seat: OwnFighterView) -> None:
        options, self._trades = seat["options"], seat["trades"]
        self.actions = _once_each(option["action"] for option in options)
        self.with_a_note = {option["action"] for option in options if option["has_note"]}
        self.targets = _once_each(name for option in options for name in option["targets"])
        self.stances = _once_each(name for option in options for name in option["stances"])
        self.places = _once_each(way["name"] for option in options for way in option["places"])
        # An attack comes first among the options, and only it lists a called shot's locations.
        self.modifiers: dict[str, ModifierOffered] = {
            each["name"]: each for option in reversed(options) for each in option["modifiers"]
        }
        slots = sorted({option["weapon"] for option in options if option["weapon"] is not None})
        self.weapons = {seat["weapons"][slot]: slot for slot in slots}
        untargeted = [option["action"] for option in options if not option["targets"]]
        self.secret_choices = [*self.targets, *untargeted]

    def vocabulary(self) -> dict[str, ChoicePart]:
        """Each thing that can be typed, with the part of the choice that it settles."""
        # Of two that are spelt alike, the later is meant.
        parts: dict[ChoicePart, Iterable[str]] = {
            "location": [where for each in self.modifiers.values() for where in each["locations"]],
            "modifier": self.modifiers,
            "place": self.places,
            "weapon": self.weapons,
            "stance": self.stances,
            "target": self.targets,
            "action": self.actions,
        }
        return {word: part for part, words in parts.items() for word in words}

    def lines(self, *, in_full: bool) -> list[str]:
        """The lines that list it. Trades come only `in_full`, so the last round stays in view."""
        stances = [f"{each} ({self._trades[each]})" if in_full else each for each in self.stances]
        rows = {
            "Targets": numbered(self.targets),
            "Stances": ", ".join(map(unbroken, stances)),
            "Weapons": ", ".join(self.weapons),
            "Actions": ", ".join(action for action in self.actions if action != GO),
            "Go to": ", ".join(map(unbroken, self.places)),
            "Extras": ", ".join(map(unbroken, self.modifiers)) if in_full else "",
        }
        return [f"{label}: {text}" for label, text in rows.items() if text]


def _once_each(words: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(words))
