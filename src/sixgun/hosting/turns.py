"""Whose work runs when: one request at a time for each table, and tables in order of arrival."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

SECONDS_ALONE = 0.05


class Scheduler:
    """Threads that share Python's lock all finish late, so short work runs one piece at a time.

    Work that turns out to be long stops counting, and goes on beside whatever comes next.
    """

    def __init__(self) -> None:
        self._running = asyncio.Lock()

    @asynccontextmanager
    async def turn(self, table: asyncio.Lock) -> AsyncIterator[None]:
        async with table:
            await self._running.acquire()
            alone = True

            def give_way() -> None:
                nonlocal alone
                if alone:
                    alone = False
                    self._running.release()

            timer = asyncio.get_running_loop().call_later(SECONDS_ALONE, give_way)
            try:
                yield
            finally:
                timer.cancel()
                give_way()
