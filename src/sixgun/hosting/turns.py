"""Whose work runs when: one request at a time for each table, and tables in order of arrival."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

AT_ONCE = 2  # so that one can work while the other waits for the disk
SECONDS_SHORT = 0.1


class Scheduler:
    """Threads that share Python's lock all finish late, so short work waits in line.

    Work that turns out to be long stops counting, and goes on beside whatever comes next.
    """

    def __init__(self) -> None:
        self._running = asyncio.Semaphore(AT_ONCE)

    @asynccontextmanager
    async def turn(self, table: asyncio.Lock) -> AsyncIterator[None]:
        async with table:
            await self._running.acquire()
            counted = True

            def give_way() -> None:
                nonlocal counted
                if counted:
                    counted = False
                    self._running.release()

            timer = asyncio.get_running_loop().call_later(SECONDS_SHORT, give_way)
            try:
                yield
            finally:
                timer.cancel()
                give_way()
