"""What the servers' benchmarks share: a server in its own process, and a table with its screens.

Memory is read from /proc, so these run on Linux.
"""

import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx
from websockets.asyncio.client import connect

PASSWORD = "benchmark"
PACE = {} if "--rounds" in sys.argv else {"pace": "beat"}  # what one tap plays
PLAYERS = [f"Gun {n}" for n in range(0, 8, 2)]


def two_sides(fighters: int, players: Sequence[str] = (), **keys: object) -> dict:
    everyone = [{"name": f"Gun {n}", "side": str(n % 2), **keys} for n in range(fighters)]
    cast = [each | {"player": each["name"] in players} for each in everyone]
    return {"rules": "arizona", "fighter": cast}


class Running(NamedTuple):
    pid: int
    origin: str
    token: str

    def megabytes(self, measure: str = "VmRSS") -> float:
        """The server and its workers together. `VmHWM` is each one's peak."""
        tasks = Path(f"/proc/{self.pid}/task").glob("*/children")
        pids = [self.pid, *(pid for task in tasks for pid in task.read_text().split())]
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in pids)
        return sum(int(re.search(rf"{measure}:\s*(\d+)", each)[1]) for each in statuses) / 1024


@contextmanager
def sixgun(*arguments: object, **environment: str) -> Iterator[Running]:
    command = [sys.executable, "-m", "sixgun", *map(str, arguments), "--port", "0"]
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"XDG_DATA_HOME": folder, "SIXGUN_HOST_PASSWORD": PASSWORD} | environment
        quiet = subprocess.DEVNULL if arguments[0] == "host" else None  # it logs each new table
        streams = {"stdout": subprocess.PIPE, "stderr": quiet}
        with subprocess.Popen(command, text=True, env=env, **streams) as server:
            try:
                line = next(line for line in server.stdout if "http" in line).strip()
                origin = re.search(r"http://[\d.:]+", line)[0]
                yield Running(server.pid, origin, line.partition("#")[2])
            finally:
                server.terminate()


class Table:
    """Its screens ask for changes, as the pages do."""

    def __init__(self, http: httpx.AsyncClient, token: str) -> None:
        self.http, self.token, self.screens = http, token, []

    async def ask(self, path: str, body: object = None, token: str = "", **more) -> httpx.Response:
        headers = {"Authorization": f"Bearer {token or self.token}"}
        method = "POST" if body or "content" in more else "GET"
        answer = await self.http.request(method, f"/api/{path}", json=body, headers=headers, **more)
        return answer.raise_for_status()

    async def do(self, do: str, **fields: object) -> None:
        await self.ask("referee/commands", {"commands": [{"do": do, **fields}]})

    async def watch(self, stack: AsyncExitStack, token: str) -> None:
        address = str(self.http.base_url).replace("http", "ws").rstrip("/")
        line = connect(f"{address}/api/live?changes=1", proxy=None, max_size=None)
        self.screens.append(await stack.enter_async_context(line))
        await self.screens[-1].send(token)
        await self.screens[-1].recv()

    async def six_screens(self, stack: AsyncExitStack) -> None:
        """The referee's, the shared one and four phones."""
        links = (await self.ask("referee/invitation")).json()["here"]
        invitation, shared = (links[key].partition("#")[2] for key in ("players", "screen"))
        seats = [await self.ask("seat", {"fighters": [name]}, invitation) for name in PLAYERS]
        for token in (self.token, shared, *(seat.json()["token"] for seat in seats)):
            await self.watch(stack, token)

    async def tap(self) -> float:
        """Play on. Gives the seconds until every screen has it. A lost update times out."""
        started = time.perf_counter()
        tapping = asyncio.create_task(self.do("resolve", **PACE))
        pushes = await asyncio.wait_for(asyncio.gather(*(s.recv() for s in self.screens)), 60)
        seconds = time.perf_counter() - started
        await tapping
        assert all(json.loads(push) for push in pushes)
        return seconds

    async def nothing_more(self) -> bool:
        """No screen has been sent more than one push for each tap."""
        for screen in self.screens:
            await screen.send("ping")
        return {await screen.recv() for screen in self.screens} == {"pong"}


def client(server: Running) -> httpx.AsyncClient:
    # Idle connections are dropped here before the server drops them.
    limits = httpx.Limits(keepalive_expiry=2)
    return httpx.AsyncClient(base_url=server.origin, trust_env=False, timeout=300, limits=limits)


def report(what: str, figure: float, most: float) -> bool:
    print(f"{what}: {figure:.2f} (at most {most})", flush=True)
    return figure <= most
