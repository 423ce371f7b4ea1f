"""Sixgun: a referee for Western gunfights. What `__all__` names is public; all else is private."""

from sixgun.core.errors import SixgunError
from sixgun.odds import Chance, Chances, chances
from sixgun.reading.scenes import load_scene
from sixgun.referee.run import Outcome, run
from sixgun.rules.common.scene import Scene

__all__ = ["Chance", "Chances", "Outcome", "Scene", "SixgunError", "chances", "load_scene", "run"]
