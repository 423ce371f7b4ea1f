"""Where campaigns are kept when the user names no file, and how a name becomes a file's name."""

import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from platformdirs import user_data_path

from sixgun.campaign.disk import write_whole
from sixgun.core.text import composed, printable

SUFFIX = ".sixgun"
FIRST_NAME = "My campaign"
# What some system bars from a file's name: these marks, a dot in front, and Windows' devices.
_DEVICES = r"con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]"
_BARRED = re.compile(rf'(?i)[<>:"/\\|?*%]|^\.|^(?=({_DEVICES}) *(\.|$)).')


def data_folder() -> Path:
    usual = user_data_path("sixgun", appauthor=False)
    if sys.platform == "win32":
        return _seen_by_every_python(usual)
    return usual


def _seen_by_every_python(usual: Path) -> Path:
    """The folder on Windows. The Store's Python keeps AppData private, so it gets one at home."""
    shared = Path.home() / "Sixgun campaigns"
    if "WindowsApps" in sys.base_prefix and not shared.exists():
        with suppress(OSError):
            usual.mkdir(parents=True, exist_ok=True)
            shutil.copytree(usual, shared.with_suffix(".part"), dirs_exist_ok=True).rename(shared)
    return shared if shared.exists() else usual


def saved_campaigns(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"*{SUFFIX}"))


def usual_campaign(folder: Path | None = None) -> Path:
    """The campaign last switched to, which the terminal and the table both open by default."""
    folder = folder or data_folder()
    with suppress(OSError, ValueError):
        for name in (folder / "current").read_text(encoding="utf-8").split("\n"):
            if (folder / name).is_file():
                return folder / name
    return folder / f"{FIRST_NAME}{SUFFIX}"


def make_usual(folder: Path, *campaigns: Path) -> None:
    """Note which to open next time: the first of these that exists then, as after a rename."""
    if names := [path.name for path in campaigns if path.parent == folder]:
        write_whole(folder / "current", "\n".join(names).encode())


def file_name(name: str) -> str:
    """The file's name for a campaign. What a file's name cannot hold is written as in a URL."""
    return _BARRED.sub(lambda found: f"%{ord(found[0]):02X}", name) + SUFFIX


def name_of(path: Path) -> str:
    return printable(composed(unquote(path.stem)))
