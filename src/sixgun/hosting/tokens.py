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

from sixgun.campaign.disk import write_whole
from sixgun.core.errors import SixgunError
from sixgun.hosting.codes import SECRET_LETTERS, random_letters
from sixgun.hosting.limits import saving

Role = Literal["referee", "seat", "invitation", "screen"]


def same_token(given: str, real: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), real.encode())


def write_secret(path: Path, text: str) -> None:
    """Write a file that only this user can read, whole or not at all."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(path, text.encode(), mode=0o600)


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

    def copy(self, campaign: Path, new_name: Path) -> None:
        """Give a campaign's tokens to the name that it is about to have."""
        try:
            write_secret(self.file_for(new_name), self.file_for(campaign).read_text("utf-8"))
        except FileNotFoundError:
            self.file_for(new_name).unlink(missing_ok=True)

    def replace_everywhere(self, old: str, new: str, last: Path) -> None:
        """Replace a token in every campaign's file. The open one's goes `last`, and decides it."""
        for file in sorted(self.path.glob("*.json"), key=self.file_for(last).__eq__):
            if old in (text := file.read_text(encoding="utf-8", errors="replace")):
                write_secret(file, text.replace(old, new))


class Tokens:
    """One campaign's tokens and code. A change is saved before it takes effect, or is refused.

    `seats` is replaced and never changed in place, since other threads may be reading it.
    """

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
        self.mark: str = saved.get("mark") or secrets.token_hex(4)  # tells campaigns apart
        self.seats: dict[str, list[str]] = saved.get("seats") or {}
        self.taps: dict[str, str] = saved.get("taps") or {}  # by token, the tap that took a seat
        self.just_freed: list[str] = saved.get("just_freed") or []  # their choices still stand
        if saved != self._as_saved():
            with suppress(SixgunError):  # the table works without; its links change at a restart
                self._change("The links")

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

    def take_seat(self, fighters: list[str], tap: str | None = None, instead_of: str = "") -> str:
        """Give a new seat's token. The seat `instead_of` which it is taken stops working."""
        token = self.folder.new_token()
        left = [each for each in self.seats.get(instead_of, ()) if each not in fighters]
        seats = {old: ids for old, ids in self.seats.items() if old != instead_of}
        taps = {old: tap for old, tap in self.taps.items() if old in seats}
        taps |= {token: tap} if tap else {}
        freed = [*self.just_freed, *left]
        self._change("The seat", seats=seats | {token: fighters}, taps=taps, just_freed=freed)
        return token

    def taken_by(self, tap: str | None) -> str | None:
        return next((t for t, real in self.taps.items() if tap and same_token(tap, real)), None)

    def free(self, fighters: Collection[str]) -> None:
        """Take fighters from their seats. A seat that is left with nobody stops working."""
        left = {t: [each for each in ids if each not in fighters] for t, ids in self.seats.items()}
        seats = {token: ids for token, ids in left.items() if ids}
        taps = {token: tap for token, tap in self.taps.items() if token in seats}
        freed = list({*self.just_freed, *fighters})
        self._change("Freeing the seat", seats=seats, taps=taps, just_freed=freed)

    def choices_cleared(self) -> None:
        self._change("The seat", just_freed=[])

    def invite_afresh(self) -> None:
        """Replace the code, the invitation and the shared screen's token. Seats go on."""
        invitation, screen = self.folder.new_token(), self.folder.new_token()
        self._change("A new code", invitation=invitation, screen=screen, code=self._new_code())

    def _change(self, what: str, **values: object) -> None:
        file = self.folder.file_for(self.campaign)
        # On a laptop whose links could never be saved, no restart can bring an old one back.
        with saving(what) if self.folder.table or file.exists() else suppress(OSError):
            write_secret(file, json.dumps(self._as_saved() | values))
        vars(self).update(values)

    def _new_code(self) -> str:
        return self.folder.table + random_letters(SECRET_LETTERS)

    def _as_saved(self) -> dict[str, object]:
        keys = ("referee", "invitation", "screen", "code", "mark", "seats", "taps", "just_freed")
        return {key: getattr(self, key) for key in keys}
