"""A real table on loopback, and a caller for its API."""

import asyncio
import json
import threading
import time
from contextlib import contextmanager, suppress

import httpx
from websockets.sync.client import connect

from sixgun.hosting.jobs import Executors
from sixgun.hosting.tables import OneTable
from sixgun.hosting.workers import Workers
from sixgun.referee.desk import Desk
from sixgun.web.app import make_app
from sixgun.web.lan import Lan
from sixgun.web.listeners import Listeners
from sixgun.web.server import Server

NEXT_DOOR = "127.0.0.2"  # stands for the local network


class Host:
    def __init__(self, campaign, port=0, public_url=None):
        self.campaign, self.public_url = campaign, public_url
        self.addresses = [NEXT_DOOR]
        self.start(port)

    def make_server(self, listeners, executors):
        lan = Lan(listeners, lambda: self.addresses)
        lan.let_phones_back_in()
        tables = OneTable(Desk(self.campaign), executors, listeners.for_phones)
        self.table = tables.table
        return Server(tables, listeners, executors, lan)

    def start(self, port=None):
        port = self.port if port is None else port
        listeners = Listeners(port, self.public_url)
        self.server = self.make_server(listeners, Executors(Workers(), Workers()))
        self.port, self.url = listeners.port, listeners.home
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self._loop = asyncio.SelectorEventLoop()  # as in Server.run
        self._task = self._loop.create_task(self.server.serve(make_app(self.server)))
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        self.http.get("/")

    def _run(self):
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)
        self._loop.close()

    def stop(self):
        self.http.close()
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._thread.join()

    @property
    def keys(self):
        return self.table.tokens

    def call(self, token, path, body=None, method=None, **more):
        method = method or ("GET" if body is None and "content" not in more else "POST")
        headers = {"Authorization": f"Bearer {token}", **more.pop("headers", {})}
        return self.http.request(method, f"/api/{path}", json=body, headers=headers, **more)

    def referee(self, path, body=None, **more):
        return self.call(self.keys.referee, f"referee/{path}", body, **more)

    def do(self, do, **fields):
        answer = self.referee("commands", {"commands": [{"do": do, **fields}]})
        assert answer.status_code == 200, answer.text
        return answer.json()

    def play(self, seat, do, **fields):
        return self.call(seat, "seat/commands", {"commands": [{"do": do, **fields}]})

    def view(self, token=None):
        return self.call(token or self.keys.referee, "view").json()

    def sit(self, *fighters):
        return self.call(self.keys.invitation, "seat", {"fighters": fighters}).json()["token"]

    @contextmanager
    def socket(self, token, query="", **more):
        with connect(f"ws://127.0.0.1:{self.port}/api/live{query}", proxy=None, **more) as socket:
            socket.send(token)
            yield socket


def pushed(socket):
    """Every message sent so far: the answer to a ping comes after them all."""
    socket.send("ping")
    return list(iter(lambda: socket.recv(timeout=10), "pong"))


def latest(socket):
    return json.loads(pushed(socket)[-1])


def soon(check, seconds=10):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found
