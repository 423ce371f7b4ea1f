"""The campaigns that a table can open. A referee names one of them, and never a path."""

import re
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from sixgun.campaign.folder import (
    FIRST_NAME,
    file_name,
    make_usual,
    name_of,
    saved_campaigns,
    usual_campaign,
)
from sixgun.campaign.sizes import MEGABYTE
from sixgun.campaign.store import Store
from sixgun.core.errors import SixgunError, unknown
from sixgun.core.text import composed, counted, printable
from sixgun.hosting.limits import Quota, saving
from sixgun.hosting.tokens import TokenFolder
from sixgun.hosting.uploads import save_upload

LONGEST_NAME = 50


class Campaigns:
    """The campaigns in a folder, and perhaps one `outside` it, named on the command line."""

    def __init__(
        self,
        folder: Path,
        token_folder: TokenFolder,
        outside: Path | None = None,
        quota: Quota | None = None,
    ) -> None:
        self.folder, self.token_folder = folder, token_folder
        self.outside, self.quota = outside, quota

    def by_name(self) -> dict[str, Path]:
        paths = saved_campaigns(self.folder)
        if self.outside and self.outside.resolve() not in [path.resolve() for path in paths]:
            paths.append(self.outside)
        named: dict[str, Path] = {}
        for path in paths:
            name = name_of(path)
            where = str(path) if path == self.outside else path.name
            named[f"{name} ({printable(where)})" if name in named else name] = path
        return named

    def name(self, campaign: Path) -> str:
        named = self.by_name().items()
        names = (n for n, path in named if path == campaign or path.resolve() == campaign.resolve())
        return next(names, name_of(campaign))

    def find(self, name: str) -> Path:
        known = self.by_name()
        if name not in known:
            raise unknown("campaign", name, known)
        return known[name]

    def room_for(self, campaign: Path | None) -> int | None:
        """The most bytes that this campaign, or a new one, may have."""
        if self.quota is None:
            return None
        others = (path for path in saved_campaigns(self.folder) if path != campaign)
        return self.quota.megabytes * MEGABYTE - sum(map(size_of, others))

    def add(self, name: str, received: Path | None = None) -> Path:
        """Add an empty campaign, or an uploaded one. A name that is taken gets a number."""
        self._check_count()
        return self.add_beyond_quota(name, received)

    def add_beyond_quota(self, name: str, received: Path | None = None) -> Path:
        name, taken = _tidy(name), {each.casefold() for each in self.by_name()}
        names = (f"{name} {n}" if n > 1 else name for n in count(1))
        path = self.folder / file_name(next(n for n in names if n.casefold() not in taken))
        with saving("The campaign"):
            self.folder.mkdir(parents=True, exist_ok=True)
            self.token_folder.file_for(path).unlink(missing_ok=True)  # a namesake's, long gone
            if received:
                received.rename(path)
            else:
                path.touch(exist_ok=False)
        return path

    def rename(self, old: Path, name: str) -> Path:
        """Rename a campaign's file, keeping its seats and links.

        The one rename of the file decides it. What is written before that holds under either
        name, and what comes after only tidies up, so a crash leaves the old state or the new.
        """
        name, mine = _tidy(name), self.name(old)
        new = old.with_name(file_name(name))
        others = {each.casefold() for each in self.by_name() if each != mine}
        if name.casefold() in others or (new.exists() and not new.samefile(old)):
            raise SixgunError(f"There is already a campaign called {name}. Choose another name.")
        was_usual = usual_campaign(self.folder) == old
        old_tokens, new_tokens = map(self.token_folder.file_for, (old, new))
        with saving("The new name"):
            if not old.exists():
                old.touch()
            if old.with_name(f"{old.name}-journal").exists():
                with Store(old) as store:  # SQLite recovers from a crash under the old name only
                    store.last_id()
            self.token_folder.copy(old, new)
            if was_usual:
                make_usual(self.folder, new, old)
            old.replace(new)
        with suppress(OSError):
            if was_usual:
                make_usual(self.folder, new)
            if old_tokens != new_tokens:
                old_tokens.unlink(missing_ok=True)
            for path in _files_of(old):
                path.replace(new.with_name(new.name + path.name.removeprefix(old.name)))
        if self.outside and self.outside.resolve() == old.resolve():
            self.outside = new
        return new

    def delete(self, campaign: Path) -> None:
        with saving("The deletion"):
            for path in [*_files_of(campaign), self.token_folder.file_for(campaign)]:
                path.unlink(missing_ok=True)
        if campaign == self.outside:
            self.outside = None

    @contextmanager
    def receiving(self) -> Iterator[Path]:
        """Give a temporary path for an upload. It is in no list until it is passed to `add`."""
        self._check_count()
        part = self.folder / "upload.part"
        try:
            yield part
        finally:
            with suppress(OSError):
                part.unlink()

    async def write(self, part: Path, chunks: AsyncIterable[bytes]) -> None:
        refusal = (
            f"That does not fit: a table may keep {self.quota and self.quota.megabytes} MB in all. "
            "Download a campaign that you do not need, and delete it."
        )
        with saving("The campaign"):
            self.folder.mkdir(parents=True, exist_ok=True)
            await save_upload(part, chunks, self.room_for(None), refusal)

    def _check_count(self) -> None:
        if self.quota and len(self.by_name()) >= self.quota.campaigns:
            raise SixgunError(
                f"A table may keep {counted(self.quota.campaigns, 'campaign')}. "
                "Download one that you do not need, and delete it."
            )


def _files_of(campaign: Path) -> list[Path]:
    """The campaign's file, SQLite's journals, and any copy kept in an older format."""
    own = re.compile(rf"{re.escape(campaign.name)}(-journal|-wal|-shm|\.format-[\d.]+)?")
    return [path for path in campaign.parent.iterdir() if own.fullmatch(path.name)]


def size_of(campaign: Path) -> int:
    try:
        return campaign.stat().st_size
    except OSError:  # it is new, or has just gone
        return 0


def _tidy(name: str) -> str:
    """One short line, without the beginning of a path, that `name_of` reads back unchanged."""
    name = re.sub(r"^(\.*[/\\])+", "", composed(printable(" ".join(name.split()))))
    return name[:LONGEST_NAME].strip() or FIRST_NAME
