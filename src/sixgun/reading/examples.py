"""The scenes that come with Sixgun, and telling a built-in's name from a file's."""

import os.path
from collections.abc import Mapping
from pathlib import Path

from sixgun.core.errors import SixgunError, suggestion

FOLDER = Path(__file__).parent.parent / "examples"


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}


def file_or_built_in(name: str, built_in: Mapping[str, Path], what: str) -> Path:
    """The path that a name means. The user's own file comes before a built-in one."""
    if os.path.isfile(name):  # noqa: PTH113 - Path.is_file raises on an impossible name
        return Path(name)
    if name.lower() in built_in:
        return built_in[name.lower()]
    if os.path.isfile(f"{name}.toml"):  # noqa: PTH113
        raise SixgunError(f'there is no such file. Did you mean "{name}.toml"?')
    if built_in and name.replace("-", "").isalnum() and not os.path.exists(name):  # noqa: PTH110
        raise SixgunError(f"there is no such file or {what}. {suggestion(name, built_in)}")
    return Path(name)
