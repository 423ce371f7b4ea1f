"""The tokens that open a campaign's table.

They are kept in files of their own, so that they outlive a restart but never travel with a
campaign that is copied or downloaded.
"""

import json
import secrets
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal

from sixgun.hosting.codes import SECRET_LETTERS, random_letters

Role = Literal["referee", "seat", "invitation", "screen"]


def same_token(given: str, real: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), real.encode())


def write_secret(path: Path, text: str) -> None:
    """Whole or not at all, and for this user's eyes only."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


@dataclass(frozen=True)
class TokenFolder:
    """Where a table's tokens are kept. On a club's server each begins with the table's name."""

    path: Path
    table: str = ""

    def new_token(self, key: str | None = None) -> str:
        return f"{self.table}.{key or secrets.token_urlsafe(24)}".removeprefix(".")

    def file_for(self, campaign: Path) -> Path:
        # A club's folder may be moved to another machine, so there only the file's name counts.
        known_by = Path(campaign.name) if self.table else campaign.resolve()
        return self.path / f"{sha256(bytes(known_by)).hexdigest()[:24]}.json"

    def replace_everywhere(self, old: str, new: str) -> None:
        """The referee's token has been saved with each campaign that she has opened."""
        for file in self.path.glob("*.json"):
            if old in (text := file.read_text(encoding="utf-8", errors="replace")):
                write_secret(file, text.replace(old, new))


class Tokens:
    """`seats` is replaced and never changed, since other threads may be reading it."""

    def __init__(self, folder: TokenFolder, campaign: Path, referee: str | None = None) -> None:
        self.folder, self.campaign = folder, campaign
        saved = {}
        if campaign.exists():  # a new campaign under an old name owes nobody a seat
            with suppress(OSError, ValueError, TypeError):
                saved = dict(json.loads(folder.file_for(campaign).read_text(encoding="utf-8")))
        self.referee: str = referee or saved.get("referee") or folder.new_token()
        self.invitation: str = saved.get("invitation") or folder.new_token()
        self.screen: str = saved.get("screen") or folder.new_token()
        self.code: str = saved.get("code") or self._new_code()
        self.seats: dict[str, list[str]] = saved.get("seats") or {}
        self._taps: dict[str, str] = saved.get("taps") or {}  # by token, the tap that took a seat
        if saved != self._as_saved():
            self.save()

    def every_token(self) -> list[str]:
        return [self.referee, *self.seats, self.screen, self.invitation]

    def role_of(self, token: str) -> Role | None:
        if same_token(token, self.referee):
            return "referee"
        if same_token(token, self.invitation):
            return "invitation"
        if same_token(token, self.screen):
            return "screen"
        return "seat" if self.seat_of(token) else None

    def seat_of(self, token: str) -> list[str] | None:
        return next((ids for real, ids in self.seats.items() if same_token(token, real)), None)

    def seated(self) -> list[str]:
        return [fighter for fighters in self.seats.values() for fighter in fighters]

    def take_seat(self, fighters: list[str], tap: str | None = None) -> str:
        token = self.folder.new_token()
        self.seats = self.seats | {token: fighters}
        self._taps |= {token: tap} if tap else {}
        self.save()
        return token

    def taken_by(self, tap: str | None) -> str | None:
        return next((t for t, real in self._taps.items() if tap and same_token(tap, real)), None)

    def free(self, fighters: Collection[str]) -> None:
        """A seat that is left with nobody stops working."""
        left = {t: [each for each in ids if each not in fighters] for t, ids in self.seats.items()}
        self.seats = {token: ids for token, ids in left.items() if ids}
        self._taps = {token: tap for token, tap in self._taps.items() if token in self.seats}
        self.save()

    def invite_afresh(self) -> None:
        """A new code, invitation and shared screen. Those who are seated keep their seats."""
        self.invitation, self.screen = self.folder.new_token(), self.folder.new_token()
        self.code = self._new_code()
        self.save()

    def save(self) -> None:
        # Without the file the table still works; the links just change at the next start.
        with suppress(OSError):
            write_secret(self.folder.file_for(self.campaign), json.dumps(self._as_saved()))

    def _new_code(self) -> str:
        return self.folder.table + random_letters(SECRET_LETTERS)

    def _as_saved(self) -> dict[str, object]:
        keys = ("referee", "invitation", "screen", "code", "seats")
        return {key: getattr(self, key) for key in keys} | {"taps": self._taps}
