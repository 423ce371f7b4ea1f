"""The table: the campaign in play, who holds which token, and the screens that are watching."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic_core import to_json

from sixgun.campaign.folder import make_usual
from sixgun.core.errors import SixgunError
from sixgun.core.text import listed, printable
from sixgun.referee.desk import Desk
from sixgun.referee.step import THE_REFEREE, THE_TABLE, Stale, Viewer
from sixgun.rules.common.fighter import Fighter
from sixgun.web.doors import Doors
from sixgun.web.keys import Keys, same_token
from sixgun.web.oddsmaker import Oddsmaker

Role = Literal["referee", "seat", "invitation", "screen"]

MOST_BEHIND = 64  # a screen further behind than this is dropped, and reconnects to the present
MOST_SCREENS_A_TOKEN = 32
SECONDS_BETWEEN_LOOKS = 1


@dataclass(eq=False)
class Screen:
    token: str
    last_sent: str = ""
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)  # None: hang up


class Table:
    def __init__(self, desk: Desk, doors: Doors) -> None:
        self.desk, self.doors = desk, doors
        self.first_campaign = desk.path
        self.keys = Keys(desk.path)
        self.oddsmaker = Oddsmaker()
        self._screens: set[Screen] = set()
        self._pushed = -1
        self._cast = desk.game.everyone()

    def switch(self, campaign: Path) -> None:
        """The referee keeps his link. Seats and invitations belong to each campaign."""
        desk = Desk(campaign)
        self.desk.close()
        self.desk, self.keys = desk, Keys(campaign, self.keys.referee)
        self._cast = desk.game.everyone()
        make_usual(campaign)
        self.push()

    def role_of(self, token: str) -> Role | None:
        keys = self.keys
        if same_token(token, keys.referee):
            return "referee"
        if same_token(token, keys.invitation):
            return "invitation"
        if same_token(token, keys.screen):
            return "screen"
        return "seat" if keys.seat_of(token) else None

    def viewer(self, token: str) -> Viewer:
        """A seat comes from its token, and holds only those who are still player characters."""
        if self.role_of(token) == "referee":
            return THE_REFEREE
        if names := self.keys.seat_of(token):
            everyone = self.desk.game.everyone()
            return Viewer(seat=tuple(n for n in names if n in everyone and everyone[n].player))
        return THE_TABLE

    def view(self, token: str) -> dict[str, Any]:
        role = self.role_of(token)
        shown = self.desk.view(self.viewer(token))
        shown["role"] = role
        if role == "invitation":
            shown["free_seats"] = self.free_seats()
        if role == "referee":
            shown["referee"] |= {
                "campaign": printable(self.desk.path.stem),
                "seated": self.keys.seated(),
                "phones": len(self.doors.for_phones()),
            }
        return shown

    def free_seats(self) -> list[str]:
        seated = self.keys.seated()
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
        token = self.keys.take_seat(list(dict.fromkeys(fighters)))
        self.push()
        return token

    def free_seat(self, fighters: list[str]) -> None:
        self.keys.free(fighters)
        self.push()

    def has_room_for(self, token: str) -> bool:
        return sum(screen.token == token for screen in self._screens) < MOST_SCREENS_A_TOKEN

    @contextmanager
    def watching(self, token: str) -> Iterator[Screen]:
        screen = Screen(token)
        self._screens.add(screen)
        try:
            self._send([screen])
            yield screen
        finally:
            self._screens.discard(screen)

    def push(self) -> None:
        """Send each screen its whole view, but only if that has changed: a push is news too."""
        self._follow_renames()
        self._send(list(self._screens))
        self._pushed = self.desk.history.last

    def _send(self, screens: list[Screen]) -> None:
        views: dict[str, str] = {}
        for screen in screens:
            if self.role_of(screen.token) is None or screen.outbox.qsize() > MOST_BEHIND:
                self._screens.discard(screen)
                screen.outbox.put_nowait(None)
                continue
            if screen.token not in views:
                views[screen.token] = to_json(self.view(screen.token)).decode()
            if views[screen.token] != screen.last_sent:
                screen.last_sent = views[screen.token]
                screen.outbox.put_nowait(screen.last_sent)

    def _follow_renames(self) -> None:
        """Told from the cast itself, so that an undo or a rename in a terminal counts too."""
        before, now = self._cast, self.desk.game.everyone()
        self._cast = now
        come = [fighter for name, fighter in now.items() if name not in before]
        for gone in (before[name] for name in self.keys.seated() if name in before.keys() - now):
            if renamed := next((each for each in come if _same_but_for_name(gone, each)), None):
                come.remove(renamed)
                self.keys.rename(gone.name, renamed.name)

    async def keep_up(self) -> None:
        """Show steps that another process adds, such as `sixgun undo` in a terminal."""
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            with suppress(SixgunError):  # the next command will say what is wrong with the file
                if self.desk.history.store.last_id() != self._pushed:
                    self.push()


def _same_but_for_name(one: Fighter, other: Fighter) -> bool:
    """One who is a side alone takes his side's name with him."""
    return one.but(name=other.name, side=other.side) == other
