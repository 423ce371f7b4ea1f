"""Finding whom someone means by all or part of a name."""

from collections.abc import Iterable

from sixgun.core.errors import SixgunError, unknown
from sixgun.core.text import fold, listed, quoted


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


def exactly(name: str, names: Iterable[str], what: str = "fighter") -> str:
    """The one name that was written in full, in any letter case."""
    names = list(names)
    fitting = [name] if name in names else [each for each in names if fold(each) == fold(name)]
    if len(fitting) != 1:
        raise unknown(what, name, names)
    return fitting[0]


def which(typed: str, names: Iterable[str], what: str = "fighter") -> str:
    """The one name that was meant by all or part of it. If there are several, ask."""
    names = list(names)
    fitting = alike(typed, names)
    if len(fitting) > 1:
        raise SixgunError(f"Which do you mean by {quoted(typed)}: {listed(fitting, 'or')}?")
    if not fitting:
        raise unknown(what, typed, names)
    return fitting[0]
