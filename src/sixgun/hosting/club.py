"""The many tables of `sixgun host`. They open on demand, and close when idle."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sixgun.campaign.folder import SUFFIX, make_usual, name_of, usual_campaign
from sixgun.core.errors import SixgunError
from sixgun.core.text import counted
from sixgun.hosting.campaigns import Campaigns
from sixgun.hosting.club_folder import PREFIX, ClubFolder, TableFolder
from sixgun.hosting.jobs import Executors
from sixgun.hosting.limits import Busy, Quota, RateLimiter, saving
from sixgun.hosting.table import Table
from sixgun.hosting.tables import Tables, log
from sixgun.hosting.tokens import Role, same_token
from sixgun.referee.desk import Desk
from sixgun.referee.step import NotAllowed

SECONDS_IDLE = 300


@dataclass(frozen=True)
class ClubSettings:
    password: str | None  # None: anyone may start a table
    most_tables: int
    quota: Quota


class ClubTable(Table):
    """A table at a club. Its referee's token is in a file that the host may replace or remove."""

    def __init__(self, club: "Club", folder: TableFolder, referee: str) -> None:
        campaigns = Campaigns(folder.path, folder.tokens, quota=club.settings.quota)
        campaign = usual_campaign(folder.path)
        super().__init__(campaign, campaigns, club.executors, club.for_phones, referee)
        self.folder, self.removed = folder, False

    def role_of(self, token: str) -> Role | None:
        return None if self.removed else super().role_of(token)

    def first_desk(self) -> Desk:
        """Open the usual campaign, or else an empty stand-in, so she can reach her others."""
        try:
            return super().first_desk()
        except SixgunError as error:
            log.error("table %s opens a new campaign instead: %s", self.folder.name, error)
        stand_in = self.campaigns.add_beyond_quota(f"Stand-in for {name_of(self.campaign)}")
        with saving("A stand-in campaign"):
            make_usual(self.folder.path, stand_in)
        return self.adopt(Desk(stand_in))

    def new_referee_token(self, key: str | None) -> str:
        log.info("table %s has a new link", self.folder.name)
        return self.folder.new_referee_token(key)

    def follow_the_host(self) -> None:
        """Take up a `--new-link` or a `--remove`, and hang up on the links that it ended."""
        referee = self.folder.referee_token()
        if referee is None:
            self.removed = True
        elif referee != self.tokens.referee:
            self.tokens.referee = referee
        else:
            return
        self.screens.hang_up(lambda token: self.role_of(token) is None)


class Club(Tables):
    def __init__(
        self,
        folder: ClubFolder,
        settings: ClubSettings,
        executors: Executors,
        for_phones: Callable[[], list[str]],
    ) -> None:
        super().__init__()
        self.folder, self.settings = folder, settings
        self.executors, self.for_phones = executors, for_phones
        self.open_tables: dict[str, ClubTable] = {}
        self._wrong_passwords_from = RateLimiter(burst=5, each_second=1 / 60)
        self._wrong_passwords = RateLimiter(burst=100, each_second=1 / 10)  # from many addresses
        self._started_by = RateLimiter(burst=10, each_second=1 / 360)

    def named(self, name: str) -> Table | None:
        if table := self.open_tables.get(name):
            table.follow_the_host()
            return None if table.removed else table
        if (folder := self.folder.table(name)) and (referee := folder.referee_token()):
            self.open_tables[name] = ClubTable(self, folder, referee)
        return self.open_tables.get(name)

    def start_table(self, password: str, caller: str) -> str:
        """Add a table, and give its referee's token."""
        self._admit(password, caller)
        if len(self.folder.tables()) >= self.settings.most_tables:
            most = counted(self.settings.most_tables, "table")
            raise SixgunError(f"This server is full: it keeps {most}. Ask its host to make room.")
        with saving("The new table"):
            table, token = self.folder.add_table()
        log.info("table %s was started from %s", table.name, caller)
        return token

    def _admit(self, password: str, caller: str) -> None:
        if self.settings.password is None:
            if not self._started_by.allows(caller):
                raise Busy("Too many tables were started from here. Try again in ten minutes.")
        elif self._wrong_passwords_from.left(caller) < 1 or self._wrong_passwords.left("") < 1:
            raise Busy("Too many wrong passwords. Wait a minute, and try again.")
        elif not same_token(password, self.settings.password):
            self._wrong_passwords_from.allows(caller)
            self._wrong_passwords.allows("")
            log.info("a wrong password from %s", caller)
            raise NotAllowed("That is not this server's password. Ask its host.")

    def without_paths(self, message: str) -> str:
        folder = rf"{re.escape(str(self.folder.path))}(?:[/\\]{PREFIX}\w+)?[/\\]?"
        campaign = rf"([^:/\\]+{re.escape(SUFFIX)})?"
        return re.sub(folder + campaign, lambda path: name_of(Path(path[1] or "")), message)

    async def keep_up(self) -> None:
        for name, table in list(self.open_tables.items()):
            table.follow_the_host()
            idle = time.monotonic() - table.last_used > SECONDS_IDLE
            if not table.users and (idle or table.removed):
                del self.open_tables[name]
                await table.close()

    async def close(self) -> None:
        while self.open_tables:
            await self.open_tables.popitem()[1].close()
