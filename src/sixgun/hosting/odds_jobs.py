"""Odds for a table's open scene, worked out on an executor so that play never waits for them."""

import asyncio
from concurrent.futures import BrokenExecutor, Executor

import sixgun
from sixgun.hosting.limits import Busy
from sixgun.rules.common.scene import Scene

MOST_WAITING = 4


class OddsJobs:
    """One job at a time. Those who ask about the same fight share its answer."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._known: tuple[Scene, dict[str, object]] | None = None

    async def odds(self, scene: Scene) -> dict[str, object]:
        if self._waiting >= MOST_WAITING:
            raise Busy("The odds are being worked out already. Ask again in a moment.")
        self._waiting += 1
        try:
            async with self._turn:
                if self._known is None or self._known[0] != scene:
                    job = self._executor.submit(_chances, scene)
                    self._known = (scene, await asyncio.wrap_future(job))
                return self._known[1]
        except BrokenExecutor:
            raise Busy("The odds could not be worked out this time.") from None
        finally:
            self._waiting -= 1


def _chances(scene: Scene) -> dict[str, object]:
    # A fixed seed keeps the figures from wobbling when little has changed.
    return sixgun.chances(scene, seed=0).to_dict()
