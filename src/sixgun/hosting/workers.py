"""Worker processes, for jobs that would hold up play."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import ParamSpec, TypeVar

from sixgun.hosting.jobs import Executors

P = ParamSpec("P")
T = TypeVar("T")


class Workers(Executor):
    """A process pool that outlives the loss of a worker, and waits for no job when it closes."""

    def __init__(self, count: int = 1) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._stopped, self._stop = spawn.Pipe(duplex=False)
        self._new_pool = partial(ProcessPoolExecutor, count, spawn, _begin, (self._stopped.poll,))
        self._pool = self._new_pool()

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        try:
            return self._pool.submit(job, *args, **kwargs)
        except BrokenExecutor:
            self._pool = self._new_pool()
            return self._pool.submit(job, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._stop.close()
        self._pool.shutdown(wait, cancel_futures=cancel_futures)


def _begin(wait_for_stop: Callable[[None], bool]) -> None:
    """A worker gives way to the table, leaves Ctrl-C to it, and ends with it, even if killed."""

    def end_with_the_table() -> None:
        try:
            wait_for_stop(None)
        finally:
            os._exit(0)

    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_table, daemon=True).start()


@contextmanager
def worker_pools(count: int = 1) -> Iterator[Executors]:
    """No process is started until it has a job."""
    with Workers(count) as odds, Workers(count) as files:
        yield Executors(odds, files)
