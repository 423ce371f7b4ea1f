"""The referee's desk: a saved campaign that takes commands and gives views.

The terminal and the web table are two faces on this, and hold no game logic of their own.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError

from sixgun.campaign.changes import Document
from sixgun.campaign.history import History
from sixgun.campaign.store import Overtaken
from sixgun.core.errors import SixgunError
from sixgun.core.story import Told
from sixgun.core.text import listed
from sixgun.referee.commands.playing import carry_on
from sixgun.referee.game import Game
from sixgun.referee.log import story_for, version
from sixgun.referee.luck import Luck
from sixgun.referee.plans import planned
from sixgun.referee.referee_view import behind_the_screen, fighter_in_full
from sixgun.referee.step import THE_REFEREE, Command, NotAllowed, Stale, Step, Viewer
from sixgun.referee.views import is_sealed, view
from sixgun.rules.common.choices import ATTACK, HOLD
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.scene import Scene


class Desk:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.history = History(path)
        self._game: tuple[int, Game] | None = None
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
    def game(self) -> Game:
        """The present state, to read. Commands change a copy of their own."""
        self.history.refresh()
        if self._game is None or self._game[0] != self.history.last:
            self._game = (self.history.last, self._load(self.history.state))
        return self._game[1]

    def _load(self, state: Document) -> Game:
        try:
            return Game.load(state)
        except (ValidationError, KeyError, TypeError) as error:
            raise self.history.store.damaged() from error

    def _still_to_do(self, tap: str | None) -> bool:
        """Catch up with the file first: a twin of this tap that comes later then overtakes it."""
        self.history.refresh()
        return not (tap and self.history.store.has_tap(tap))

    def do(self, *commands: Command, by: Viewer = THE_REFEREE, tap: str | None = None) -> list[str]:
        """Carry out commands as one saved step, and give any notices for the one who asked.

        Commands that come again with the same `tap` count once.
        """
        if not by.referee and not all(command.for_players for command in commands):
            raise NotAllowed("Only the referee can do that.")
        history = self.history
        while commands and self._still_to_do(tap):
            step = Step(self._load(history.state), by, Luck(**history.luck))
            labels = []
            for command in commands:
                labels.append(command.apply(step))
                carry_on(step)
            with suppress(Overtaken):
                luck = step.luck.model_dump(mode="json")
                history.record(listed(labels), step.game.dump(), step.tellings, tap, luck)
                return step.notices
        return []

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
            undone, luck = history.latest(steps), Luck(**history.luck)
            if new_dice:
                luck.rerolls.append(self._load(history.state_before(undone[-1])).clock)
            with suppress(Overtaken):
                history.go_back_before(undone[-1], tap, luck.model_dump(mode="json"))
                return [step.label for step in undone]
        return []

    def view(self, viewer: Viewer = THE_REFEREE) -> dict[str, Any]:
        game = self.game
        shown = view(game, self.history.chapter(), viewer)
        if viewer.referee:
            undo = {"step": self.history.head, "undo": self.history.label}
            shown["referee"] = behind_the_screen(game) | undo
        return shown

    def fighter(self, name: str) -> dict[str, Any]:
        """All that the referee can see and set of one fighter."""
        return fighter_in_full(self.game, name)

    def chapter(self, viewer: Viewer = THE_REFEREE) -> list[list[Told]]:
        """Every passage that the viewer has heard since the latest scene was set."""
        game = self.game
        return [told for each in self.history.chapter() if (told := version(each, game, viewer))]

    def just_told(self, viewer: Viewer = THE_REFEREE) -> list[Told]:
        """What the latest step told."""
        game, events = self.game, self.history.latest(1)[0].events
        return story_for((event["told"] for event in events if "told" in event), game, viewer)

    def story(self, viewer: Viewer = THE_REFEREE) -> list[Told]:
        """The whole campaign's story."""
        game = self.game
        return story_for(self.history.story(), game, viewer)

    def roster(self) -> dict[str, Any]:
        """What `sixgun roster --json` prints."""
        game = self.game
        return {
            "fighters": {
                name: game.rule_set.report(fighter)
                | {key: getattr(fighter, key) for key in ("max_hp", "side", "player", "keep")}
                for name, fighter in game.everyone().items()
            }
        }

    def present_scene(self, *, blind: bool = False) -> Scene:
        """The open scene as it now stands, for the odds. A round under way is taken as over.

        With `blind`, no sealed target counts, since the figures would give it away.
        """
        game = self.game
        scene = game.open_scene
        if scene is None:
            raise SixgunError(f"{self.path}: no scene is open in this campaign.")
        if len(scene.fight.fighters) < 2:
            raise SixgunError("A scene needs two or more fighters before it has odds.")
        rules, fight = game.rule_set, scene.fight.copy()
        if scene.under_way and scene.under_way.beats:
            fighters = {name: each.after_the_round() for name, each in fight.fighters.items()}
            fight = replace(fight, stage=ORDINARY, fighters=fighters)
        if fight.stage == ORDINARY:
            fight.fight_on = True
        for fighter in fight.standing():
            secret = (blind and scene.sealed) or is_sealed(game, THE_REFEREE, fighter)
            plan = None if secret or scene.under_way else planned(rules, scene, fighter)
            if plan and plan.action == ATTACK:
                stance = {"stance": plan.stance} if plan.stance else {}
                fight.put(fighter.but(target=plan.target, **stance))
            elif plan and plan.action == HOLD:
                fight.put(fighter.but(hold_fire=True))
        return Scene(rules, fight, game.house_values, {}, title=scene.title)
