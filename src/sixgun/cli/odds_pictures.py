"""`--plot FILE`."""

import os.path
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from sixgun import Chances, SixgunError
from sixgun.odds.lookup import Floats

if TYPE_CHECKING:
    from matplotlib.figure import Figure

KINDS = ("png", "svg")


class PictureFile:
    """A picture to write. Its path is checked at once, before any long simulation."""

    def __init__(self, path: Path) -> None:
        self.path, self.kind = path, path.suffix.lower().removeprefix(".")
        if self.kind not in KINDS:
            raise SixgunError(f"--plot {path}: the name must end in .png or .svg.")
        if not find_spec("matplotlib"):
            raise SixgunError(
                "--plot needs Matplotlib, which is not installed. "
                "Install Sixgun with its plot extra, or run: pip install matplotlib"
            )
        if not os.path.isdir(path.parent):  # noqa: PTH112 - Path.is_dir raises on an impossible name
            raise SixgunError(f"--plot {path}: there is no folder {path.parent}.")

    def of_chances(self, cases: Mapping[str, Chances]) -> None:
        from sixgun.odds.plots import draw_chances

        self._write(lambda figure: draw_chances(figure, cases))

    def of_duel_table(self, title: str, scores: Sequence[int], grid: Floats) -> None:
        from sixgun.odds.plots import draw_duel_table

        self._write(lambda figure: draw_duel_table(figure, title, scores, grid))

    def _write(self, draw: "Callable[[Figure], None]") -> None:
        from sixgun.odds.plots import picture

        try:
            self.path.write_bytes(picture(draw, self.kind))
        except OSError as error:
            raise SixgunError(f"--plot {self.path}: cannot be written: {error.strerror}.") from None
