"""A table's slow jobs, done on executors so that play never waits for them."""

import asyncio
import signal
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass, field
from typing import TypeVar, TypeVarTuple

from sixgun.hosting.limits import AtOnce, Busy, TooLarge
from sixgun.hosting.turns import Scheduler
from sixgun.odds.played import SECONDS_AT_ONCE, Fallback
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

    async def run_within(self, seconds: int | None, job: Callable[[], T]) -> T:
        """Run a job, and stop it with a refusal once it has used so much of a processor's time."""
        return await (self.run(_within, seconds, job) if seconds else self.run(job))

    async def run_here(self, job: Callable[[], T]) -> T:
        """Run a short job on a thread of this process. It counts among those that are waiting."""
        with self._waiting:
            return await asyncio.to_thread(job)

    async def _submit(self, job: Callable[[*Ts], T], *arguments: *Ts) -> T:
        try:
            return await asyncio.wrap_future(self._executor.submit(job, *arguments))
        except BrokenExecutor:
            raise Busy(f"Sixgun could not finish with {self._what} this time.") from None
        except MemoryError:
            raise TooLarge("That needs more memory than this server has for one file.") from None


def _within(seconds: int, job: Callable[[], T]) -> T:
    if sys.platform == "win32":  # it has no such timer
        return job()
    signal.signal(signal.SIGPROF, signal.default_int_handler)  # which no `except` in a job catches
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        return job()
    except KeyboardInterrupt:
        raise TooLarge(
            f"That takes more than the {seconds} seconds that this server allows. Send it in parts."
        ) from None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@dataclass
class Reckoning:
    """The odds of one scene, as far as they have been worked out."""

    scene: Scene
    rounds: int | None
    figures: dict[str, object] = field(default_factory=dict)
    fallback: Fallback | None = None
    finished: bool = False


class OddsJobs(JobQueue):
    """A table's requests for odds. Those about the same fight share one answer.

    The played rules go on half a second at a time, and only while someone is asking, so neither
    another table nor a newer question waits long for them.
    """

    def __init__(self, executor: Executor) -> None:
        super().__init__(executor, "the odds")
        self._latest: deque[Reckoning] = deque(maxlen=MOST_WAITING)

    async def odds(
        self, scene: Scene, rounds: int | None = None, *, rough: bool = False
    ) -> dict[str, object]:
        """The final odds; or with `rough`, the next figures and whether more are to come."""
        with self._waiting:
            asked = self._reckoning(scene, rounds)
            while not asked.finished:
                async with self._turn:
                    if not asked.finished:
                        more = await self._submit(_work_on, scene, rounds, asked.fallback)
                        asked.figures, asked.fallback, asked.finished = more
                if rough:
                    break
            return asked.figures | {"unfinished": not asked.finished} if rough else asked.figures

    def _reckoning(self, scene: Scene, rounds: int | None) -> Reckoning:
        for each in self._latest:
            if (each.scene, each.rounds) == (scene, rounds):
                return each
        self._latest.append(Reckoning(scene, rounds))
        return self._latest[-1]


def _work_on(
    scene: Scene, rounds: int | None, fallback: Fallback | None
) -> tuple[dict[str, object], Fallback | None, bool]:
    from sixgun.odds.estimator import Estimator  # only a worker loads NumPy

    # A fixed seed keeps the figures from wobbling when little has changed.
    estimator = Estimator(scene, rounds, seed=0, fallback=fallback)
    until = time.monotonic() + SECONDS_AT_ONCE
    for chances in estimator.figures():
        if estimator.fallback and time.monotonic() > until:
            return chances.to_dict(), estimator.fallback, estimator.finished
    return chances.to_dict(), None, True
