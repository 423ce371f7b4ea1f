"""Real dice: who rolls them, and typing them in."""

from hashlib import blake2b
from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.dice import Roll, TableDice
from sixgun.core.errors import SixgunError
from sixgun.core.text import listed
from sixgun.referee.commands.arguments import Names
from sixgun.referee.dice import by_dice_name
from sixgun.referee.state import Group, SavedScene, group_of
from sixgun.referee.step import Command, NotAllowed, Stale, Step
from sixgun.referee.typed_dice import enter_row

GROUP_NAMES = {"players": "the players", "npcs": "the NPCs"}


class SetDice(Command):
    """Put fighters on real dice, which are typed in, or back on automatic ones."""

    for_players = True
    do: Literal["set_dice"] = "set_dice"
    fighters: Names = Field(default=[])
    group: Group | None = Field(
        default=None, description="All of these, and any who come later. For the referee only."
    )
    real: bool
    written_dice: bool = Field(
        default=True, description="Whether the scene's own `rolls` for them are still used first."
    )

    def apply(self, step: Step) -> str:
        game, whose = step.game, [step.own(name) for name in self.fighters]
        names = sorted({each.name for each in whose})
        if self.group:
            if not step.by.referee:
                raise NotAllowed("Only the referee can do that.")
            others = [each for each in game.groups_by_hand if each != self.group]
            game.groups_by_hand = [*others, self.group] if self.real else others
            whose += [each for each in game.everyone().values() if group_of(each) == self.group]
            names.append(GROUP_NAMES[self.group])
        ids = {each.id for each in whose}
        game.by_hand = sorted({*game.by_hand, *ids} if self.real else set(game.by_hand) - ids)
        if game.scene and not self.written_dice:
            game.scene.queued = {k: faces for k, faces in game.scene.queued.items() if k not in ids}
        for each in whose:
            if self.real and each.id in game.cast and each.hidden:
                why = "since a pause for real dice would tell the players that someone is there"
                step.notify(f"Sixgun rolls while {each.name} is hidden, {why}.", about=each)
        return f"{'real' if self.real else 'automatic'} dice for {listed(names)}"


class EnterDice(Command):
    """Answer dice, each by its id in the view's `asks`.

    An answer is a face, a row of faces for this die and the same fighter's next ones, or "" to
    have it rolled. A face that the die does not have is refused, and the others are kept.
    """

    for_players = True
    do: Literal["enter_dice"] = "enter_dice"
    answers: Annotated[
        dict[str, Annotated[str, Field(max_length=2000)]], Field(min_length=1, max_length=2000)
    ]

    def apply(self, step: Step) -> str:
        rolling, asked = step.scene.rolling, asks(step.scene)
        rows = {asked[ask]: row for ask, row in self.answers.items() if ask in asked}
        if not all(step.by.acts_for(roll.roller) for roll in rows):
            raise NotAllowed("You can roll only for your own fighters.")
        if not (rolling and rows):
            raise Stale("That die is no longer wanted: it is in already, or was taken back.")
        rollers, before = [], len(step.notices)
        # An empty box beside a row is for that row to fill, if it reaches so far.
        boxes = [roll for roll, row in rows.items() if row.strip()]
        for roll in dict.fromkeys([*boxes, *rows]):
            name = step.scene.fight[roll.roller].name
            try:
                if roll in rolling.wanted and enter_row(step, rolling, roll, rows[roll], boxes):
                    rollers.append(name)
            except SixgunError as error:
                step.notify(f"{name}: {error.plain}")
        if not rollers:
            raise SixgunError(" ".join(step.notices[before:]))
        if len(rows) < len(self.answers):
            step.notify("Some of those dice were no longer wanted, and are not used.")
        return f"dice for {listed(dict.fromkeys(rollers))}"


def asks(scene: SavedScene) -> dict[str, Roll]:
    """The dice wanted now. An id is a secret hash, since a STR save's key names who fired."""
    rolling = scene.rolling
    if rolling is None:
        return {}
    when = f"{scene.seed}|{scene.number}|{rolling.moment}"
    slots = (TableDice.slot(by_dice_name(roll, scene.dice_names)) for roll in rolling.wanted)
    texts = {f"{when}|{slot}": roll for slot, roll in zip(slots, rolling.wanted, strict=True)}
    return {blake2b(text.encode(), digest_size=6).hexdigest(): r for text, r in texts.items()}
