"""A choice in words."""

from sixgun.referee.repeating import is_closing
from sixgun.rules.common.choices import GO, OTHER, Choice
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter


def in_words(choice: Choice, fighter: Fighter, fight: AnyFight) -> str:
    """`attack Cole, revolver, hip`."""
    weapon = None if choice.weapon is None else fighter.weapons[choice.weapon].name
    parts = (_deed(choice, fight), weapon, choice.stance, *choice.modifiers, choice.location)
    return ", ".join(filter(None, parts))


def in_brief(choice: Choice, fight: AnyFight) -> str:
    """`close in on Cole`, `attack Cole, two guns`: a trick is repeated, and so it is shown."""
    return ", ".join((_deed(choice, fight, " on" if is_closing(choice) else ""), *choice.modifiers))


def _deed(choice: Choice, fight: AnyFight, on: str = "") -> str:
    what = choice.note if choice.action == OTHER and choice.note else choice.action
    if choice.target:
        what += f"{on} {fight[choice.target].name}"
    if choice.place:
        return f"go to {choice.place}" + ("" if choice.action == GO else f", and {what}")
    return what
