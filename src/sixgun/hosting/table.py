"""The table: the campaign in play, who holds which token, and the screens that are watching.

One request at a time has the table's `turn`, and works on a thread, so that the event loop stays
free. Every token's view is kept ready, so that looking never waits for someone else's turn.
"""

import asyncio
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from functools import cached_property, partial
from hashlib import sha256
from pathlib import Path
from typing import NotRequired, TypeVar, TypeVarTuple, cast

from sixgun.campaign.folder import make_usual
from sixgun.campaign.sizes import MEGABYTE
from sixgun.core.budget import checkpoint
from sixgun.core.errors import SixgunError
from sixgun.core.text import listed
from sixgun.hosting.campaigns import Campaigns, size_of
from sixgun.hosting.file_jobs import log_of
from sixgun.hosting.jobs import Executors, JobQueue, OddsJobs
from sixgun.hosting.limits import AtOnce, saving
from sixgun.hosting.marks import add_mark, without_mark
from sixgun.hosting.screens import Screens
from sixgun.hosting.tokens import Role, Tokens
from sixgun.hosting.turns import SECONDS_THOUGHT_SLOW, SECONDS_UNTIL_LONG
from sixgun.referee.commands import Unchoose
from sixgun.referee.desk import Desk
from sixgun.referee.log import markdown
from sixgun.referee.step import THE_REFEREE, THE_TABLE, Command, Notice, Stale, Viewer
from sixgun.referee.views.shapes import GameView

MOST_SEATS_AT_A_CLUB = 40  # every step builds a view for each

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class View(GameView):
    """All that one token's holder may see."""

    role: Role
    campaign_mark: NotRequired[str]
    """For the referee to send as `Sixgun-Campaign`, so that no other campaign is changed."""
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
        self.uploads = AtOnce(4, "Other pictures are still on their way. Try again in a moment.")
        self.file_work = AtOnce(1, "A campaign is still being opened or copied. Try again soon.")
        self.users, self.last_used = 0, time.monotonic()
        self._for_phones = for_phones  # the addresses at which phones can reach the table
        self._pushed: object = None
        self._slow_until = 0.0

    @property
    def campaign(self) -> Path:
        return self.tokens.campaign

    @property
    def at_a_club(self) -> bool:
        """Whether it shares a server, and so has limits on its work and its size."""
        return self.campaigns.quota is not None

    @cached_property
    def desk(self) -> Desk:
        """The open campaign. Use it only while you have the table's turn."""
        return self.first_desk()

    def first_desk(self) -> Desk:
        return self.adopt(Desk(self.campaign))

    def adopt(self, desk: Desk) -> Desk:
        """Connect a desk to this table, with that campaign's own seats and invitation."""
        if desk.path != self.campaign:
            self.tokens = Tokens(self.tokens.folder, desk.path, self.tokens.referee)
        desk.seats = lambda: [tuple(ids) for ids in self.tokens.seats.values()]
        # Not a closure over the desk: that cycle would keep a closed campaign in memory.
        desk.history.store.room = partial(self.campaigns.room_for, desk.path)
        desk.history.bounded = self.at_a_club
        return desk

    def switch(self, desk: Desk) -> None:
        """Go on with another campaign. The referee keeps her link."""
        with saving("The choice of campaign"):
            make_usual(self.campaigns.folder, desk.path)
        self._close_desk()
        self.desk = self.adopt(desk)
        self.push()

    def rename(self, campaign: Path, name: str) -> None:
        if campaign.resolve() != self.campaign.resolve():
            self.campaigns.rename(campaign, name)
            return
        self.put_back()
        self._close_desk()  # Windows cannot rename a file that is open
        self.tokens.campaign = self.campaigns.rename(campaign, name)
        self.push()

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
        """Keep the table from being closed as idle."""
        self.users += 1
        try:
            yield
        finally:
            self.users, self.last_used = self.users - 1, time.monotonic()

    def turn(self) -> AbstractAsyncContextManager[None]:
        return self._scheduler.turn(self._busy, lambda: time.monotonic() < self._slow_until)

    async def run(self, work: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """Wait for the table's turn, and do this work on a thread."""
        async with self.turn():
            return await asyncio.to_thread(work, *arguments)

    def role_of(self, token: str) -> Role | None:
        return self.tokens.role_of(token)

    def viewer(self, token: str) -> Viewer:
        """Whose token this is. A seat holds only those who are still player characters."""
        if self.role_of(token) == "referee":
            return THE_REFEREE
        players = self.desk.players(self.tokens.seat_of(token) or [])
        return Viewer(seat=tuple(each.id for each in players), phone=_fingerprint(token))

    def _view(self, token: str) -> View:
        checkpoint()
        role, seated = self.role_of(token) or "screen", self.tokens.seated()
        shown = cast(View, {**self.desk.view(self.viewer(token), seated), "role": role})
        if role == "referee":
            shown["referee"]["campaign"] = self.campaigns.name(self.campaign)
            shown["referee"]["seated"] = [each.name for each in self.desk.players(seated)]
            shown["referee"]["phones"] = len(self._for_phones())
            shown["campaign_mark"] = self.tokens.mark
            add_mark(shown, self.tokens.mark)
        return shown

    def push(self) -> None:
        """Bring every token's view, and so every screen, up to date."""
        with self.desk.history.held(), self._scheduler.overseeing():
            now, tokens = self._what_views_show(), self.tokens
            views = {t: self._view(t) for t in (tokens.referee, *tokens.seats, tokens.screen)}
            shared, free = views[tokens.screen], self.free_seats()
            views[tokens.invitation] = {**shared, "role": "invitation", "free_seats": free}
            self.screens.show(views)
        self._pushed = now

    def do(
        self, *commands: Command, by: Viewer = THE_REFEREE, tap: str | None = None
    ) -> list[Notice]:
        """Take a step, and show it on every screen."""
        commands = tuple(without_mark(each, self.tokens.mark) for each in commands)
        self._clear_freed_choices()
        started = time.thread_time()
        try:
            with self._scheduler.overseeing(may_refuse=self.at_a_club):
                notices = self.desk.do(*commands, by=by, tap=tap)
            self.push()
        finally:
            if time.thread_time() - started > SECONDS_UNTIL_LONG:
                self._slow_until = time.monotonic() + SECONDS_THOUGHT_SLOW
        return notices

    def undo(self, steps: int, *, new_dice: bool, at: int | None, tap: str | None) -> list[str]:
        """Take back steps, show it on every screen, and say which they were."""
        with self._scheduler.overseeing():
            labels = self.desk.undo(steps, new_dice=new_dice, at=at, tap=tap)
        self.push()
        return labels

    def catch_up(self) -> None:
        """Show what has changed elsewhere, such as `sixgun undo` in a terminal."""
        with suppress(SixgunError):  # a full disk must not keep anyone from looking
            self._clear_freed_choices()
        if self._pushed != self._what_views_show():
            self.push()

    def _what_views_show(self) -> object:
        tokens = self.tokens
        return self.desk.version, tokens.every_token(), tokens.seated(), self._for_phones()

    async def latest_view(self, token: str) -> GameView | None:
        """A token's view, or None for a dead token. It does not wait for a turn under way."""
        if not (self._busy.locked() and token in self.screens.views):
            await self.run(self.catch_up)
        return self.screens.views.get(token)

    async def log(self, token: str, *, for_players: bool) -> str:
        """The story as Markdown. A long one is written in a worker, while play goes on."""
        viewer = THE_TABLE if for_players else await self.run(self.viewer, token)
        if size_of(self.campaign) > MEGABYTE:
            return await self.file_jobs.run(log_of, self.campaign, viewer)
        return await self.run(lambda: markdown(self.desk.story(viewer)))

    def free_seats(self) -> list[str]:
        seated = self.tokens.seated()
        return [each.name for each in self.desk.playable() if each.id not in seated]

    def take_seat(self, fighters: list[str], tap: str | None = None, instead_of: str = "") -> str:
        """Give a token for these fighters. The same `tap` again gives the same token.

        A phone that has a seat gives it up for this one, and may name its fighters again.
        """
        if token := self.tokens.taken_by(tap):
            return token
        free = self.free_seats()
        if not set(fighters) <= {*free, *self.played_by(instead_of)}:
            left = f"Free now: {listed(free)}." if free else "None is free now."
            raise Stale(f"That seat is not free. {left} The referee can free one.")
        return self._new_seat(list(dict.fromkeys(self.desk.seat(*fighters).seat)), tap, instead_of)

    def played_by(self, token: str) -> list[str]:
        """The names of a seat's fighters. There are none for any other token."""
        return [each.name for each in self.desk.players(self.tokens.seat_of(token) or [])]

    def give_seat(self, name: str) -> str:
        """Give a token for any player character, even one whom the invitation may not offer."""
        ids = [each.id for each in self.desk.players(list(self.desk.seat(name).seat))]
        if not ids or ids[0] in self.tokens.seated():
            raise Stale("That is not a player character with a free seat.")
        return self._new_seat(ids)

    def _new_seat(self, ids: list[str], tap: str | None = None, instead_of: str = "") -> str:
        if self.at_a_club and len(self.tokens.seats.keys() - {instead_of}) >= MOST_SEATS_AT_A_CLUB:
            raise SixgunError(f"A table has {MOST_SEATS_AT_A_CLUB} seats. Free one first.")
        self._clear_freed_choices()
        token = self.tokens.take_seat(ids, tap, instead_of)
        self._clear_freed_choices()
        self.push()
        return token

    def free_seat(self, ids: Collection[str]) -> None:
        """Take these fighters from their phone. Whoever sits there next chooses afresh."""
        self.tokens.free(ids)
        self.catch_up()

    def _clear_freed_choices(self) -> None:
        """The second half of freeing a seat. After a crash or a full disk it is done later."""
        if freed := self.tokens.just_freed:
            self.desk.do(Unchoose(fighters=[each.name for each in self.desk.players(freed)]))
            self.tokens.choices_cleared()

    def new_referee_token(self, key: str | None) -> str:
        """Make and save a new token for the referee, in place of the old one."""
        token = self.tokens.folder.new_token(key)
        self.tokens.folder.replace_everywhere(self.tokens.referee, token, last=self.campaign)
        return token

    def replace_referee_token(self, key: str | None) -> str:
        with saving("A new link"):
            self.tokens.referee = token = self.new_referee_token(key)
        self.screens.hang_up(lambda each: self.role_of(each) is None)
        return token


def own_tap(token: str, tap: str | None) -> str | None:
    """A tap's name made unique to its seat, since two seats may pick the same name."""
    return tap and f"{_fingerprint(token)}:{tap}"


def _fingerprint(token: str) -> str:
    """A short hash of a token, for the campaign's file, which must hold no token."""
    return sha256(token.encode()).hexdigest()[:12]
