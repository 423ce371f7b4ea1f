"""Worker processes, for jobs that would hold up play."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import ParamSpec, TypeVar

from sixgun.campaign.sizes import MEGABYTE
from sixgun.hosting.jobs import Executors
from sixgun.odds import keep_freed_memory

P = ParamSpec("P")
T = TypeVar("T")


class Workers(Executor):
    """A process pool that outlives the loss of a worker, and waits for no job when it closes."""

    def __init__(self, count: int = 1, most_megabytes: int | None = None) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._stopped, self._stop = spawn.Pipe(duplex=False)
        begin = partial(_begin, self._stopped.poll, most_megabytes)
        self._new_pool = partial(ProcessPoolExecutor, count, spawn, begin)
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


def _begin(wait_for_stop: Callable[[None], bool], most_megabytes: int | None) -> None:
    """Set a worker up: a low priority, a cap on memory, no Ctrl-C, and an end with the server."""

    def end_with_the_table() -> None:
        try:
            wait_for_stop(None)
        finally:
            os._exit(0)

    keep_freed_memory()
    if hasattr(os, "nice"):
        os.nice(10)
    if most_megabytes and sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the system's own cap is lower
            resource.setrlimit(resource.RLIMIT_DATA, (most_megabytes * MEGABYTE,) * 2)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_the_table, daemon=True).start()


@contextmanager
def worker_pools(for_odds: int = 1, file_megabytes: int | None = None) -> Iterator[Executors]:
    """One worker takes all files, one at a time. No process is started until it has a job."""
    with Workers(for_odds) as odds, Workers(1, file_megabytes) as files:
        yield Executors(odds, files)
