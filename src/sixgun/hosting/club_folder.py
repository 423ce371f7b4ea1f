"""A club's data folder: a folder for each table, holding its campaigns and its tokens.

The server keeps no list in memory, so another process can manage these while it runs.
"""

import os
import re
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sixgun.campaign.folder import FIRST_NAME, file_name, saved_campaigns
from sixgun.campaign.store import Store
from sixgun.core.errors import SixgunError, unknown
from sixgun.hosting.codes import LETTERS, TABLE_LETTERS, random_letters
from sixgun.hosting.tables import log
from sixgun.hosting.tokens import TokenFolder, write_secret

TABLE_NAME = re.compile(f"[{LETTERS}]{{{TABLE_LETTERS}}}")
PREFIX = "table-"
SECONDS_TO_CLOSE = 15


@dataclass(frozen=True)
class TableFolder:
    path: Path

    @property
    def name(self) -> str:
        return self.path.name.removeprefix(PREFIX)

    @property
    def tokens(self) -> TokenFolder:
        return TokenFolder(self.path / "keys", self.name)

    @property
    def referee_file(self) -> Path:
        return self.tokens.path / "referee"

    def referee_token(self) -> str | None:
        """None if there is no such table, or no longer, or if the server cannot read it."""
        try:
            return self.referee_file.read_text(encoding="utf-8").strip() or None
        except FileNotFoundError:
            return None
        except (OSError, UnicodeError) as error:  # as when another user has copied it here
            log.error("table %s is shut, since its key cannot be read: %s", self.name, error)
            return None

    def new_referee_token(self, key: str | None = None) -> str:
        token = self.tokens.new_token(key)
        write_secret(self.referee_file, token)
        return token

    def copy_to(self, copy: Path) -> None:
        """Copy the campaigns and tokens. If a name or a token changes meanwhile, begin again."""
        campaigns, texts = before = self._contents()
        copy.mkdir(mode=0o700)
        for name in campaigns:
            try:
                with Store(self.path / name) as store:
                    store.copy_to(copy / name)
            except SixgunError:  # even a damaged one is worth keeping
                with suppress(FileNotFoundError):
                    shutil.copy(self.path / name, copy)
            with suppress(OSError):  # a file's time is its day of play; some disks cannot set it
                played = (self.path / name).stat().st_mtime
                os.utime(copy / name, (played, played))
        for file, text in texts.items():
            write_secret(copy / file, text)
        if self._contents() != before or len(saved_campaigns(copy)) < len(campaigns):
            shutil.rmtree(copy)
            self.copy_to(copy)

    def _contents(self) -> tuple[list[str], dict[Path, str]]:
        """The names of the campaigns' files, and the text of each small file beside them."""
        campaigns, texts = [path.name for path in saved_campaigns(self.path)], {}
        for file in (self.path / "current", self.referee_file, *self.tokens.path.glob("*.json")):
            with suppress(FileNotFoundError):
                texts[file.relative_to(self.path)] = file.read_text(encoding="utf-8")
        return campaigns, texts


class ClubFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.address_file = self.path / "address"  # where the server was last reached

    def tables(self) -> list[TableFolder]:
        return [TableFolder(path) for path in sorted(self.path.glob(f"{PREFIX}*"))]

    def table(self, name: str) -> TableFolder | None:
        return TableFolder(self.path / f"{PREFIX}{name}") if TABLE_NAME.fullmatch(name) else None

    def existing(self, typed: str) -> TableFolder:
        table = self.table(typed.upper())
        if table is None or not table.path.is_dir():
            raise unknown("table", typed, [each.name for each in self.tables()])
        return table

    def add_table(self) -> tuple[TableFolder, str]:
        """Make a table's folder, and give it with its referee's token."""
        while (path := self.path / f"{PREFIX}{random_letters(TABLE_LETTERS)}").exists():
            pass
        path.mkdir(mode=0o700, parents=True)
        try:
            (path / file_name(FIRST_NAME)).touch()
            return TableFolder(path), TableFolder(path).new_referee_token()
        except OSError:
            shutil.rmtree(path, ignore_errors=True)
            raise

    def remove(self, table: TableFolder) -> Path:
        """End a table's links, and move its folder aside for the host to delete. Gives where."""
        aside = self.path / "removed" / time.strftime("%Y-%m-%d-%H%M%S") / table.path.name
        aside.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        token = table.referee_token()
        table.referee_file.unlink(missing_ok=True)  # the server sees this, and closes the table
        try:
            for _ in range(SECONDS_TO_CLOSE):
                with suppress(PermissionError):  # Windows cannot move a campaign that is open
                    return table.path.rename(aside)
                time.sleep(1)
            return table.path.rename(aside)
        except OSError:
            if token:
                write_secret(table.referee_file, token)
            raise

    def back_up(self, backup: Path) -> int:
        """Copy every table to a new folder, which appears only when whole. Gives their number."""
        if backup.exists():
            raise SixgunError(f"{backup}: exists already. Name a new folder for the backup.")
        part, tables = backup.with_name(f"{backup.name}.part"), self.tables()
        part.mkdir(mode=0o700, parents=True)
        try:
            for table in tables:
                table.copy_to(part / table.path.name)
            part.rename(backup)
        finally:
            shutil.rmtree(part, ignore_errors=True)
        return len(tables)
