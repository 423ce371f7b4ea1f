"""The table: the campaign in play, who holds which token, and the screens that are watching.

One request at a time has the table's `turn`, and works on a thread, so that the event loop stays
free. Every token's view is kept ready, so that looking never waits for someone else's turn.
"""

import asyncio
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import NotRequired, TypeVar, TypeVarTuple, cast

from sixgun.campaign.folder import make_usual
from sixgun.core.errors import SixgunError
from sixgun.core.text import listed
from sixgun.hosting.campaigns import Campaigns, size_of
from sixgun.hosting.file_jobs import log_of
from sixgun.hosting.jobs import Executors, JobQueue, OddsJobs
from sixgun.hosting.limits import MEGABYTE, AtOnce
from sixgun.hosting.screens import Screens
from sixgun.hosting.tokens import Role, Tokens
from sixgun.referee.commands import Unchoose
from sixgun.referee.desk import Desk
from sixgun.referee.log import markdown
from sixgun.referee.step import THE_REFEREE, THE_TABLE, Command, Notice, Stale, Viewer
from sixgun.referee.views.shapes import GameView
from sixgun.rules.common.fighter import Fighter

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class View(GameView):
    """All that one token's holder may see."""

    role: Role
    free_seats: NotRequired[list[str]]
    """For an invitation: the player characters whom nobody plays yet."""


class Table:
    def __init__(
        self,
        campaign: Path,
        campaigns: Campaigns,
        executors: Executors,
        for_phones: Callable[[], list[str]],
        referee: str | None = None,
    ) -> None:
        self.campaigns = campaigns
        self.tokens = Tokens(campaigns.token_folder, campaign, referee)
        self.screens = Screens()
        self._busy, self._scheduler = asyncio.Lock(), executors.threads
        self.odds_jobs = OddsJobs(executors.odds)
        self.file_jobs = JobQueue(executors.files, "this table's files")
        self.downloads = AtOnce(2, "Two downloads are under way. Wait for one to end.")
        self.readings = AtOnce(3, "Other text is still being read. Try again in a moment.")
        self.file_work = AtOnce(1, "A campaign is still being opened or copied. Try again soon.")
        self.users, self.last_used = 0, time.monotonic()
        self._for_phones = for_phones  # the addresses at which phones can reach the table
        self._pushed: object = None

    @property
    def campaign(self) -> Path:
        return self.tokens.campaign

    @cached_property
    def desk(self) -> Desk:
        """Only for whoever has the turn."""
        return self.first_desk()

    def first_desk(self) -> Desk:
        return self.adopt(Desk(self.campaign))

    def adopt(self, desk: Desk) -> Desk:
        """The referee keeps her link. Seats and invitations belong to each campaign."""
        if desk.path != self.campaign:
            self.tokens = Tokens(self.tokens.folder, desk.path, self.tokens.referee)
        desk.seats = lambda: [tuple(ids) for ids in self.tokens.seats.values()]
        desk.history.store.room = lambda: self.campaigns.room_for(desk.path)
        return desk

    def switch(self, desk: Desk) -> None:
        self._close_desk()
        self.desk = self.adopt(desk)
        make_usual(desk.path, self.campaigns.folder)
        self.push()

    def rename(self, campaign: Path, name: str) -> None:
        if campaign.resolve() != self.campaign.resolve():
            self.campaigns.rename(campaign, name)
            return
        self.put_back()
        self._close_desk()  # Windows cannot rename a file that is open
        self.tokens.campaign = self.campaigns.rename(campaign, name)
        self.switch(Desk(self.campaign))

    def put_back(self) -> None:
        """If the open campaign's file was deleted, write it again from what is still open."""
        if desk := vars(self).get("desk"):
            desk.history.store.put_back()

    def _close_desk(self) -> None:
        if desk := vars(self).pop("desk", None):
            desk.close()

    async def close(self) -> None:
        await self.run(self._close_desk)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        self.users += 1
        try:
            yield
        finally:
            self.users, self.last_used = self.users - 1, time.monotonic()

    def turn(self) -> AbstractAsyncContextManager[None]:
        return self._scheduler.turn(self._busy)

    async def run(self, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        async with self.turn():
            return await asyncio.to_thread(work, *arguments)

    def role_of(self, token: str) -> Role | None:
        return self.tokens.role_of(token)

    def viewer(self, token: str) -> Viewer:
        """A seat comes from its token, and holds only those who are still player characters."""
        if self.role_of(token) == "referee":
            return THE_REFEREE
        players = self._players(self.tokens.seat_of(token) or [])
        return Viewer(seat=tuple(each.id for each in players), phone=_fingerprint(token))

    def _players(self, ids: list[str]) -> list[Fighter]:
        return [each for each in map(self.desk.game.find, ids) if each and each.player]

    def _view(self, token: str) -> View:
        role, seated = self.role_of(token) or "screen", self.tokens.seated()
        shown = cast(View, {**self.desk.view(self.viewer(token), seated), "role": role})
        if role == "referee":
            shown["referee"]["campaign"] = self.campaigns.name(self.campaign)
            shown["referee"]["seated"] = [each.name for each in self._players(seated)]
            shown["referee"]["phones"] = len(self._for_phones())
        return shown

    def push(self) -> None:
        """Bring every token's view, and so every screen, up to date."""
        now = self._what_views_show()
        tokens = self.tokens
        views = {
            token: self._view(token) for token in (tokens.referee, *tokens.seats, tokens.screen)
        }
        shared, free = views[tokens.screen], self.free_seats()
        views[tokens.invitation] = {**shared, "role": "invitation", "free_seats": free}
        self.screens.show(views)
        self._pushed = now

    def do(
        self, *commands: Command, by: Viewer = THE_REFEREE, tap: str | None = None
    ) -> list[Notice]:
        """Take a step, and show it on every screen."""
        notices = self.desk.do(*commands, by=by, tap=tap)
        self.push()
        return notices

    def catch_up(self) -> None:
        """Show what has changed elsewhere, such as `sixgun undo` in a terminal."""
        if self._pushed != self._what_views_show():
            self.push()

    def _what_views_show(self) -> object:
        return self.desk.version, self.tokens.every_token(), self._for_phones()

    async def latest_view(self, token: str) -> GameView | None:
        """While someone has the turn, this is the view from before it. None for a dead token."""
        if not (self._busy.locked() and token in self.screens.views):
            await self.run(self.catch_up)
        return self.screens.views.get(token)

    async def log(self, token: str, *, for_players: bool) -> str:
        """A long campaign's is written in another process, while play goes on."""
        viewer = THE_TABLE if for_players else await self.run(self.viewer, token)
        if size_of(self.campaign) > MEGABYTE:
            return await self.file_jobs.run(log_of, self.campaign, viewer)
        return await self.run(lambda: markdown(self.desk.story(viewer)))

    def free_seats(self) -> list[str]:
        seated = self.tokens.seated()
        return [each.name for each in self.desk.playable() if each.id not in seated]

    def take_seat(self, fighters: list[str], tap: str | None = None) -> str:
        """The same `tap` gives the same seat again, for a phone that never heard the answer."""
        if token := self.tokens.taken_by(tap):
            return token
        free = self.free_seats()
        if not set(fighters) <= set(free):
            left = f"Free now: {listed(free)}." if free else "None is free now."
            raise Stale(f"That seat is not free. {left} The referee can free one.")
        token = self.tokens.take_seat(list(dict.fromkeys(self.desk.seat(*fighters).seat)), tap)
        self.push()
        return token

    def give_seat(self, name: str) -> str:
        """The referee hands out a seat that the invitation cannot offer, such as a hidden one."""
        ids = [each.id for each in self._players(list(self.desk.seat(name).seat))]
        if not ids or ids[0] in self.tokens.seated():
            raise Stale("That is not a player character with a free seat.")
        token = self.tokens.take_seat(ids)
        self.push()
        return token

    def free_seat(self, ids: Collection[str]) -> None:
        """Whoever takes the seat next chooses afresh."""
        self.desk.do(Unchoose(fighters=[each.name for each in self._players(list(ids))]))
        self.tokens.free(ids)
        self.push()

    def new_referee_token(self, key: str | None) -> str:
        """It is saved, and the old one is gone from the disk."""
        token = self.tokens.folder.new_token(key)
        self.tokens.folder.replace_everywhere(self.tokens.referee, token)
        return token

    def replace_referee_token(self, key: str | None) -> str:
        try:
            self.tokens.referee = token = self.new_referee_token(key)
        except OSError as error:
            raise SixgunError(f"A new link could not be saved: {error.strerror}.") from None
        self.screens.hang_up(lambda each: self.role_of(each) is None)
        return token


def own_tap(token: str, tap: str | None) -> str | None:
    """Two seats may give their taps the same name."""
    return tap and f"{_fingerprint(token)}:{tap}"


def _fingerprint(token: str) -> str:
    """Stands for a token in the campaign's file, which holds none."""
    return sha256(token.encode()).hexdigest()[:12]
