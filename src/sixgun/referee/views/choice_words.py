"""Words a fighter's choice for a row or a prompt."""

from sixgun.rules.common.actions import action_of, deed
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter

PLAIN_STANCE = "ordinary"


def in_words(choice: Choice, fighter: Fighter, fight: AnyFight) -> str:
    """`attack Cole, revolver, hip`."""
    weapon = choice.item if choice.weapon is None else fighter.weapons[choice.weapon].name
    parts = (deed(fight, choice), weapon, choice.stance, *choice.modifiers, choice.location)
    return ", ".join(filter(None, parts))


def in_brief(choice: Choice, fighter: Fighter, fight: AnyFight) -> str:
    """`attack Cole, dynamite, aim`: it leaves out his first weapon and the ordinary stance."""
    weapon = fighter.weapons[choice.weapon].name if choice.weapon else choice.item
    telling = action_of(fight, choice).attacks and choice.stance != PLAIN_STANCE
    parts = (deed(fight, choice), weapon, telling and choice.stance, *choice.modifiers)
    return ", ".join(part for part in parts if part)
