"""How long does one heavy request hold up the table's other screens?

At most 20 ordinary taps' time. Restoring may take memory of three times the file.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack
from itertools import count
from pathlib import Path

from loopback import PLAYERS, Running, Table, client, report, sixgun, two_sides

from sixgun.referee.commands import EndScene, OpenScene, PlayOut
from sixgun.referee.desk import Desk

MOST_TAPS, MOST_FILES = 20, 3
SCENES, MEGABYTES = 500, 100  # `sixgun serve` has no limit on size; this is a club's usual one
LONG_FIGHT = two_sides(8, hp=900)


def long_campaign(path: Path) -> float:
    """Scenes are made longer or shorter to come to the size wanted. Gives its megabytes."""
    with Desk(path) as desk:
        for scene in range(SCENES):
            behind = not scene or path.stat().st_size / 2**20 < MEGABYTES * scene / SCENES
            desk.do(OpenScene(scene=LONG_FIGHT, seed=scene))
            desk.do(PlayOut(rounds=30 if behind else 3), EndScene())
        desk.do(OpenScene(scene=LONG_FIGHT, seed=0))
    return path.stat().st_size / 2**20


async def timed(work: Awaitable) -> float:
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


async def worst_beside(heavy: Awaitable, probe: Callable[[], Awaitable]) -> float:
    working, waits = asyncio.ensure_future(timed(heavy)), []
    while not working.done():
        waits.append(await timed(probe()))
        await asyncio.sleep(0.03)
    print(f"  it took {await working:.2f} s; worst of {len(waits)}: {1000 * max(waits):.0f} ms")
    return max(waits)


async def in_pieces(path: Path) -> AsyncIterator[bytes]:
    with path.open("rb") as file:
        while piece := file.read(2**18):
            yield piece
            await asyncio.sleep(0)  # or this process would hold up its own probes


async def measure(server: Running, campaign: Path, size: float) -> list[bool]:
    async with AsyncExitStack() as stack:
        table = Table(await stack.enter_async_context(client(server)), server.token)
        await table.do("open_scene", scene=two_sides(8, PLAYERS, hp=900), seed=1)
        await table.six_screens(stack)
        usual = statistics.median([await table.tap() for _ in range(100)])
        print(f"An ordinary tap, to six screens: {1000 * usual:.1f} ms")
        await asyncio.gather(*(screen.close() for screen in table.screens))
        wounds = count(1)

        async def look_and_tap() -> None:
            await table.ask("view")
            await table.do("set_values", fighter="Gun 1", values={"hp": 900 - next(wounds) % 800})

        async def drain(path: str) -> None:
            headers = {"Authorization": f"Bearer {table.token}"}
            async with table.http.stream("GET", f"/api/{path}", headers=headers) as answer:
                async for _ in answer.raise_for_status().aiter_raw():
                    await asyncio.sleep(0)

        async def check(what: str, heavy: Awaitable, probe: Callable[[], Awaitable]) -> bool:
            print(what)
            return report("  in taps", await worst_beside(heavy, probe) / usual, MOST_TAPS)

        before = server.megabytes("VmHWM")
        restore = table.ask("referee/campaigns/upload", content=in_pieces(campaign))
        met = [
            await check(f"A look and a tap, while restoring {size:.0f} MB", restore, look_and_tap)
        ]
        grown = server.megabytes("VmHWM") - before
        met.append(report(f"  memory grew by {grown:.0f} MB, in files", grown / size, MOST_FILES))
        met.append(await check(f"Beside the log of {SCENES} scenes", drain("log"), look_and_tap))
        download = drain("referee/campaigns/download")
        met.append(await check("Beside downloading it", download, look_and_tap))
        for hp in (5, 40):
            await table.do("end_scene")
            await table.do("open_scene", scene=two_sides(200, hp=hp), seed=1)
            what = f"A look, beside play_out on 200 with {hp} hp each"
            met.append(await check(what, table.do("play_out"), lambda: table.ask("view")))
        return met


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        campaign = Path(folder, "long.sixgun")
        size = long_campaign(campaign)
        with sixgun("serve", "--no-browser") as server:
            return all(asyncio.run(measure(server, campaign, size)))


if __name__ == "__main__":
    sys.exit(not main())
