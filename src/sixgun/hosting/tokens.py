"""The tokens that open a campaign's table.

They are kept in the user's data folder, so that they outlive a restart but never travel with
a campaign that is copied or downloaded.
"""

import json
import secrets
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

from sixgun.campaign.folder import data_folder

Role = Literal["referee", "seat", "invitation", "screen"]


def new_token() -> str:
    return secrets.token_urlsafe(24)


def same_token(given: str, real: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), real.encode())


class Tokens:
    def __init__(self, campaign: Path, referee: str | None = None) -> None:
        name = sha256(bytes(campaign.resolve())).hexdigest()[:24]
        self._path = data_folder() / "keys" / f"{name}.json"
        saved = {}
        if campaign.exists():  # a new campaign under an old name owes nobody a seat
            with suppress(OSError, ValueError, TypeError):
                saved = dict(json.loads(self._path.read_text(encoding="utf-8")))
        self.referee: str = referee or saved.get("referee") or new_token()
        self.invitation: str = saved.get("invitation") or new_token()
        self.screen: str = saved.get("screen") or new_token()
        self.seats: dict[str, list[str]] = saved.get("seats") or {}  # fighters' ids, by token
        self._save()

    def role_of(self, token: str) -> Role | None:
        if same_token(token, self.referee):
            return "referee"
        if same_token(token, self.invitation):
            return "invitation"
        if same_token(token, self.screen):
            return "screen"
        return "seat" if self.seat_of(token) else None

    def seat_of(self, token: str) -> list[str] | None:
        return next((names for real, names in self.seats.items() if same_token(token, real)), None)

    def seated(self) -> list[str]:
        return [name for names in self.seats.values() for name in names]

    def take_seat(self, fighters: list[str]) -> str:
        token = new_token()
        self.seats[token] = fighters
        self._save()
        return token

    def free(self, fighters: Collection[str]) -> None:
        """A seat that is left with nobody stops working."""
        left = {t: [n for n in names if n not in fighters] for t, names in self.seats.items()}
        self.seats = {token: names for token, names in left.items() if names}
        self._save()

    def _save(self) -> None:
        saved = {key: value for key, value in vars(self).items() if not key.startswith("_")}
        # Without the file the table still works; the links just change at the next start.
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = self._path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(json.dumps(saved), encoding="utf-8")
            draft.replace(self._path)
