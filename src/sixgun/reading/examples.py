"""The scenes that come with Sixgun."""

from pathlib import Path

FOLDER = Path(__file__).parent.parent / "examples"


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}
