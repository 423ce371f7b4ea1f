"""Sixgun: a referee for Western gunfights. What `__all__` names is public; all else is private."""

from sixgun.core.errors import SixgunError
from sixgun.reading.scenes import load_scene
from sixgun.referee.run import Outcome, run
from sixgun.rules.common.scene import Scene

__all__ = ["Outcome", "Scene", "SixgunError", "load_scene", "run"]
