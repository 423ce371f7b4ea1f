"""A table's slow jobs, done on executors so that play never waits for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple

import sixgun
from sixgun.hosting.limits import AtOnce, Busy
from sixgun.hosting.turns import Scheduler
from sixgun.rules.common.scene import Scene

MOST_WAITING = 4

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@dataclass(frozen=True)
class Executors:
    """What all tables share to get work done. A file never waits for the odds."""

    odds: Executor
    files: Executor
    threads: Scheduler = field(default_factory=Scheduler)

    def shutdown(self) -> None:
        self.odds.shutdown()
        self.files.shutdown()


class JobQueue:
    """A table hands the executor one job at a time, so that the tables take turns."""

    def __init__(self, executor: Executor, what: str) -> None:
        self._executor, self._what = executor, what
        self._waiting = AtOnce(MOST_WAITING, f"Sixgun is busy with {what}. Ask again in a moment.")
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        with self._waiting:
            async with self._turn:
                return await self._submit(job, *arguments)

    async def _submit(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        try:
            return await asyncio.wrap_future(self._executor.submit(job, *arguments))
        except BrokenExecutor:
            raise Busy(f"Sixgun could not finish with {self._what} this time.") from None


class OddsJobs(JobQueue):
    """Those who ask about the same fight share its answer."""

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor, "the odds")
        self._known: tuple[tuple[Scene, int | None], dict[str, object]] | None = None

    async def odds(self, scene: Scene, rounds: int | None = None) -> dict[str, object]:
        with self._waiting:
            async with self._turn:
                if self._known is None or self._known[0] != (scene, rounds):
                    self._known = ((scene, rounds), await self._submit(_chances, scene, rounds))
                return self._known[1]


def _chances(scene: Scene, rounds: int | None) -> dict[str, object]:
    # A fixed seed keeps the figures from wobbling when little has changed.
    return sixgun.chances(scene, rounds, seed=0).to_dict()
