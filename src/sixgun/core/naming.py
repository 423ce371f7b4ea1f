"""Finding whom someone means by all or part of a name."""

from collections.abc import Iterable

from sixgun.core.errors import SixgunError, unknown
from sixgun.core.text import fold, listed, quoted


class Ambiguous(SixgunError):
    def __init__(self, typed: str, names: list[str]) -> None:
        super().__init__(f"Which do you mean by {quoted(typed)}: {listed(names, 'or')}?")


def alike(typed: str, names: Iterable[str]) -> list[str]:
    """The names that fit best: whole, or else from the start of a word, or else anywhere."""
    names, part = list(names), fold(typed)
    if typed in names or not part:
        return [name for name in names if name == typed]
    return (
        [name for name in names if part == fold(name)]
        or [name for name in names if f" {part}" in f" {fold(name)}"]
        or [name for name in names if part in fold(name)]
    )


def which(typed: str, names: Iterable[str], what: str = "fighter") -> str:
    """The one name that was meant by all or part of it. If there are several, ask."""
    names = list(names)
    fitting = alike(typed, names)
    if len(fitting) > 1:
        raise Ambiguous(typed, fitting)
    if not fitting:
        raise unknown(what, typed, names)
    return fitting[0]
