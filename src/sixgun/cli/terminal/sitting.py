"""One sitting at the terminal: whose eyes are on the screen, and who is to be asked next."""

from collections.abc import Iterable
from typing import Any

from sixgun.cli.printing import say
from sixgun.cli.terminal.keyboard import Keyboard
from sixgun.cli.terminal.page import Page, View
from sixgun.core.errors import SixgunError
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_REFEREE, THE_TABLE, Command, Viewer


class Sitting:
    """None of this is saved: the next question always follows from the campaign itself."""

    def __init__(self, desk: Desk, keys: Keyboard, *, table: bool, rounds: int | None) -> None:
        self.desk, self.keys, self.rounds = desk, keys, rounds
        self.page = self._story_page = Page(desk, THE_TABLE if table else THE_REFEREE)
        self._behind_the_screen = Page(desk, THE_REFEREE) if table else self.page
        self.to_ask: list[str] = []
        self.called_at: str | None = None  # the moment for which the players were last called
        self.concerning: str | None = None  # whom the present question is put to
        self._held_back: list[str] = []

    @property
    def view(self) -> View:
        """What the screen may show."""
        return self.page.view

    @property
    def referee(self) -> View:
        """What the referee knows. It steers the questions, and is not for printing."""
        return dict(self._behind_the_screen.view["referee"])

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
        away = view.get("referee", {}).get("offstage", []) if offstage else []
        return [card["name"] for card in (*view["fighters"], *away)]

    def sides(self) -> list[str]:
        return list(dict.fromkeys(card["side"] for card in self.view["fighters"]))

    def seat(self, name: str) -> dict[str, Any]:
        """A fighter's choices, as his own player would be offered them."""
        return dict(next(iter(self.desk.view(Viewer(seat=(name,)))["seat"]), {"options": []}))

    def do(self, *commands: Command, by: Viewer = THE_REFEREE, quiet: bool = False) -> None:
        """Take a step and show what came of it. Unless `quiet`, something is always said."""
        before = self.desk.history.last
        try:
            notices = self.desk.do(*commands, by=by)
        except SixgunError as error:
            if self._holds_back(str(error)):
                raise SixgunError("That cannot be done. The referee can peek to see why.") from None
            raise
        if not self.page.catch_up() and not quiet:
            done = "Done." if self.in_public else f"Done: {self.desk.history.label}."
            say(done if self.desk.history.last != before else "That changes nothing.", "dim")
        _notify(notice for notice in notices if not self._holds_back(notice))

    def open(self, commands: Iterable[Command]) -> None:
        """A scene's warnings may speak of anyone's numbers."""
        notices = self.desk.do(*commands)
        self.called_at = None
        self.page.catch_up()
        if self.in_public:
            self._held_back += notices
        else:
            _notify(notices)

    def _holds_back(self, message: str) -> bool:
        """A message for the referee that names someone hidden waits for his next peek."""
        unseen = (each.name for each in self.desk.game.everyone().values() if each.hidden)
        if secret := self.in_public and any(name in message for name in unseen):
            self._held_back.append(message)
        return secret

    def cover(self, viewer: Viewer) -> None:
        self.keys.cover()
        self.page = Page(self.desk, viewer)
        if not viewer.referee:
            self.page.skip_ahead()
            return
        self.page.catch_up()
        _notify(self._held_back)
        self._held_back = []

    def uncover(self) -> None:
        self.keys.uncover()
        self.page = self._story_page


def _notify(notices: Iterable[str]) -> None:
    for notice in notices:
        say(notice, "yellow")
