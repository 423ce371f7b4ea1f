"""The tables on a server, and the way from a token or a code to one of them."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from sixgun.campaign.folder import data_folder
from sixgun.core.errors import SixgunError
from sixgun.hosting.campaigns import Campaigns
from sixgun.hosting.codes import SECRET_LETTERS, as_typed
from sixgun.hosting.jobs import Executors
from sixgun.hosting.limits import Busy, RateLimiter
from sixgun.hosting.table import Table
from sixgun.hosting.tokens import Role, TokenFolder, Tokens, same_token
from sixgun.referee.desk import Desk
from sixgun.referee.step import NotAllowed

log = logging.getLogger("sixgun")


class Tables(ABC):
    def __init__(self) -> None:
        self._wrong_codes_from = RateLimiter(burst=10, each_second=1 / 30)
        self._wrong_codes_at = RateLimiter(burst=100, each_second=1 / 10)  # from many addresses

    @abstractmethod
    def named(self, name: str) -> Table | None:
        """The table that a token or a code begins with."""

    @abstractmethod
    async def keep_up(self) -> None:
        """Notice what has happened outside the server. It is called every second."""

    @abstractmethod
    async def close(self) -> None: ...

    def without_paths(self, message: str) -> str:
        """An error message without the server's own paths, where a referee may not see them."""
        return message

    def find(self, token: str) -> tuple[Table, Role] | None:
        table = self.named(token.rpartition(".")[0])
        role = table and table.role_of(token)
        return (table, role) if table and role else None

    def join(self, code: str, caller: str) -> Tokens:
        """The tokens of the table with this code.

        While guesses are barred the right code is refused too, or a guesser could tell it apart.
        """
        code = as_typed(code)
        name = code[:-SECRET_LETTERS]
        if self._wrong_codes_from.left(caller) < 1 or self._wrong_codes_at.left(name) < 1:
            raise Busy("Too many wrong codes. Wait half a minute, or ask for the players' link.")
        table = self.named(name)
        if table and same_token(code, table.tokens.code):
            return table.tokens
        self._wrong_codes_from.allows(caller)
        self._wrong_codes_at.allows(name)
        log.info("a wrong code from %s", caller)
        raise NotAllowed("No table has that code. It is on the referee's screen, under Players.")


class OneTable(Tables):
    """The table of `sixgun serve`, which has no name and is always open."""

    def __init__(
        self, desk: Desk, executors: Executors, for_phones: Callable[[], list[str]]
    ) -> None:
        super().__init__()
        folder = data_folder()
        campaigns = Campaigns(folder, TokenFolder(folder / "keys"), outside=desk.path)
        self.table = Table(desk.path, campaigns, executors, for_phones)
        self.table.desk = self.table.adopt(desk)

    def named(self, name: str) -> Table | None:
        return None if name else self.table

    async def keep_up(self) -> None:
        with suppress(SixgunError):  # the next command will say what is wrong with the file
            await self.table.run(self.table.catch_up)

    async def close(self) -> None:
        await self.table.close()
