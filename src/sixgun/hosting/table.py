"""The table: the campaign in play, who holds which token, and the screens that are watching."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path

from pydantic_core import to_json

from sixgun.campaign.folder import make_usual
from sixgun.core.errors import SixgunError
from sixgun.core.text import listed, printable
from sixgun.hosting.odds_jobs import OddsJobs
from sixgun.hosting.screens import Screens
from sixgun.hosting.tokens import Role, Tokens
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_REFEREE, THE_TABLE, Stale, Viewer
from sixgun.rules.common.fighter import Fighter

SECONDS_BETWEEN_LOOKS = 1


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
        self._cast = desk.game.everyone()

    def switch(self, campaign: Path) -> None:
        """The referee keeps his link. Seats and invitations belong to each campaign."""
        desk = Desk(campaign)
        self.desk.close()
        self.desk, self.tokens = desk, Tokens(campaign, self.tokens.referee)
        self._cast = desk.game.everyone()
        make_usual(campaign)
        self.push()

    def role_of(self, token: str) -> Role | None:
        return self.tokens.role_of(token)

    def viewer(self, token: str) -> Viewer:
        """A seat comes from its token, and holds only those who are still player characters."""
        if self.role_of(token) == "referee":
            return THE_REFEREE
        if names := self.tokens.seat_of(token):
            everyone = self.desk.game.everyone()
            return Viewer(seat=tuple(n for n in names if n in everyone and everyone[n].player))
        return THE_TABLE

    def view(self, token: str) -> dict[str, object]:
        role = self.role_of(token)
        shown = self.desk.view(self.viewer(token))
        shown["role"] = role
        if role == "invitation":
            shown["free_seats"] = self.free_seats()
        if role == "referee":
            shown["referee"] |= {
                "campaign": printable(self.desk.path.stem),
                "seated": self.tokens.seated(),
                "phones": len(self._for_phones()),
            }
        return shown

    def view_as_json(self, token: str) -> str | None:
        return to_json(self.view(token)).decode() if self.role_of(token) else None

    def free_seats(self) -> list[str]:
        seated = self.tokens.seated()
        return [
            name
            for name, fighter in self.desk.game.everyone().items()
            if fighter.player and not fighter.hidden and name not in seated
        ]

    def take_seat(self, fighters: list[str]) -> str:
        free = self.free_seats()
        if not set(fighters) <= set(free):
            left = f"Free now: {listed(free)}." if free else "None is free now."
            raise Stale(f"That seat is not free. {left} The referee can free one.")
        token = self.tokens.take_seat(list(dict.fromkeys(fighters)))
        self.push()
        return token

    def free_seat(self, fighters: list[str]) -> None:
        self.tokens.free(fighters)
        self.push()

    def push(self) -> None:
        """Bring every screen up to date."""
        self._follow_renames()
        self.screens.push()
        self._pushed = self.desk.history.last

    def _follow_renames(self) -> None:
        """Told from the cast itself, so that an undo or a rename in a terminal counts too."""
        before, now = self._cast, self.desk.game.everyone()
        self._cast = now
        come = [fighter for name, fighter in now.items() if name not in before]
        for gone in (before[name] for name in self.tokens.seated() if name in before.keys() - now):
            if renamed := next((each for each in come if _same_but_for_name(gone, each)), None):
                come.remove(renamed)
                self.tokens.rename(gone.name, renamed.name)

    async def keep_up(self) -> None:
        """Show steps that another process adds, such as `sixgun undo` in a terminal."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            with suppress(SixgunError):  # the next command will say what is wrong with the file
                if self.desk.history.store.last_id() != self._pushed:
                    self.push()


def _same_but_for_name(one: Fighter, other: Fighter) -> bool:
    """One who is a side alone takes his side's name with him."""
    return one.but(id=other.id, name=other.name, side=other.side) == other
