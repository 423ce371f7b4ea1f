"""With 12 screens connected, how much does working out odds slow a tap's way to the last screen?

The 95th percentile may at most double, and no update may be lost.
"""

import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
from websockets.asyncio.client import connect

MOST = 2
BLOCKS, TAPS_A_BLOCK, SECONDS_BETWEEN_TAPS = 6, 50, 0.04
PHONES, SHARED_SCREENS = 8, 3  # and the referee's

NAMES = [f"Gun {n}" for n in range(PHONES)]
# So many hit points that the fight outlasts the taps, and that its odds are slow to work out.
SCENE = {
    "rules": "arizona",
    "fighter": [
        {"name": name, "side": str(n % 2), "hp": 150, "player": True}
        for n, name in enumerate(NAMES)
    ],
}


class Table:
    def __init__(self, http: httpx.AsyncClient, token: str) -> None:
        self.http, self.token = http, token
        self.reckonings = 0

    async def ask(self, path: str, body: object = None, token: str | None = None) -> dict:
        headers = {"Authorization": f"Bearer {token or self.token}"}
        answer = await self.http.request(
            "POST" if body else "GET", path, json=body, headers=headers
        )
        return answer.raise_for_status().json()

    async def do(self, *commands: dict) -> None:
        await self.ask("referee/commands", {"commands": commands})

    async def keep_asking_for_odds(self, stop: asyncio.Event) -> None:
        while not stop.is_set():
            await self.ask("referee/odds")
            self.reckonings += 1


async def taps(table: Table, screens: list) -> list[float]:
    """Each tap tells a beat. It has arrived when every screen has the very next passage."""
    seconds = []
    for _ in range(TAPS_A_BLOCK):
        started = time.perf_counter()
        tap = asyncio.create_task(table.do({"do": "resolve", "pace": "beat"}))
        views = await asyncio.wait_for(asyncio.gather(*(s.recv() for s in screens)), 30)
        seconds.append(time.perf_counter() - started)
        await tap
        told = {json.loads(view)["story"][-1]["n"] for view in views}
        assert len(told) == 1, "an update was lost"
        await asyncio.sleep(SECONDS_BETWEEN_TAPS)
    return seconds


async def measure(origin: str, token: str) -> float:
    async with AsyncExitStack() as stack:
        http = httpx.AsyncClient(base_url=f"{origin}/api/", trust_env=False, timeout=120)
        table = Table(await stack.enter_async_context(http), token)
        fresh_scene = {"do": "open_scene", "scene": SCENE, "seed": 1}
        await table.do(fresh_scene)
        await table.ask("referee/odds")
        links = (await table.ask("referee/invitation"))["here"]
        invitation, shared = (links[key].partition("#")[2] for key in ("players", "screen"))
        seats = [(await table.ask("seat", {"fighters": [n]}, invitation))["token"] for n in NAMES]
        screens = []
        for each in (token, *seats, *[shared] * SHARED_SCREENS):
            line = connect(f"{origin.replace('http', 'ws')}/api/live", proxy=None, max_size=None)
            screens.append(await stack.enter_async_context(line))
            await screens[-1].send(each)
            await screens[-1].recv()

        quiet, busy = [], []
        for _ in range(BLOCKS):
            for seconds in (quiet, busy):
                stop = asyncio.Event()
                if seconds is quiet:
                    stop.set()
                odds = asyncio.create_task(table.keep_asking_for_odds(stop))
                seconds += await taps(table, screens)
                stop.set()
                await odds
                # Back to the start, so that both kinds of block play the very same beats.
                await table.ask("referee/undo", {"steps": TAPS_A_BLOCK})
                await asyncio.gather(*(screen.recv() for screen in screens))

    alone, with_odds = (statistics.quantiles(each, n=20)[-1] for each in (quiet, busy))
    print(f"{len(screens)} screens, {len(quiet)} taps each way, no update lost")
    print(f"95th percentile alone:     {1000 * alone:.1f} ms")
    print(f"95th percentile with odds: {1000 * with_odds:.1f} ms ({table.reckonings} reckonings)")
    print(f"ratio: {with_odds / alone:.2f} (at most {MOST})")
    return with_odds / alone


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "sixgun", "serve", "--no-browser", "--port", "0"]
        with subprocess.Popen(
            [*command, "--campaign", str(Path(folder) / "bench.sixgun")],
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "XDG_DATA_HOME": folder},
        ) as server:
            try:
                link = next(line for line in server.stdout if "http" in line)
                origin, token = re.search(r"(http\S+)/referee#(\S+)", link).groups()
                return asyncio.run(measure(origin, token)) <= MOST
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(not main())
