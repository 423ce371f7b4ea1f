"""What the program's dice are made from in saved play."""

import secrets

from pydantic import BaseModel, Field

from sixgun.referee.run import dice_seed
from sixgun.referee.state import Clock, Game, SavedScene


class DiceSeed(BaseModel):
    """Undo does not take this back."""

    secret: str = Field(default_factory=lambda: secrets.token_hex(16))
    rerolls: list[Clock] = []  # each point from which the referee asked for new dice

    def at(self, scene: SavedScene, moment: str, clock: Clock) -> str:
        """New dice begin where they were asked for, so going further back finds the old ones."""
        rerolls = sum(since <= clock for since in self.rerolls[scene.old_rerolls :])
        return dice_seed(scene.seed, moment, rerolls)

    def outside_the_fight(self, game: Game, moment: str) -> str:
        """For dice that need no scene."""
        if game.scene:
            return self.at(game.scene, moment, game.clock)
        return dice_seed(self.secret, moment, len(self.rerolls))
