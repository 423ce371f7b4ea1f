"""Works a thing out once for each fighter or house, since a step leaves most as they were."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple
from weakref import finalize

Frozen = TypeVar("Frozen")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def once_for_each(make: Callable[[Frozen, *Ts], T]) -> Callable[[Frozen, *Ts], T]:
    """Cache a function while its first argument lives. What it gives is only to be read."""
    made: dict[object, T] = {}

    def remembered(frozen: Frozen, *rest: *Ts) -> T:
        key = id(frozen), rest  # hashing a fighter would cost most of what is saved
        if key not in made:
            made[key] = make(frozen, *rest)
            finalize(frozen, made.pop, key, None)
        return made[key]

    return remembered
