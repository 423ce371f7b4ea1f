"""A session of `sixgun play`: whose eyes are on the screen, and who is to be asked next."""

from collections.abc import Iterable
from re import Pattern

from sixgun.cli.printing import say
from sixgun.cli.terminal.keyboard import Keyboard
from sixgun.cli.terminal.page import Page
from sixgun.cli.terminal.words import Words
from sixgun.core.errors import SixgunError
from sixgun.referee.desk import Desk
from sixgun.referee.step import (
    THE_REFEREE,
    THE_REFEREE_IN_PUBLIC,
    THE_TABLE,
    Command,
    Notice,
    Stale,
    Viewer,
)
from sixgun.referee.views.fighter_shapes import OwnFighterView
from sixgun.referee.views.shapes import GameView, RefereeView, SceneView


class TerminalSession:
    """The terminal's own state. None is saved: the next question follows from the campaign."""

    def __init__(self, desk: Desk, keys: Keyboard, *, table: bool, rounds: int | None) -> None:
        self.desk, self.keys, self.rounds = desk, keys, rounds
        self.page = self._story_page = Page(desk, THE_TABLE if table else THE_REFEREE)
        self._behind_the_screen = Page(desk, THE_REFEREE) if table else self.page
        self.to_ask: list[str] = []
        self.called_at: str | None = None  # the moment for which the players were last called
        self.concerning: str | None = None  # whom the present question is put to
        self._held_back: list[Notice] = []  # until the referee's next peek

    @property
    def view(self) -> GameView:
        """What the screen may show."""
        return self.page.view

    @property
    def scene(self) -> SceneView:
        if self.view["scene"] is None:
            raise Stale("No scene is open.")
        return self.view["scene"]

    @property
    def referee(self) -> RefereeView:
        """What the referee knows. It steers the questions, and is not for printing."""
        return self._behind_the_screen.view["referee"]

    @property
    def due_to_choose(self) -> list[str]:
        """Those who are to be asked now, and not at a stop later in the round."""
        return [name for name in self.scene["to_ask"] if name not in self.scene["asked_later"]]

    @property
    def in_public(self) -> bool:
        return not self.page.viewer.referee

    @property
    def covered(self) -> bool:
        return self.page is not self._story_page

    @property
    def passing(self) -> bool:
        """Whether the laptop is going round for secret targets."""
        return self.covered and self.in_public

    def names(self, *, offstage: bool = False) -> list[str]:
        view = self.view
        away = self.referee.get("offstage", []) if offstage and not self.in_public else []
        return [card["name"] for card in (*view["fighters"], *away)]

    def sides(self) -> list[str]:
        return list(dict.fromkeys(card["side"] for card in self.view["fighters"]))

    def people(
        self, words: Words, question: str, until: Pattern[str] | None = None, *, due: bool = False
    ) -> list[str]:
        """Names, where a side stands for all of it who are in the fight, or `due` this round."""
        names = self.names()
        bands = (card["side"] for card in self.view["fighters"] if card["side"] != card["name"])
        sides = {f"{side}'s side" if side in names else side: side for side in bands}
        named = words.some_of([*names, *sides], question, until=until)
        found = (self._able_on(sides[each], due) if each in sides else [each] for each in named)
        return list(dict.fromkeys(name for each in found for name in each))

    def _able_on(self, side: str, due: bool) -> list[str]:
        """Those of it who fight; or, if none does, all who are on their feet."""
        able = [c for c in self.view["fighters"] if c["side"] == side and not c["state"]]
        if not able:
            raise SixgunError(f"Nobody of {side} is standing. Name those whom you mean.")
        plans = self.referee["plans"] if due else {}
        coming = [card for card in able if card["part"] == "arrives" and card["name"] in plans]
        fighting = [card for card in able if card["part"] == "fights" or card in coming]
        return [card["name"] for card in fighting or able]

    def seat(self, name: str) -> OwnFighterView:
        """A fighter's choices, as his own player would be offered them."""
        for seat in self.desk.view(self.desk.seat(name))["seat"]:
            return seat
        raise Stale(f"{name} is no longer here.")

    def do(self, *commands: Command, quiet: bool = False) -> None:
        """Take a step and show what came of it. Unless `quiet`, something is always said."""
        before = self.desk.version
        notices = self.desk.do(
            *commands, by=THE_REFEREE_IN_PUBLIC if self.in_public else THE_REFEREE
        )
        if not self.page.catch_up() and not quiet:
            done = "Done." if self.in_public else f"Done: {self.referee['undo']}."
            say(done if self.desk.version != before else "That changes nothing.", "dim")
        self._notify(notices)

    def open(self, commands: Iterable[Command]) -> None:
        self.do(*commands, quiet=True)
        self.called_at = None

    def _notify(self, notices: Iterable[Notice]) -> None:
        for notice in notices:
            if notice.secret and self.in_public:
                self._held_back.append(notice)
            else:
                say(notice, "yellow")

    def cover(self, viewer: Viewer) -> None:
        self.keys.cover()
        self.page = Page(self.desk, viewer)
        if not viewer.referee:
            self.page.skip_ahead()
            return
        self.page.catch_up()
        self._notify(self._held_back)
        self._held_back = []

    def uncover(self) -> None:
        self.keys.uncover()
        self.page = self._story_page
