"""A club's data folder: a folder for each table, holding its campaigns and its tokens.

The server keeps no list in memory, so another process can manage these while it runs.
"""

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
        """Each campaign as it is between two steps. If one is renamed meanwhile, begin again."""
        campaigns = saved_campaigns(self.path)
        copy.mkdir(mode=0o700)
        for campaign in campaigns:
            try:
                with Store(campaign) as store:
                    store.copy_to(copy / campaign.name)
            except SixgunError:  # even a damaged one is worth keeping
                with suppress(FileNotFoundError):
                    shutil.copy(campaign, copy)
        for file in (self.path / "current", self.referee_file, *self.tokens.path.glob("*.json")):
            with suppress(FileNotFoundError):
                write_secret(copy / file.relative_to(self.path), file.read_text(encoding="utf-8"))
        if saved_campaigns(self.path) != campaigns:
            shutil.rmtree(copy)
            self.copy_to(copy)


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

    def add_table(self) -> TableFolder:
        while (path := self.path / f"{PREFIX}{random_letters(TABLE_LETTERS)}").exists():
            pass
        path.mkdir(mode=0o700, parents=True)
        (path / file_name(FIRST_NAME)).touch()
        return TableFolder(path)

    def remove(self, table: TableFolder) -> Path:
        """Its links stop working. Its campaigns are set aside, for the host to delete."""
        table.referee_file.unlink(missing_ok=True)
        aside = self.path / "removed" / time.strftime("%Y-%m-%d-%H%M%S")
        aside.mkdir(mode=0o700, parents=True, exist_ok=True)
        return table.path.rename(aside / table.path.name)

    def back_up(self, backup: Path) -> int:
        """A new data folder, which appears only when it is whole. Gives the number of tables."""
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
