"""What goes into the story and changes nobody: any dice, and a line of the referee's own."""

from typing import Annotated, Literal

from pydantic import Field

from sixgun.core.dice import TableDice, handful
from sixgun.core.errors import blame
from sixgun.core.fields import Text
from sixgun.core.notation import Damage
from sixgun.core.text import quoted
from sixgun.referee.commands.arguments import Name
from sixgun.referee.rulings import Ruled
from sixgun.referee.step import Command, NotAllowed, Step
from sixgun.rules.common.events import damage_sum
from sixgun.rules.common.fighter import Fighter

MOST_SAID = 1000
SECRETLY = "In secret: "


class RollDice(Command):
    """Roll any dice into the story. After an undo, the same roll gives the same faces."""

    for_players = True
    do: Literal["roll"] = "roll"
    dice: Name = Field(description='Such as "2d6+1".')
    label: Name = ""
    secret: bool = Field(default=False, description="For the referee only.")

    def apply(self, step: Step) -> str:
        with blame("dice", "Dice"):
            dice = Damage.parse(self.dice)
        player = self._player(step)
        faces = self._faces(step, dice, player)
        label = f" for {label}" if (label := " ".join(self.label.split())) else ""
        rolls = f"{player.name if player else 'The referee'} rolls {dice.total(faces)}{label}"
        text = f"{SECRETLY if self.secret else ''}{rolls} ({damage_sum(dice, faces)})."
        step.tell([Ruled(text, [player] if player else [], aloud=f"{rolls}.")], private=self.secret)
        step.notify(text, secret=self.secret)  # the story may be off the screen
        return f"a roll of {dice}"

    def _player(self, step: Step) -> Fighter | None:
        """Whose name a seat rolls under: one who is in sight, if it has one."""
        if step.by.referee:
            return None
        seat = list(filter(None, map(step.game.find, step.by.seat)))
        if self.secret or not seat:
            raise NotAllowed("Only the referee rolls in secret, and only a seat in the open.")
        return min(seat, key=lambda each: each.unseen)

    def _faces(self, step: Step, dice: Damage, player: Fighter | None) -> list[int]:
        """Each roller's are counted apart, so that a secret roll moves no open one."""
        game = step.game
        roller = f"seat {player.id}" if player else "secret" if self.secret else "referee"
        game.rolls[roller] = game.rolls.get(roller, 0) + 1
        seed = step.seed.outside_the_fight(game, f"roll {game.rolls[roller]}")
        return TableDice(seed).roll(handful(roller, dice.dice, "roll"))


class Say(Command):
    """Put a line of the referee's own into the story."""

    do: Literal["say"] = "say"
    text: Annotated[str, Field(max_length=MOST_SAID)]
    secret: bool = False

    def apply(self, step: Step) -> str:
        with blame("text", "The line"):
            text = " ".join(Text(MOST_SAID).read(self.text).split())
        step.tell([Ruled(SECRETLY * self.secret + text, aloud=text)], private=self.secret)
        if not self.secret and (scene := step.game.open_scene):
            scene.said.append(text)
        return f"saying {quoted(text)}"
