"""Sixgun: a referee for Western gunfights. What `__all__` names is public; all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from sixgun.core.errors import SixgunError
from sixgun.reading.scenes import load_scene
from sixgun.referee.run import Outcome, run
from sixgun.rules.common.scene import Scene

__all__ = ["Chance", "Chances", "Outcome", "Scene", "SixgunError", "chances", "load_scene", "run"]

if TYPE_CHECKING:
    from sixgun.odds import Chance, Chances, chances
else:

    def __getattr__(name: str) -> object:
        """The odds are loaded when first asked for, so that a plain `run` starts quickly."""
        if name in __all__:
            return getattr(import_module("sixgun.odds"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
