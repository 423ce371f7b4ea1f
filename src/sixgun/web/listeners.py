"""Where the table listens: on loopback always, and on the local network when asked."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from sixgun.core.errors import SixgunError
from sixgun.core.text import quoted

LOOPBACK = "127.0.0.1"
MOST_MESSAGE_BYTES = 1024  # a screen sends only its token, and pings


def lan_addresses() -> list[str]:
    """This machine's addresses, with those that home networks use first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    addresses = [IPv4Address(ip) for ip in found if isinstance(ip, str)]
    local = [a for a in addresses if not (a.is_loopback or a.is_link_local or a.is_global)]
    return sorted(map(str, local), key=lambda ip: (not ip.startswith("192.168."), ip))


def listen(address: str, port: int) -> socket.socket:
    listener = socket.socket(proto=socket.IPPROTO_TCP)  # only so does asyncio send at once
    try:
        if os.name == "posix":  # on Windows this would let two programs share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise SixgunError(
                f"Port {port} is busy: Sixgun may be running already, in another window. "
                "Close that, or name another port with --port."
            ) from None
        raise SixgunError(f"Cannot listen on {address}, port {port}: {error.strerror}.") from None
    return listener


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # there may be two servers, and Ctrl-C is for whoever started them


class Listeners:
    def __init__(
        self,
        port: int,
        public_url: str | None = None,
        addresses: Callable[[], list[str]] = lan_addresses,
    ) -> None:
        self.public = _origin(public_url) if public_url else None
        self._loopback = listen(LOOPBACK, port)
        self.port: int = self._loopback.getsockname()[1]
        self.lan: list[str] = []
        self._addresses = addresses
        self._lan_sockets: list[socket.socket] = []
        self._app: ASGIApp | None = None
        self._running: dict[str, tuple[_Server, asyncio.Task[None]]] = {}

    @property
    def home(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def for_phones(self) -> list[str]:
        public = [self.public] if self.public else []
        return [*public, *(f"http://{address}:{self.port}" for address in self.lan)]

    def origins(self) -> list[str]:
        origins = [self.home, f"http://localhost:{self.port}", *self.for_phones()]
        return [*origins, *(origin.removesuffix(":80") for origin in origins)]

    def let_phones_in(self) -> None:
        if self.lan:
            return
        for address in self._addresses():
            with suppress(SixgunError):  # an adapter may be down, and another will do
                self._lan_sockets.append(listen(address, self.port))
                self.lan.append(address)
        if not self.lan:
            raise SixgunError(
                "This computer is on no local network. Join the same Wi-Fi as the phones, or a "
                "phone's hotspot, and try again."
            )
        if self._app:
            self._serve("lan", self._app, self._lan_sockets)

    def shut_phones_out(self) -> None:
        if "lan" in self._running:
            self._running["lan"][0].should_exit = True
        self.lan, self._lan_sockets = [], []

    def start(self, app: ASGIApp) -> None:
        self._app = app
        self._serve("loopback", app, [self._loopback])
        if self.lan:
            self._serve("lan", app, self._lan_sockets)

    async def stop(self) -> None:
        for server, _ in self._running.values():
            server.should_exit = True
        await asyncio.gather(*(task for _, task in self._running.values()))

    def close(self) -> None:
        for listener in (self._loopback, *self._lan_sockets):
            listener.close()

    def _serve(self, name: str, app: ASGIApp, sockets: list[socket.socket]) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            date_header=False,
            ws_max_size=MOST_MESSAGE_BYTES,
            timeout_graceful_shutdown=2,
        )
        server = _Server(config)
        self._running[name] = (server, asyncio.create_task(server.serve(sockets)))


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.strip().lower())
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path.strip("/"):
            usual = ":443" if parts.scheme == "https" else ":80"
            return f"{parts.scheme}://{parts.netloc.removesuffix(usual)}"
    raise SixgunError(
        f"--public-url {quoted(url)}: give the address that players will open, with no path, "
        "such as https://table.example.org"
    )
