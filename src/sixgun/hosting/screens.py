"""The screens that are watching a table, and the pushes that keep them up to date."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

MOST_BEHIND = 64  # a screen further behind than this is dropped, and reconnects to the present
MOST_SCREENS_A_TOKEN = 32


@dataclass(eq=False)
class Screen:
    token: str
    last_sent: str = ""
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)  # None: hang up


class Screens:
    def __init__(self, view_for: Callable[[str], str | None]) -> None:
        self._view_for = view_for  # None if the token no longer opens anything
        self._watching: set[Screen] = set()

    def has_room_for(self, token: str) -> bool:
        return sum(screen.token == token for screen in self._watching) < MOST_SCREENS_A_TOKEN

    @contextmanager
    def watching(self, token: str) -> Iterator[Screen]:
        screen = Screen(token)
        self._watching.add(screen)
        try:
            self._send(screen, self._view_for(token))
            yield screen
        finally:
            self._watching.discard(screen)

    def push(self) -> None:
        view_for = cache(self._view_for)
        for screen in list(self._watching):
            self._send(screen, view_for(screen.token))

    def _send(self, screen: Screen, view: str | None) -> None:
        if view is None or screen.outbox.qsize() > MOST_BEHIND:
            self._watching.discard(screen)
            screen.outbox.put_nowait(None)
        elif view != screen.last_sent:  # even a push of the same view would be news
            screen.last_sent = view
            screen.outbox.put_nowait(view)
