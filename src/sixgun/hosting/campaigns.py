"""The campaigns that a table can open. A referee names one of them, and never a path."""

import asyncio
import re
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from sixgun.campaign.folder import FIRST_NAME, file_name, name_of, saved_campaigns
from sixgun.core.errors import SixgunError, unknown
from sixgun.core.text import composed, counted, printable
from sixgun.hosting.limits import MEGABYTE, Quota, TooLarge
from sixgun.hosting.tokens import TokenFolder

LONGEST_NAME = 50
SECONDS_OF_SILENCE = 60  # an upload that stalls for this long has been lost


class Campaigns:
    """Those in a folder, and perhaps one `outside` it that was named on the command line."""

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
        names = (n for n, path in self.by_name().items() if path.resolve() == campaign.resolve())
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
        """An empty campaign, or one that was received, under a name that no other has."""
        self._check_count()
        return self.add_beyond_quota(name, received)

    def add_beyond_quota(self, name: str, received: Path | None = None) -> Path:
        name, taken = _tidy(name), {each.casefold() for each in self.by_name()}
        names = (f"{name} {n}" if n > 1 else name for n in count(1))
        path = self.folder / file_name(next(n for n in names if n.casefold() not in taken))
        with _explaining("saved"):
            self.folder.mkdir(parents=True, exist_ok=True)
            self.token_folder.file_for(path).unlink(missing_ok=True)  # a namesake's, long gone
            if received:
                received.rename(path)
            else:
                path.touch(exist_ok=False)
        return path

    def rename(self, old: Path, name: str) -> Path:
        """Its seats and links go with it."""
        name, mine = _tidy(name), self.name(old)
        new = old.with_name(file_name(name))
        others = {each.casefold() for each in self.by_name() if each != mine}
        if name.casefold() in others or (new.exists() and not new.samefile(old)):
            raise SixgunError(f"There is already a campaign called {name}. Choose another name.")
        with _explaining("renamed"):
            if not old.exists():
                old.touch()
            for path in _files_of(old):
                path.replace(new.with_name(new.name + path.name.removeprefix(old.name)))
            with suppress(FileNotFoundError):
                self.token_folder.file_for(old).replace(self.token_folder.file_for(new))
        if self.outside and self.outside.resolve() == old.resolve():
            self.outside = new
        return new

    def delete(self, campaign: Path) -> None:
        with _explaining("deleted"):
            for path in [*_files_of(campaign), self.token_folder.file_for(campaign)]:
                path.unlink(missing_ok=True)
        if campaign == self.outside:
            self.outside = None

    @contextmanager
    def receiving(self) -> Iterator[Path]:
        """A file that is in no list until it is whole and has been checked."""
        self._check_count()
        part = self.folder / "upload.part"
        try:
            yield part
        finally:
            with suppress(OSError):
                part.unlink()

    async def write(self, part: Path, chunks: AsyncIterable[bytes]) -> None:
        room, size, each = self.room_for(None), 0, aiter(chunks)
        with _explaining("saved"):
            self.folder.mkdir(parents=True, exist_ok=True)
            with part.open("wb", buffering=MEGABYTE) as file:
                while chunk := await asyncio.wait_for(anext(each, b""), SECONDS_OF_SILENCE):
                    size += len(chunk)
                    if self.quota and room is not None and size > room:
                        raise TooLarge(
                            f"That does not fit: a table may keep {self.quota.megabytes} MB in "
                            "all. Download a campaign that you do not need, and delete it."
                        )
                    await asyncio.to_thread(file.write, chunk)

    def _check_count(self) -> None:
        if self.quota and len(self.by_name()) >= self.quota.campaigns:
            raise SixgunError(
                f"A table may keep {counted(self.quota.campaigns, 'campaign')}. "
                "Download one that you do not need, and delete it."
            )


def _files_of(campaign: Path) -> list[Path]:
    """With SQLite's journals, and any copy that was kept in an older format."""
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


@contextmanager
def _explaining(done: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = error.strerror or "it stopped arriving"
        raise SixgunError(f"The campaign could not be {done}: {why}.") from None
