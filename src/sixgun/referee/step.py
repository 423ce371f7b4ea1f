"""A step in the making: the game being changed, who is changing it, and what has been told."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, ValidationError

from sixgun.core.errors import SixgunError
from sixgun.core.naming import which
from sixgun.core.story import Told
from sixgun.referee.game import Game, SavedScene
from sixgun.referee.luck import Luck
from sixgun.rules.common.events import REFEREE, Audience, Event
from sixgun.rules.common.ruleset import RuleSet

TABLE = Audience()
TABLE_WITH_NUMBERS = Audience(npc_numbers=True)


class Stale(SixgunError):
    """The command answers something that is no longer being asked."""


class NotAllowed(SixgunError):
    """A player tried what only the referee, or another player, may do."""


@dataclass(frozen=True)
class Viewer:
    """The referee, a player with the fighters of his seat, or (with neither) the whole table."""

    referee: bool = False
    seat: tuple[str, ...] = ()

    def acts_for(self, name: str) -> bool:
        return self.referee or name in self.seat


THE_REFEREE = Viewer(referee=True)
THE_TABLE = Viewer()


@dataclass
class Step:
    game: Game
    by: Viewer
    luck: Luck
    tellings: list[dict[str, Any]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)  # for the one who gave the command
    strict: bool = False  # whether a written roll that its die does not have is an error

    @property
    def rules(self) -> RuleSet[Any, Any]:
        return self.game.rule_set

    @property
    def house(self) -> Any:
        return self.game.house_in_force

    @property
    def scene(self) -> SavedScene:
        if self.game.open_scene is None:
            raise Stale("No scene is open.")
        return self.game.open_scene

    def between_rounds(self, what: str) -> None:
        scene = self.game.open_scene
        if scene and scene.rolling:
            raise SixgunError(f"{what} must wait until these dice are resolved.")

    def fighter(self, name: str) -> Any:
        """Someone in the open scene."""
        cast = self.scene.fight.fighters
        if name in self.game.offstage and name not in cast:
            raise SixgunError(f"{name} is not in this scene.")
        return cast[which(name, cast)]

    def own(self, name: str) -> str:
        """The name, if the one giving the command may act for it. Nothing else is given away."""
        if not self.by.acts_for(name):
            raise NotAllowed("You can act only for your own fighters.")
        return which(name, self.game.everyone()) if self.by.referee else name

    def tell(self, events: Iterable[Event], *, opens: bool = False, private: bool = False) -> int:
        """Add a passage to the story, told afresh for each audience, and give its number."""
        events = list(events)

        def told(to: Audience) -> list[Told]:
            heard = events if to.referee or not private else []
            return [each for event in heard for each in event.tell(to)]

        unseen = [f.name for f in self.game.everyone().values() if f.hidden and f.player]
        self.game.passages += 1
        passage = {
            "id": self.game.passages,
            "opens": opens,
            "referee": told(REFEREE),
            "table": told(TABLE),
            "numbers": told(TABLE_WITH_NUMBERS),
            "own": {name: told(Audience(own=name)) for name in unseen},
        }
        self.tellings.append({"told": passage})
        return self.game.passages


class Command(BaseModel):
    """Something asked of the referee's layer. A refused command changes nothing."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    for_players: ClassVar[bool] = False

    def apply(self, step: Step) -> str:
        """Carry the command out, and say in a few words what undo would take back."""
        raise NotImplementedError


@contextmanager
def plain_refusals() -> Iterator[None]:
    """For a face that builds commands from what was typed: a value out of bounds is bad input."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise SixgunError(f"{first['loc'][0]}: {first['msg']}.") from error
