"""Limits on how much a caller may ask."""

import time

from sixgun.core.errors import SixgunError


class Busy(SixgunError):
    """Too much has been asked at once."""


class RateLimiter:
    """Allows each caller a burst, and then so many a second."""

    def __init__(self, burst: int, each_second: float) -> None:
        self.burst, self.each_second = burst, each_second
        self._left: dict[str, tuple[float, float]] = {}

    def allows(self, caller: str) -> bool:
        now = time.monotonic()
        left, then = self._left.get(caller, (self.burst, now))
        left = min(self.burst, left + (now - then) * self.each_second)
        self._left[caller] = (left - 1 if left >= 1 else left, now)
        return left >= 1
