"""Saying whose a picture is. The state holds only its id, and no rule or story reads it."""

from typing import ClassVar, Literal

from sixgun.referee.commands.arguments import Name
from sixgun.referee.pictures import Ground, PictureId
from sixgun.referee.state import Game
from sixgun.referee.step import Command, Step


class SetPicture(Command):
    """Give a fighter an uploaded picture for a face, or take it away."""

    for_players: ClassVar[bool] = True  # only through /api/seat/picture, which picks the id
    do: Literal["set_picture"] = "set_picture"
    fighter: Name
    picture: PictureId | None

    def apply(self, step: Step) -> str:
        fighter = step.own(self.fighter)
        set_picture(step.game, fighter.id, self.picture)
        return f"a change to {fighter.name}'s picture"


def set_picture(game: Game, key: str, picture: str | None) -> None:
    """Set or remove a fighter's picture, and forget those of fighters who have gone."""
    pictures = game.pictures | {key: picture}
    game.pictures = {who: each for who, each in pictures.items() if each and game.find(who)}


class SetGround(Command):
    """Lay an uploaded picture under the scene's map, or take it away. Players see all of it."""

    do: Literal["set_ground"] = "set_ground"
    ground: Ground | None

    def apply(self, step: Step) -> str:
        step.scene.ground = self.ground
        return "a change to the map's picture"
