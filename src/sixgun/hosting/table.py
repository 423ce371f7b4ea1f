"""The table: the campaign in play, who holds which token, and the screens that are watching."""

import asyncio
from collections.abc import Callable, Collection
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path
from typing import NotRequired, cast

from pydantic_core import to_json

from sixgun.campaign.folder import make_usual
from sixgun.core.errors import SixgunError
from sixgun.core.text import listed, printable
from sixgun.hosting.odds_jobs import OddsJobs
from sixgun.hosting.screens import Screens
from sixgun.hosting.tokens import Role, Tokens
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_REFEREE, Stale, Viewer
from sixgun.referee.views.shapes import GameView
from sixgun.rules.common.fighter import Fighter

SECONDS_BETWEEN_LOOKS = 1


class View(GameView):
    """All that one token's holder may see."""

    role: Role
    free_seats: NotRequired[list[str]]
    """For an invitation: the player characters whom nobody plays yet."""


class Table:
    def __init__(
        self, desk: Desk, executor: Executor, for_phones: Callable[[], list[str]] = list
    ) -> None:
        self.desk = desk
        self.first_campaign = desk.path
        self.tokens = Tokens(desk.path)
        self.odds_jobs = OddsJobs(executor)
        self.screens = Screens(self.view_as_json)
        self._for_phones = for_phones  # the addresses at which phones can reach the table
        self._pushed = -1

    def switch(self, campaign: Path) -> None:
        """The referee keeps his link. Seats and invitations belong to each campaign."""
        desk = Desk(campaign)
        self.desk.close()
        self.desk, self.tokens = desk, Tokens(campaign, self.tokens.referee)
        make_usual(campaign)
        self.push()

    def role_of(self, token: str) -> Role | None:
        return self.tokens.role_of(token)

    def viewer(self, token: str) -> Viewer:
        """A seat comes from its token, and holds only those who are still player characters."""
        if self.role_of(token) == "referee":
            return THE_REFEREE
        return Viewer(
            seat=tuple(each.id for each in self._players(self.tokens.seat_of(token) or []))
        )

    def _players(self, ids: list[str]) -> list[Fighter]:
        return [each for each in map(self.desk.game.find, ids) if each and each.player]

    def view(self, token: str) -> View:
        role, seated = self.role_of(token) or "screen", self.tokens.seated()
        shown = cast(View, {**self.desk.view(self.viewer(token), seated), "role": role})
        if role == "invitation":
            shown["free_seats"] = self.free_seats()
        if role == "referee":
            shown["referee"]["campaign"] = printable(self.desk.path.stem)
            shown["referee"]["seated"] = [each.name for each in self._players(seated)]
            shown["referee"]["phones"] = len(self._for_phones())
        return shown

    def view_as_json(self, token: str) -> str | None:
        return to_json(self.view(token)).decode() if self.role_of(token) else None

    def free_seats(self) -> list[str]:
        seated = self.tokens.seated()
        return [
            name
            for name, fighter in self.desk.game.everyone().items()
            if fighter.player and not fighter.hidden and fighter.id not in seated
        ]

    def take_seat(self, fighters: list[str]) -> str:
        free = self.free_seats()
        if not set(fighters) <= set(free):
            left = f"Free now: {listed(free)}." if free else "None is free now."
            raise Stale(f"That seat is not free. {left} The referee can free one.")
        token = self.tokens.take_seat(list(dict.fromkeys(self.desk.seat(*fighters).seat)))
        self.push()
        return token

    def free_seat(self, ids: Collection[str]) -> None:
        self.tokens.free(ids)
        self.push()

    def push(self) -> None:
        """Bring every screen up to date."""
        self.screens.push()
        self._pushed = self.desk.history.last

    async def keep_up(self) -> None:
        """Show steps that another process adds, such as `sixgun undo` in a terminal."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            with suppress(SixgunError):  # the next command will say what is wrong with the file
                if self.desk.history.store.last_id() != self._pushed:
                    self.push()
