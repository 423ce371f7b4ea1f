"""The one kind of error that users are meant to see."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self

from sixgun.core.text import fold, listed, quoted

MOST_LISTED = 12


class SixgunError(Exception):
    """Bad input. The message names the cause and says what would do.

    It speaks of keys, as a file has them. `plain` says the same to someone filling in a form.
    """

    _plain: str | None = None

    @property
    def plain(self) -> str:
        return self._plain or str(self)

    def plainly(self, message: str | None) -> Self:
        self._plain = message
        return self


@contextmanager
def blame(where: str, label: str | None = None) -> Iterator[None]:
    """Put the file, fighter or key in front of any error raised inside; in a form, its label."""
    try:
        yield
    except SixgunError as error:
        error.plainly(f"{label or where}: {error.plain}")
        error.args = (f"{where}: {error}",)
        raise


@contextmanager
def naming_keys() -> Iterator[None]:
    """Make errors inside name keys and not labels, for one who is mending a file."""
    try:
        yield
    except SixgunError as error:
        error.plainly(None)
        raise


def unknown(what: str, word: object, known: Iterable[str]) -> SixgunError:
    """The error for a word that is not among the known ones, suggesting the nearest."""
    return SixgunError(f"unknown {what} {quoted(word)}. {suggestion(word, known)}".rstrip())


def suggestion(word: object, known: Iterable[str]) -> str:
    """The nearest of the known words; or, if none is near, what there is to choose from."""
    from difflib import get_close_matches

    by_fold = {fold(name): name for name in known}
    if near := get_close_matches(fold(str(word)[:100]), by_fold, n=1, cutoff=0.55):
        return f"Did you mean {quoted(by_fold[near[0]])}?"
    names = list(by_fold.values())
    if len(names) > MOST_LISTED:
        return f"Try {', '.join(names[:MOST_LISTED])}, ..."
    return f"Try {listed(names, 'or')}." if names else ""
