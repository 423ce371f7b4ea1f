"""The recaps: rewording one, and showing them to the table."""

from typing import Literal

from pydantic import Field

from sixgun.core.errors import SixgunError
from sixgun.referee.recaps import MOST_LINES, recaps_in
from sixgun.referee.state import Recap
from sixgun.referee.step import Command, Step


class SetRecap(Command):
    """Put your own words, which all players may read, in place of an ended scene's recap."""

    do: Literal["set_recap"] = "set_recap"
    scene: int = Field(description="The scene's number.")
    text: str = Field(max_length=2000, description="Five lines at most. With none, it is left out.")

    def apply(self, step: Step) -> str:
        game = step.game
        old = game.recaps.get(self.scene) or recaps_in(game).get(self.scene)
        if old is None:
            raise SixgunError(f"Scene {self.scene} has no recap. One is made when a scene ends.")
        lines = [each.strip() for each in self.text.splitlines() if each.strip()]
        if len(lines) > MOST_LINES:
            raise SixgunError(f"A recap has {MOST_LINES} lines at most, and this has {len(lines)}.")
        game.recaps[self.scene] = Recap(title=old.title, lines=lines)
        return "a change to the recap"


class ShowRecaps(Command):
    """Show the latest recaps on the shared screen and the phones, until play goes on."""

    do: Literal["show_recaps"] = "show_recaps"
    shown: bool = True

    def apply(self, step: Step) -> str:
        if self.shown and not recaps_in(step.game):
            raise SixgunError("There is no recap yet. One is made when a scene ends.")
        step.game.recaps_shown_at = step.game.pause if self.shown else None
        return f"{'showing' if self.shown else 'putting away'} the recaps"
