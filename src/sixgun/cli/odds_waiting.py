"""Waiting for figures: a progress bar on a long run, and Ctrl-C for those so far."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from sixgun.cli.printing import complain
from sixgun.odds import keep_freed_memory

T = TypeVar("T")

QUIET_SECONDS = 0.7  # a bar that comes and goes at once is only a flicker


def wait_for(figures: Iterator[T], progress: Callable[[], float]) -> T:
    """The last of the figures; or the latest, if the user will wait no longer."""
    keep_freed_memory()
    latest, show_at = next(figures), time.monotonic() + QUIET_SECONDS
    try:
        with ExitStack() as screen:
            move_bar = None
            for latest in figures:  # noqa: B007 - it is wanted after the loop, however that ends
                if move_bar:
                    move_bar(progress())
                elif sys.stderr.isatty() and time.monotonic() > show_at:
                    move_bar = screen.enter_context(_bar())
    except KeyboardInterrupt:
        complain("stopped early. These are the figures so far.")
    return latest


@contextmanager
def _bar() -> Iterator[Callable[[float], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Fighting it out (Ctrl-C for the figures so far)", total=1)
        yield lambda done: bar.update(task, completed=done)
