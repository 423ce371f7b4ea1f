"""Sixgun: a referee for Western gunfights. What `__all__` names is public; all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Chance", "Chances", "Outcome", "Scene", "SixgunError", "chances", "load_scene", "run"]

if TYPE_CHECKING:
    from sixgun.core.errors import SixgunError
    from sixgun.odds import Chance, Chances, chances
    from sixgun.reading.scenes import load_scene
    from sixgun.referee.run import Outcome, run
    from sixgun.rules.common.scene import Scene
else:
    _MODULES = {
        "Chance": "odds",
        "Chances": "odds",
        "Outcome": "referee.run",
        "Scene": "rules.common.scene",
        "SixgunError": "core.errors",
        "chances": "odds",
        "load_scene": "reading.scenes",
        "run": "referee.run",
    }

    def __getattr__(name: str) -> object:
        """Each name is loaded when first asked for, so that a command starts quickly."""
        if name in _MODULES:
            return getattr(import_module(f"sixgun.{_MODULES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
