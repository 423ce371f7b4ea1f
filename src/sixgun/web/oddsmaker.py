"""Odds for the open scene, worked out in another process so that play never waits for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from typing import Any

import sixgun
from sixgun.core.errors import SixgunError
from sixgun.referee.desk import Desk

TRIALS = 20_000
MOST_WAITING = 4


class Busy(SixgunError):
    """Too much has been asked at once."""


class Oddsmaker:
    """One reckoning at a time. Those who asked about the same step share its answer."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._known: tuple[tuple[Path, int], dict[str, Any]] | None = None

    async def odds(self, desk: Desk) -> dict[str, Any]:
        desk.present_scene()  # any error is the asker's to hear, at once
        if self._waiting >= MOST_WAITING:
            raise Busy("The odds are being worked out already. Ask again in a moment.")
        self._waiting += 1
        try:
            async with self._turn:
                step = (desk.path, desk.history.last)
                if self._known is None or self._known[0] != step:
                    self._known = (step, await self._reckoned(desk.path))
                return self._known[1]
        finally:
            self._waiting -= 1

    async def _reckoned(self, campaign: Path) -> dict[str, Any]:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        try:
            return await asyncio.wrap_future(self._pool.submit(_reckon, campaign))
        except BrokenExecutor:
            self._pool = None
            raise Busy("The odds could not be worked out this time.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _reckon(campaign: Path) -> dict[str, Any]:
    with Desk(campaign) as desk:
        scene = desk.present_scene()
    # A fixed seed keeps the figures from wobbling while nothing that matters changes.
    return sixgun.chances(scene, trials=TRIALS, seed=0).to_dict()


def _settle_in() -> None:
    """Give way to the table, leave Ctrl-C to it, and do not outlive it."""
    if hasattr(os, "nice"):
        os.nice(19)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
