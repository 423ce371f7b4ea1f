"""The sockets that the server listens on, each with a Uvicorn of its own."""

import asyncio
import errno
import os
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar
from weakref import WeakSet

import uvicorn
from starlette.types import ASGIApp

from sixgun.core.errors import SixgunError
from sixgun.web.addresses import lan_addresses, origin_of

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
MOST_MESSAGE_BYTES = 1024  # a screen sends only its token, and pings
# On Windows `select` raises past 512 sockets, which would end the server.
MOST_CONNECTIONS = 480 if sys.platform == "win32" else None
# A proxy must drop an idle connection first, or it may send a request as we close. Caddy waits 120.
SECONDS_IDLE, SECONDS_IDLE_BEHIND_PROXY = 5, 150


class _Listener(socket.socket):
    """A listening socket that hangs up on a new connection while the server has its most."""

    _accepted: ClassVar[WeakSet[socket.socket]] = WeakSet()  # by all the listeners together

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        if MOST_CONNECTIONS:
            if sum(each.fileno() != -1 for each in self._accepted) >= MOST_CONNECTIONS:
                connection.close()
                raise ConnectionAbortedError
            self._accepted.add(connection)
        return connection, address


def listen(address: str, port: int) -> socket.socket:
    listener = _Listener()
    try:
        # Connections inherit this, and so send at once. On Windows asyncio fails to set it.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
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
        yield  # there may be several servers, and Ctrl-C is for whoever started them


class Listeners:
    """Listens on one address always, and on others that come and go while the server runs."""

    def __init__(
        self,
        port: int,
        public_url: str | None = None,
        address: str = LOOPBACK,
        proxies: Sequence[str] = (),
    ) -> None:
        self.public = origin_of(public_url) if public_url else None
        self._sockets = {address: listen(address, port)}
        self.port: int = self._sockets[address].getsockname()[1]
        self.home = self._origin(LOOPBACK if address == EVERY_ADDRESS else address)
        self._others = lan_addresses() if address == EVERY_ADDRESS else []
        self._first, self._proxies = address, list(proxies)
        self._app: ASGIApp | None = None
        self._servers: dict[str, _Server] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def _origin(self, address: str) -> str:
        return f"http://{address}:{self.port}".removesuffix(":80")

    def for_phones(self) -> list[str]:
        return [*filter(None, [self.public]), *map(self._origin, self._others)]

    @property
    def address(self) -> str:
        """The best address to give to people who are elsewhere."""
        return [*self.for_phones(), self.home][0]

    def origins(self) -> list[str]:
        return [self.home, self._origin("localhost"), *self.for_phones()]

    def also_listen_on(self, addresses: list[str]) -> list[str]:
        """Make these the extra addresses, and give those that worked: an adapter may be down."""
        for address in self._sockets.keys() - {self._first, *addresses}:
            listener = self._sockets.pop(address)
            if server := self._servers.pop(address, None):
                server.should_exit = True
                for accepting in server.servers if server.started else []:
                    accepting.close()  # now, so that the address can be used again at once
            else:
                listener.close()
        for address in addresses:
            if address not in self._sockets:
                try:
                    self._sockets[address] = listen(address, self.port)
                except SixgunError:
                    continue
                self._serve(address)
        self._others = [address for address in addresses if address in self._sockets]
        return self._others

    def start(self, app: ASGIApp) -> None:
        self._app = app
        for address in self._sockets:
            self._serve(address)

    async def stop(self) -> None:
        for server in self._servers.values():
            server.should_exit = True
        await asyncio.gather(*self._tasks)

    def close(self) -> None:
        for listener in self._sockets.values():
            listener.close()

    def _serve(self, address: str) -> None:
        if self._app is None:
            return
        behind_proxy = self.public or self._proxies
        config = uvicorn.Config(
            self._app,
            lifespan="off",
            log_level="error",
            proxy_headers=bool(self._proxies),
            forwarded_allow_ips=self._proxies,
            server_header=False,
            date_header=False,
            ws_max_size=MOST_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # Safari is reported to drop compressed sockets
            timeout_keep_alive=SECONDS_IDLE_BEHIND_PROXY if behind_proxy else SECONDS_IDLE,
            timeout_graceful_shutdown=3,
        )
        self._servers[address] = server = _Server(config)
        task = asyncio.create_task(server.serve([self._sockets[address]]))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
