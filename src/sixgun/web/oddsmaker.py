"""Odds for the open scene, worked out in another process so that play never waits for them."""

import asyncio
import multiprocessing
import os
import signal
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

import sixgun
from sixgun.core.errors import SixgunError
from sixgun.rules.common.scene import Scene

MOST_WAITING = 4


class Busy(SixgunError):
    """Too much has been asked at once."""


class Oddsmaker:
    """One reckoning at a time. Those who ask about the same fight share its answer."""

    def __init__(self) -> None:
        self._worker: BaseProcess | None = None
        self._pipe: Any = None
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._closed = False
        self._known: tuple[Scene, dict[str, Any]] | None = None

    async def odds(self, scene: Scene) -> dict[str, Any]:
        if self._waiting >= MOST_WAITING:
            raise Busy("The odds are being worked out already. Ask again in a moment.")
        self._waiting += 1
        try:
            async with self._turn:
                if self._known is None or self._known[0] != scene:
                    self._known = (scene, await self._reckoned(scene))
                return self._known[1]
        finally:
            self._waiting -= 1

    async def _reckoned(self, scene: Scene) -> dict[str, Any]:
        if not (self._closed or (self._worker and self._worker.is_alive())):
            context = multiprocessing.get_context("spawn")
            self._pipe, far_end = context.Pipe()
            self._worker = context.Process(target=_reckon, args=(far_end,), daemon=True)
            self._worker.start()
            far_end.close()
        answer = await asyncio.to_thread(self._ask, scene)
        if isinstance(answer, SixgunError):
            raise answer
        return answer

    def _ask(self, scene: Scene) -> dict[str, Any] | SixgunError:
        try:
            self._pipe.send(scene)
            answer: dict[str, Any] | SixgunError = self._pipe.recv()
        except (EOFError, OSError):
            return Busy("The odds could not be worked out this time.")
        return answer

    def close(self) -> None:
        self._closed = True
        if self._worker:
            self._worker.kill()
            self._worker.join()


def _reckon(pipe: Any) -> None:
    """The worker gives way to the table, leaves Ctrl-C to it, and ends when the pipe does."""
    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        while True:
            try:
                # A fixed seed keeps the figures from wobbling when little has changed.
                pipe.send(sixgun.chances(pipe.recv(), seed=0).to_dict())
            except SixgunError as error:
                pipe.send(error)
