"""The referee's desk: a saved campaign that takes commands and gives views.

The terminal and the web table are two faces on this, and hold no game logic of their own.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from sixgun.campaign.changes import Document
from sixgun.campaign.history import History
from sixgun.campaign.store import Overtaken
from sixgun.core.errors import SixgunError
from sixgun.core.fields import Values
from sixgun.core.story import Told
from sixgun.core.text import listed
from sixgun.reading.recruits import recruits
from sixgun.referee.commands.playing import carry_out
from sixgun.referee.log import as_told_to, story_for, whole_story
from sixgun.referee.outlook import as_it_stands
from sixgun.referee.prep.offers import waiting_offers
from sixgun.referee.prep.rehearsal import Purpose, Rehearsal
from sixgun.referee.prep.state import Keys, Prep, check_prep
from sixgun.referee.recaps import recap_story
from sixgun.referee.saving import house_of
from sixgun.referee.seed import DiceSeed
from sixgun.referee.state import Game
from sixgun.referee.step import (
    THE_REFEREE,
    THE_TABLE,
    Command,
    NotAllowed,
    Notice,
    Stale,
    Step,
    Viewer,
)
from sixgun.referee.views.everyone import view
from sixgun.referee.views.fighter_shapes import FighterInFull
from sixgun.referee.views.party import party_view
from sixgun.referee.views.referee import behind_the_screen, fighter_in_full, movable_shot
from sixgun.referee.views.shapes import GameView, MovableShot
from sixgun.referee.views.story import Audiences
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.scene import Scene

if TYPE_CHECKING:
    from sixgun.reading.people import Reading


class Desk:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.history = History(path)
        self.seats: Callable[[], list[tuple[str, ...]]] = list  # whoever hosts the table knows them
        self._game: tuple[int, Game] | None = None
        self._audiences = Audiences()
        self._checked_prep: Document = {}
        try:
            self.game  # noqa: B018 - a bad file is refused here and now
        except SixgunError:
            self.close()
            raise

    def close(self) -> None:
        self.history.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def version(self) -> int:
        """Goes up with each step, undo or change of prep, from any program."""
        self.history.refresh()
        return self.history.version

    @property
    def game(self) -> Game:
        """The present state, to read. Commands change a copy of their own."""
        self.history.refresh()
        return self._played()

    @property
    def rules(self) -> Rules:
        """The game that is played. A campaign that has none yet is an error."""
        return self.game.rule_set

    @property
    def prep(self) -> Prep:
        """The shelf, the stock and the players' papers, to read."""
        self.game  # noqa: B018 - catches up with the file, and checks it
        return Prep(self.history.prep)

    def _before_play(self) -> Game | None:
        state = self.history.before_play()
        return self._load(state) if state else None

    def _played(self) -> Game:
        latest = self.history.version
        if self._game is None or self._game[0] != latest:
            self._game = (latest, self._load(self.history.state))
        return self._game[1]

    def _load(self, state: Document) -> Game:
        """A campaign that has played no scene yet takes its game from what is prepared for it."""
        try:
            if self._checked_prep is not self.history.prep:
                check_prep(self.history.prep)
                self._checked_prep = self.history.prep
            rules = state.get("rules") or Prep(self.history.prep).rules
            return Game.load({"house": {}, **state, "rules": rules})
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise self.history.store.damaged() from error

    def _still_to_do(self, tap: str | None) -> bool:
        """Catch up with the file first: a twin of this tap that comes later then overtakes it."""
        self.history.refresh()
        return not (tap and self.history.store.has_tap(tap))

    def do(
        self, *commands: Command, by: Viewer = THE_REFEREE, tap: str | None = None
    ) -> list[Notice]:
        """Carry out commands as one saved step, and give any notices for the one who asked.

        Commands that come again with the same `tap` count once.
        """
        if not by.referee and not all(command.for_players for command in commands):
            raise NotAllowed("Only the referee can do that.")
        history = self.history
        while commands and self._still_to_do(tap):
            before = self._played()
            step = self.new_step(by)
            labels = [carry_out(step, command) for command in commands]
            state, seed = step.game.dump(), step.seed.model_dump(mode="json")
            with suppress(Overtaken):
                if step.tellings or step.game != before:  # or else it is no step
                    label = listed(filter(None, labels))
                    history.record(label, state, step.tellings, tap, seed, step.prep.changes)
                elif step.prep.changes:
                    history.record_prep(step.prep.changes, tap)
                return step.notices
        return []

    def new_step(self, by: Viewer = THE_REFEREE) -> Step:
        """A step on a copy of the state as it was last read. Only `do` saves one."""
        history = self.history
        game, seed = self._load(history.state), DiceSeed(**history.seed)
        return Step(game, by, seed, Prep(history.prep), self._before_play, self.seats())

    def rehearsal(
        self, name: str, purpose: Purpose = "playing", *, house: Keys | None = None
    ) -> Rehearsal:
        """A scene on the shelf, as it would open now. Nothing is saved."""
        game, prep = self.game, self.prep
        return Rehearsal(game, prep, prep.shelved(name), purpose, house)

    def shot(self, shooter: str) -> MovableShot:
        """Where a shot of the latest round could be moved to."""
        self.history.refresh()
        return movable_shot(self.new_step(), shooter)

    def playable(self) -> list[Fighter]:
        """Those whom an invitation may choose among."""
        everyone = self.game.everyone().values()
        return [f for f in everyone if f.player and f.status != Status.DEAD and THE_TABLE.sees(f)]

    def undo(
        self,
        steps: int = 1,
        *,
        new_dice: bool = False,
        at: int | None = None,
        tap: str | None = None,
    ) -> list[str]:
        """Take back steps, and say which. `at` is the view's `step`, against a double tap."""
        history = self.history
        while self._still_to_do(tap):
            if at not in (None, history.head):
                raise Stale("Something else has happened since. Have another look, then undo.")
            undone, seed = history.latest(steps), DiceSeed(**history.seed)
            if new_dice:
                seed.rerolls.append(self._load(history.state_before(undone[-1])).clock)
            with suppress(Overtaken):
                history.go_back_before(undone[-1], tap, seed.model_dump(mode="json"))
                return [step.label for step in undone]
        return []

    def view(self, viewer: Viewer = THE_REFEREE, seated: Collection[str] = ()) -> GameView:
        """`seated` holds the ids of those whose players have a phone."""
        game = self.game
        shown = view(game, self.history.chapter(), viewer, self._audiences)
        if viewer.referee:
            behind = behind_the_screen(game, seated)
            shown["referee"] = {**behind, "step": self.history.head, "undo": self.history.label}
            shown["referee"]["prep"] = self.history.last_prep
            offers = waiting_offers(game, Prep(self.history.prep)).values()
            shown["referee"]["offers"] = [str(offer["sheet"].get("name")) for offer in offers]
            if game.rules:
                shown["referee"]["party"] = party_view(game)
        return shown

    def house_rules(self) -> tuple[Rules, Values, Values]:
        """The game, its newest house rules (which may wait for the dice), and the campaign's."""
        game, scene = self.game, self.game.open_scene
        rules, newest = game.rule_set, (scene.next_house or scene.house) if scene else game.house
        return rules, house_of(rules, newest).values, house_of(rules, game.house).values

    def players(self, ids: Iterable[str]) -> list[Fighter]:
        """Those with these ids who are still player characters."""
        return [each for each in map(self.game.find, ids) if each and each.player]

    def add_picture(self, webp: bytes) -> str:
        """Keep a picture in the campaign's file, and give its id. It is no step."""
        return self.history.store.add_picture(webp)

    def picture(self, picture_id: str) -> bytes | None:
        return self.history.store.picture(picture_id)

    def clear_pictures(self) -> int:
        """Delete the pictures that only an undo of play could show again, and say how many."""
        self.history.refresh()
        return self.history.store.keep_only_pictures_in(self.history.state, self.history.prep)

    def seat(self, *names: str) -> Viewer:
        """The viewer who plays these fighters."""
        everyone = self.game.everyone()
        return Viewer(seat=tuple(everyone[name].id for name in names if name in everyone))

    def people_reader(self) -> "Callable[[bytes | str, str], Reading]":
        """Reads a paste or a file, with its name, for `add_fighters`. Any thread may call it."""
        from sixgun.reading.people import read_people  # most commands have no need of it

        rules, house = self.game.rule_set, self.game.house_in_force.played
        return lambda data, source: read_people(data, rules, house, source)

    def recruits(self, count: int) -> list[dict[str, object]]:
        """New gunfighters, ready for `add_fighters`. Nothing is added."""
        game = self.game
        return recruits(game.rule_set, game.house_in_force.played, count, None, game.everyone())

    def fighter(self, name: str, *, as_player: bool = False) -> FighterInFull:
        """All that the referee can see and set of one fighter."""
        return fighter_in_full(self.game, name, as_player=as_player)

    def chapter(self, viewer: Viewer = THE_REFEREE) -> list[list[Told]]:
        """Every passage that the viewer has heard since the latest scene was set."""
        game = self.game
        return [told for each in self.history.chapter() if (told := as_told_to(each, game, viewer))]

    def just_told(self, viewer: Viewer = THE_REFEREE) -> list[Told]:
        """What the latest step told."""
        game, events = self.game, self.history.latest(1)[0].events
        return story_for((event["told"] for event in events if "told" in event), game, viewer)

    def story(self, viewer: Viewer = THE_REFEREE) -> list[Told]:
        """The whole campaign's story."""
        game = self.game
        return whole_story(self.history.story_backwards(), game, viewer)

    def recaps(self) -> list[Told]:
        """Each scene's title and a few lines, which all players may read."""
        game = self.game
        return recap_story(game, self.history.story_backwards())

    def roster(self) -> dict[str, dict[str, dict[str, object]]]:
        """What `sixgun roster --json` prints."""
        game = self.game
        return {
            "fighters": {
                name: game.rule_set.report(fighter)
                | {key: getattr(fighter, key) for key in ("max_hp", "side", "player", "keep")}
                | {"dollars": fighter.dollars}
                | ({"place": fighter.place} if game.scene and game.scene.fight.places else {})
                for name, fighter in game.everyone().items()
            }
        }

    def roster_rows(self) -> list[tuple[str, ...]]:
        """The same people in words: each one's name, side, part, status and condition."""
        return [
            (
                each.name,
                "" if each.side == each.name else each.side,
                "player" if each.player else "kept" if each.keep else "",
                each.state or each.status.value,
                self.rules.numbers(each),
            )
            for each in self.game.everyone().values()
        ]

    def present_scene(self, *, blind: bool = False) -> Scene:
        """The open scene as it now stands, for the odds."""
        game = self.game
        if game.open_scene is None:
            raise SixgunError(f"{self.path}: no scene is open in this campaign.")
        return as_it_stands(game, game.open_scene, blind=blind)
