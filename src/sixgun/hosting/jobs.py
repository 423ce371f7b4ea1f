"""A table's slow jobs, done on executors so that play never waits for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple

import sixgun
from sixgun.hosting.limits import AtOnce, Busy, TooLarge
from sixgun.hosting.turns import Scheduler
from sixgun.rules.common.scene import Scene

MOST_WAITING = 4

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


@dataclass(frozen=True)
class Executors:
    """The workers and threads that all tables share. Files never wait behind the odds."""

    odds: Executor
    files: Executor
    threads: Scheduler = field(default_factory=Scheduler)

    def shutdown(self) -> None:
        self.odds.shutdown()
        self.files.shutdown()


class JobQueue:
    """One table's line for a shared executor. It sends one job at a time, so tables take turns."""

    def __init__(self, executor: Executor, what: str) -> None:
        self._executor, self._what = executor, what
        self._waiting = AtOnce(MOST_WAITING, f"Sixgun is busy with {what}. Ask again in a moment.")
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        with self._waiting:
            async with self._turn:
                return await self._submit(job, *arguments)

    async def run_here(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """Run a short job on a thread of this process. It counts among those that are waiting."""
        with self._waiting:
            return await asyncio.to_thread(job, *arguments)

    async def _submit(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        try:
            return await asyncio.wrap_future(self._executor.submit(job, *arguments))
        except BrokenExecutor:
            raise Busy(f"Sixgun could not finish with {self._what} this time.") from None
        except MemoryError:
            raise TooLarge("That needs more memory than this server has for one file.") from None


class OddsJobs(JobQueue):
    """A table's requests for odds. Those about the same fight share one answer."""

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
