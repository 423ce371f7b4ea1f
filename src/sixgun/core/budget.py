"""Lets a server pause or stop long work. With no server, a checkpoint does nothing."""

from collections.abc import Callable
from contextvars import ContextVar

overseer: ContextVar[Callable[[], None]] = ContextVar("overseer", default=lambda: None)


def checkpoint() -> None:
    """Call this in any loop that a request can make long. It may wait, or raise a refusal."""
    overseer.get()()
