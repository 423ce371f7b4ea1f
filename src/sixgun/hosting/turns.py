"""Decides whose work runs when, so that one table's long request does not hold up the others."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from sixgun.core.budget import overseer
from sixgun.hosting.limits import Busy, TooLarge

AT_ONCE = 2  # so that one can work while the other waits for the disk
SECONDS_SHORT = 0.1
# These two are the processor's time. Playing out the whole bank job takes a few hundredths.
SECONDS_UNTIL_LONG, SECONDS_ALLOWED = 0.1, 2
SECONDS_THOUGHT_SLOW = 10  # after a long step
MOST_WAITING = 16  # each holds a thread
OVER_BUDGET = (
    f"That is more than the {SECONDS_ALLOWED} seconds of work that this server does for one "
    "request, so nothing was changed. Do it in parts, such as a few rounds at a time."
)


class Scheduler:
    """Gives turns to requests: one at a time for each table, and tables in order of arrival.

    Threads that share Python's lock all finish late, so short work waits in line. Work that turns
    out to be long leaves that line, and goes on beside it, one piece at a time.
    """

    def __init__(self) -> None:
        self._short = asyncio.Semaphore(AT_ONCE)
        self._slow_tables = asyncio.Lock()
        self._long = threading.Lock()
        self._waiting_for_long = threading.Semaphore(MOST_WAITING)

    @asynccontextmanager
    async def turn(self, table: asyncio.Lock, slow: Callable[[], bool]) -> AsyncIterator[None]:
        """Wait for a table's turn. Those that have lately been `slow` have their own line."""
        async with table:
            if slow():
                async with self._slow_tables:
                    yield
                return
            await self._short.acquire()
            counted = True

            def give_way() -> None:
                nonlocal counted
                if counted:
                    counted = False
                    self._short.release()

            timer = asyncio.get_running_loop().call_later(SECONDS_SHORT, give_way)
            try:
                yield
            finally:
                timer.cancel()
                give_way()

    @contextmanager
    def overseeing(self, *, may_refuse: bool = False) -> Iterator[None]:
        """At each `checkpoint` inside this, long work waits until no other is under way.

        That also bounds the memory that it takes. Use `may_refuse` only while nothing is saved.
        """
        started, alone = time.thread_time(), False
        surely_short_until = time.monotonic() + min(SECONDS_UNTIL_LONG, SECONDS_ALLOWED)

        def check() -> None:
            nonlocal alone
            if time.monotonic() < surely_short_until:  # this clock is far cheaper to read
                return
            spent = time.thread_time() - started
            if may_refuse and spent > SECONDS_ALLOWED:
                raise TooLarge(OVER_BUDGET)
            if spent > SECONDS_UNTIL_LONG and not alone:
                alone = self._wait_to_be_alone(may_refuse)

        previous = overseer.set(check)
        try:
            yield
        finally:
            overseer.reset(previous)
            if alone:
                self._long.release()

    def _wait_to_be_alone(self, may_refuse: bool) -> bool:
        if self._waiting_for_long.acquire(blocking=False):
            self._long.acquire()
            self._waiting_for_long.release()
            return True
        if may_refuse:
            raise Busy("The server is busy with other tables' long requests. Try again soon.")
        return False
