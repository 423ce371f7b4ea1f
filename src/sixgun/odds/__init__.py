"""How deadly a scene will be: exact figures where they can be had, and simulated ones elsewhere."""

from collections import deque

from sixgun.odds.figures import Chance, Chances
from sixgun.rules.common.scene import Scene

__all__ = ["Chance", "Chances", "chances"]


def chances(
    scene: Scene, rounds: int | None = None, trials: int | None = None, seed: int | None = None
) -> Chances:
    """The chances of what `run` would do from here, in at most `rounds` further rounds.

    What cannot be had exactly is simulated in `trials` fights: by default, enough for a margin
    of half a point. One seed gives one result.
    """
    from sixgun.odds.estimator import Estimator  # NumPy loads slower than a fight is played

    return deque(Estimator(scene, rounds, trials, seed).figures(), maxlen=1).pop()


def keep_freed_memory() -> None:
    """Speed up the simulators. It bears on the whole process, so only our own processes call it.

    Having once freed this much, glibc keeps freed memory, and does not ask anew for every array.
    """
    bytes(2**24)
