"""Limits on how much a caller may ask and a table may keep, and the refusals for them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sixgun.core.errors import SixgunError

MOST_CALLERS = 20_000  # a rate limiter forgets the least recent beyond these


class Busy(SixgunError):
    """Too much has been asked at once. The same request may succeed later."""


class TooLarge(SixgunError):
    """A file or a request is over a limit."""


@contextmanager
def saving(what: str) -> Iterator[None]:
    """Turn a failed write, as on a full disk, into a refusal. Nothing inside may be half done."""
    try:
        yield
    except OSError as error:
        why = error.strerror or "it stopped arriving"
        raise SixgunError(f"{what} could not be saved, so nothing has changed: {why}.") from None


@dataclass(frozen=True)
class Quota:
    """What one table may keep."""

    campaigns: int
    megabytes: int


class RateLimiter:
    """Allows each caller a burst, and then so many a second."""

    def __init__(self, burst: int, each_second: float) -> None:
        self.burst, self.each_second = burst, each_second
        self._left: dict[str, tuple[float, float]] = {}

    def left(self, caller: str) -> float:
        now = time.monotonic()
        left, then = self._left.get(caller, (self.burst, now))
        return min(self.burst, left + (now - then) * self.each_second)

    def allows(self, caller: str, cost: int = 1) -> bool:
        """Count a call, or one as heavy as several, if there is room for it."""
        left = self.left(caller)
        self._left.pop(caller, None)
        self._left[caller] = (left - cost if left >= cost else left, time.monotonic())
        if len(self._left) > MOST_CALLERS:
            del self._left[next(iter(self._left))]
        return left >= cost


class AtOnce:
    """A `with` block that only so many may be inside. One more is refused, in these words."""

    def __init__(self, most: int, refusal: str) -> None:
        self.most, self.refusal = most, refusal
        self.inside = 0

    def __enter__(self) -> None:
        if self.inside >= self.most:
            raise Busy(self.refusal)
        self.inside += 1

    def __exit__(self, *_: object) -> None:
        self.inside -= 1
