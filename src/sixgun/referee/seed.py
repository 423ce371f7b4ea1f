"""The seed of the dice that Sixgun rolls in a campaign."""

import secrets

from pydantic import BaseModel, Field

from sixgun.referee.run import dice_seed
from sixgun.referee.state import Clock, Game, SavedScene


class DiceSeed(BaseModel):
    """The campaign's secret, and where new dice were asked for. Undo leaves both as they are."""

    secret: str = Field(default_factory=lambda: secrets.token_hex(16))
    rerolls: list[Clock] = []  # each point from which the referee asked for new dice

    def at(self, scene: SavedScene, moment: str, clock: Clock) -> str:
        """The seed at one point of a scene. Only rerolls asked for by then change it."""
        rerolls = sum(since <= clock for since in self.rerolls[scene.old_rerolls :])
        return dice_seed(scene.seed, moment, rerolls)

    def outside_the_fight(self, game: Game, moment: str) -> str:
        """The seed for a roll from the dice box, with or without a scene."""
        if game.scene:
            return self.at(game.scene, moment, game.clock)
        return dice_seed(self.secret, moment, len(self.rerolls))
