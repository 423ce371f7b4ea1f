"""Letting phones in on the local network, and letting them back in after a restart."""

import time
from collections.abc import Callable
from contextlib import suppress

from sixgun.campaign.folder import data_folder
from sixgun.core.errors import SixgunError
from sixgun.web.addresses import lan_addresses
from sixgun.web.listeners import Listeners

AN_EVENING = 6 * 60 * 60
SECONDS_BETWEEN_NOTES = 60


class Lan:
    """Listens on the local network while phones are let in.

    A file notes the address every minute, so a restart can tell where and how long ago that was.
    """

    def __init__(
        self, listeners: Listeners, addresses: Callable[[], list[str]] = lan_addresses
    ) -> None:
        self.let_in = False
        self._listeners, self._addresses = listeners, addresses
        self._note = data_folder() / "keys" / f"phones-on-port-{listeners.port}"
        self._noted = ("", 0.0)

    def let_phones_in(self) -> None:
        self.let_in = bool(self._listen())
        if not self.let_in:
            raise SixgunError(
                "This computer is on no local network. Join the same Wi-Fi as the phones, or a "
                "phone's hotspot, and try again."
            )

    def shut_phones_out(self) -> None:
        self.let_in, self._noted = False, ("", 0.0)
        self._listeners.also_listen_on([])
        with suppress(OSError):
            self._note.unlink()

    def let_phones_back_in(self) -> None:
        """Let phones in after a restart, but only on the same evening and the same network."""
        with suppress(OSError, ValueError, SixgunError):
            recent = time.time() - self._note.stat().st_mtime < AN_EVENING
            if recent and self._note.read_text(encoding="ascii") in self._addresses():
                self.let_phones_in()

    def keep_up(self) -> None:
        """Follow the computer to another network, such as a phone's hotspot."""
        if self.let_in:
            self._listen()

    def _listen(self) -> list[str]:
        addresses = self._listeners.also_listen_on(self._addresses())
        noted, when = self._noted
        if addresses and (addresses[0] != noted or time.time() - when > SECONDS_BETWEEN_NOTES):
            self._noted = (addresses[0], time.time())
            with suppress(OSError):  # only a convenience
                self._note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._note.write_text(addresses[0], encoding="ascii")
        return addresses
