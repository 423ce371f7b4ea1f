"""The latest view for each of a table's tokens, and the screens that it is pushed to."""

import asyncio
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial

from sixgun.campaign.encoding import to_json
from sixgun.hosting.limits import Busy
from sixgun.hosting.recent import recent
from sixgun.hosting.view_changes import Comparer
from sixgun.referee.views.shapes import GameView

MOST_BEHIND = 64  # a screen further behind than this is dropped, and reconnects to the present
MOST_SCREENS_A_TOKEN = 32
MOST_SCREENS_A_TABLE = 100  # besides the referee's, whom nobody may crowd out


@dataclass(eq=False)
class Screen:
    token: str
    only_changes: bool
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)  # None: hang up
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)

    def send(self, message: str | None) -> None:
        """Queue a message for the socket, or None to hang up. Any thread may call this."""
        self.loop.call_soon_threadsafe(self.outbox.put_nowait, message)


class Screens:
    """A table's views and sockets. Views come from its thread, sockets from the event loop."""

    def __init__(self) -> None:
        self.views: Mapping[str, GameView] = {}
        self._recent: Callable[[str], GameView] = self.views.__getitem__  # each view, cut down
        self._watching: set[Screen] = set()
        self._lock = threading.Lock()  # a new screen gets each step in its first view or after it

    @contextmanager
    def watching(self, token: str, *, only_changes: bool, referee: bool) -> Iterator[Screen]:
        screen = Screen(token, only_changes)
        with self._lock:
            if sum(each.token == token for each in self._watching) >= MOST_SCREENS_A_TOKEN:
                raise Busy(f"One link can be open on at most {MOST_SCREENS_A_TOKEN} screens.")
            if len(self._watching) >= MOST_SCREENS_A_TABLE and not referee:
                raise Busy(f"A table can have at most {MOST_SCREENS_A_TABLE} screens.")
            self._watching.add(screen)
            view = self.views.get(token)
        try:
            first = [((), recent(view))] if view and only_changes else view
            screen.outbox.put_nowait(None if view is None else _text(first))
            yield screen
        finally:
            self._drop(screen)

    def show(self, views: Mapping[str, GameView]) -> None:
        """Push to each screen whose view has changed. One that has no view now is hung up on."""
        cut = partial(recent, tales={})
        with self._lock:
            before, self.views = self.views, views
            recent_before, self._recent = self._recent, cache(lambda token: cut(views[token]))
            screens = list(self._watching)
        comparer = Comparer()

        @cache
        def message(token: str, only_changes: bool) -> str | None:
            old, new = before.get(token), views[token]
            if only_changes:
                old, new = old and recent_before(token), self._recent(token)
            if old == new:  # even an empty push would be news
                return None
            return _text(comparer.between(old, new) if only_changes else new)

        # All are made before any is sent, so that the event loop is woken once.
        news = {s: message(s.token, s.only_changes) for s in screens if s.token in views}
        for screen in screens:
            if screen not in news or screen.outbox.qsize() > MOST_BEHIND:
                self._drop(screen)
            elif news[screen]:
                screen.send(news[screen])

    def hang_up(self, on: Callable[[str], bool]) -> None:
        for screen in list(self._watching):
            if on(screen.token):
                self._drop(screen)

    def _drop(self, screen: Screen) -> None:
        with self._lock:
            self._watching.discard(screen)
        screen.send(None)


def _text(message: object) -> str:
    return to_json(message).decode()
