"""The running server: its parts, and their life from the start until Ctrl-C or SIGTERM."""

import asyncio
import gc
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from starlette.types import ASGIApp

from sixgun.hosting.jobs import Executors
from sixgun.hosting.limits import AtOnce
from sixgun.hosting.tables import Tables, log
from sixgun.web.lan import Lan
from sixgun.web.listeners import MOST_CONNECTIONS, Listeners

MOST_SOCKETS = MOST_CONNECTIONS * 2 // 3 if MOST_CONNECTIONS else 4000  # the rest are for requests
MOST_THREADS = 40
SECONDS_BETWEEN_LOOKS = 1
SECONDS_BETWEEN_COLLECTIONS = 600
# A tap gives up Python's lock at each call to SQLite or a socket. With the usual 5 ms, a busy
# thread would keep it that long every time.
SECONDS_A_THREAD_RUNS = 0.0002


def _sockets() -> AtOnce:
    return AtOnce(MOST_SOCKETS, f"This server can have at most {MOST_SOCKETS:,} screens.")


@dataclass
class Server:
    tables: Tables
    listeners: Listeners
    executors: Executors
    lan: Lan | None = None  # a club's server listens only where its host says
    sockets: AtOnce = field(default_factory=_sockets)

    async def serve(self, app: ASGIApp) -> None:
        """Serve until this task is cancelled."""
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(MOST_THREADS))
        self.listeners.start(app)
        try:
            while True:
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
                await self._keep_up()
        finally:
            self.executors.shutdown()  # first, so that no request is left waiting for them
            await self.listeners.stop()
            await self.tables.close()

    async def _keep_up(self) -> None:
        try:
            if self.lan:
                self.lan.keep_up()
            await self.tables.keep_up()
        except Exception:  # one table's trouble must not stop the server
            log.exception("could not keep up with a table")

    def run(self, app: ASGIApp) -> None:
        """Serve until Ctrl-C or SIGTERM. This tunes the whole process, so tests call `serve`."""
        sys.setswitchinterval(SECONDS_A_THREAD_RUNS)

        async def until_stopped() -> None:
            loop, serving = asyncio.get_running_loop(), asyncio.ensure_future(self.serve(app))
            signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(serving.cancel))
            _collect_seldom(loop)
            await serving

        # Windows' usual loop closes the listening socket after one failed accept (cpython#93821).
        runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
        with suppress(KeyboardInterrupt, asyncio.CancelledError), runner:
            runner.run(until_stopped())


def _collect_seldom(loop: asyncio.AbstractEventLoop) -> None:
    """Collect garbage in full only now and then, since that stops every table."""
    gc.set_threshold(2000, 10, 1_000_000)
    gc.collect()
    loop.call_later(SECONDS_BETWEEN_COLLECTIONS, _collect_seldom, loop)
