"""A step in the making: the game being changed, who is changing it, and what has been told."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar

from pydantic import BaseModel, ConfigDict, ValidationError

from sixgun.campaign.history import Passage, Telling
from sixgun.core.budget import checkpoint
from sixgun.core.errors import SixgunError
from sixgun.core.naming import which
from sixgun.core.story import Told, with_secrets_marked
from sixgun.referee.prep.state import Prep
from sixgun.referee.seed import DiceSeed
from sixgun.referee.state import Game, SavedScene
from sixgun.rules.common.events import REFEREE, Audience, Event
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules

PLAYERS = Audience()
PLAYERS_WITH_NUMBERS = Audience(npc_numbers=True)


class Stale(SixgunError):
    """The command answers something that is no longer being asked."""


class NotAllowed(SixgunError):
    """A player tried what only the referee, or another player, may do."""


class Notice(str):
    """A sentence for the one who gave a command. A secret one is for the referee's eyes alone."""

    secret = False


@dataclass(frozen=True)
class Viewer:
    """The referee, a player with the ids of her seat, or (with neither) the whole table."""

    referee: bool = False
    seat: tuple[str, ...] = ()
    in_public: bool = False  # the referee, giving commands at a screen that players can see
    phone: str = ""  # tells a seat from one that held the same fighters before it

    def acts_for(self, key: str) -> bool:
        return self.referee or key in self.seat

    @property
    def behind_the_screen(self) -> bool:
        """Whether hidden places may be shown and named."""
        return self.referee and not self.in_public

    def sees(self, fighter: Fighter) -> bool:
        return PLAYERS.sees(fighter) or (self.acts_for(fighter.id) and not self.in_public)


THE_REFEREE = Viewer(referee=True)
THE_REFEREE_IN_PUBLIC = Viewer(referee=True, in_public=True)
THE_TABLE = Viewer()


def seat_key(ids: Iterable[str]) -> str:
    """What a telling for the player of these fighters is saved under."""
    return "\n".join(sorted(ids))


@dataclass
class Step:
    game: Game
    by: Viewer
    seed: DiceSeed
    prep: Prep = field(default_factory=lambda: Prep({}))
    before_play: Callable[[], Game | None] = lambda: None  # the game as the latest scene began
    seats: Sequence[tuple[str, ...]] = ()  # the ids of those whom each phone plays
    tellings: list[Telling] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    added: list[str] = field(default_factory=list)  # the ids of those added or updated
    namesakes: list[str] = field(default_factory=list)  # the kept whose names were added again
    # By id, the names that this step began with, for those whom it has renumbered.
    called: dict[str, str] = field(default_factory=dict)
    strict: bool = False  # whether a written roll that its die does not have is an error

    @property
    def rules(self) -> Rules:
        return self.game.rule_set

    @property
    def house(self) -> object:
        return self.game.house_in_force.played

    @property
    def scene(self) -> SavedScene:
        if self.game.open_scene is None:
            raise Stale("No scene is open.")
        return self.game.open_scene

    def between_rounds(self, what: str) -> None:
        scene = self.game.open_scene
        if scene and scene.rolling:
            raise SixgunError(f"{what} must wait until these dice are resolved.")

    def between_calls(self) -> None:
        if self.scene.call:
            raise SixgunError("Your last call still wants its dice. Enter them, or undo it.")

    def known(self, among: Iterable[Fighter]) -> dict[str, Fighter]:
        """By name, those whom the giver of the command sees. No error can then name another."""
        return {self.called.get(each.id, each.name): each for each in among if self.by.sees(each)}

    def one_of(self, typed: str, among: Iterable[Fighter], what: str = "fighter") -> Fighter:
        known = self.known(among)
        return known[which(typed, known, what)]

    def anyone(self, typed: str) -> Fighter:
        """Someone in the latest scene, or on the roster."""
        return self.one_of(typed, self.game.everyone().values())

    def fighter(self, typed: str) -> Fighter:
        """Someone in the open scene."""
        cast = self.scene.fight.fighters.values()
        if typed not in self.known(cast) and typed in self.known(self.game.offstage.values()):
            raise SixgunError(f"{typed} is not in this scene.")
        return self.one_of(typed, cast)

    def fighters(self, names: Iterable[str], *, roster_too: bool = False) -> list[Fighter]:
        """Several in the open scene, each once however often he is named."""
        found = map(self.anyone if roster_too else self.fighter, names)
        return list({each.id: each for each in found}.values())

    def side(self, typed: str) -> str:
        cast = self.known(self.scene.fight.fighters.values())
        return which(typed, dict.fromkeys(each.side for each in cast.values()), "side")

    def own(self, name: str) -> Fighter:
        """Someone whom the giver of the command may act for. Nothing else is given away."""
        if self.by.referee:
            return self.anyone(name)
        for fighter in filter(None, map(self.game.find, self.by.seat)):
            if fighter.name == name:
                return fighter
        raise NotAllowed("You can act only for your own fighters.")

    def notify(self, *texts: str, about: Fighter | None = None, secret: bool = False) -> None:
        for notice in map(Notice, texts):
            notice.secret = secret or bool(about and not PLAYERS.sees(about))
            her_own = about is not None and about.id in self.by.seat and not secret
            if self.by.referee or her_own or not notice.secret:
                self.notices.append(notice)

    def tell(self, events: Iterable[Event], *, opens: bool = False, private: bool = False) -> int:
        """Add a passage to the story, told afresh for each audience, and give its number."""
        checkpoint()
        events = list(events)

        public = [[] if private else list(event.tell(PLAYERS)) for event in events]

        def told(to: Audience) -> list[Told]:
            heard = zip(events, public, strict=True) if to.referee or not private else ()
            if to.npc_numbers:  # it is the table itself, knowing more
                return [each for event, _ in heard for each in event.tell(to)]
            return [each for e, known in heard for each in with_secrets_marked(e.tell(to), known)]

        table, game = [each for known in public for each in known], self.game
        about = game.cast if game.open_scene else game.everyone()
        unseen = [f.id for f in about.values() if f.player and not PLAYERS.sees(f)]
        together = (seat for seat in self.seats if sum(key in unseen for key in seat) > 1)
        seats = [*((key,) for key in unseen), *together]
        own = {seat_key(seat): told(Audience(own=seat)) for seat in seats}
        self.game.passages += 1
        passage: Passage = {
            "id": self.game.passages,
            "opens": opens,
            "referee": told(REFEREE),
            "table": table,
            "numbers": told(PLAYERS_WITH_NUMBERS),
            "own": {key: heard for key, heard in own.items() if heard != table},
        }
        self.tellings.append({"told": passage})
        return self.game.passages


class Command(BaseModel):
    """Something asked of the referee's layer. A refused command changes nothing."""

    # Only text with a bound is checked for halves of a character, which no screen could be sent.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, str_min_length=0)

    for_players: ClassVar[bool] = False
    between_rounds: ClassVar[str] = ""  # what to call it, if it must wait for any dice under way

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
