"""A club's server with 100 busy tables, with one heavy table, and with 1,000 idle ones.

A tap tells one beat, or with --rounds plays a whole round. With --300 there are 300 tables.
"""

import asyncio
import gc
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from pathlib import Path

import httpx
from loopback import PASSWORD, PLAYERS, Running, Table, client, report, sixgun, two_sides

TABLES, IDLE_TABLES = 300 if "--300" in sys.argv else 100, 1000
SECONDS_BETWEEN_TAPS, BLOCKS, TAPS_A_BLOCK = 5, 4, 3
MOST_P95, MOST_MEGABYTES, MOST_BESIDE_HEAVY, MOST_IDLE = 3, 500, 20, 1.2


async def new_table(http: httpx.AsyncClient) -> Table:
    started = (await http.post("/api/tables", json={"password": PASSWORD})).raise_for_status()
    return Table(http, started.json()["referee_link"].partition("#")[2])


async def table_in_play(http: httpx.AsyncClient, stack: AsyncExitStack, seed: int) -> Table:
    """Five rounds into a long fight of four against four."""
    table = await new_table(http)
    await table.do("open_scene", scene=two_sides(8, PLAYERS, hp=900), seed=seed)
    await table.do("play_out", rounds=5)
    await table.six_screens(stack)
    return table


async def tapping(table: Table, first: float, apart: float, taps: int) -> list[float]:
    began, seconds = time.perf_counter(), []
    for nth in range(taps):
        await asyncio.sleep(began + first + nth * apart - time.perf_counter())
        seconds.append(await table.tap())
    return seconds


async def there_and_back(table: Table) -> list[float]:
    """As many taps as each busy table gets, and then an undo of them all."""
    seconds = await tapping(table, 0, 0.1, BLOCKS * TAPS_A_BLOCK)
    await table.ask("referee/undo", {"steps": len(seconds)})
    await asyncio.gather(*(screen.recv() for screen in table.screens))
    return seconds


def p95(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=20)[-1]


async def under_load(quiet: Running, busy: Running) -> list[bool]:
    """The lone table has a server to itself. The two are tapped in alternate blocks."""
    async with AsyncExitStack() as stack:
        http, its_own = [await stack.enter_async_context(client(each)) for each in (busy, quiet)]
        lone = await table_in_play(its_own, stack, 0)
        tables = [await table_in_play(http, stack, seed) for seed in range(TABLES)]
        gc.freeze()  # or collecting among 600 sockets here would be laid to the server
        alone, together, moments = [], [], random.Random(1)
        for _ in range(BLOCKS):
            alone += [each for _ in range(4) for each in await there_and_back(lone)]
            firsts = [moments.uniform(0, SECONDS_BETWEEN_TAPS) for _ in tables]
            blocks = (
                tapping(table, first, SECONDS_BETWEEN_TAPS, TAPS_A_BLOCK)
                for table, first in zip(tables, firsts, strict=True)
            )
            together += [each for block in await asyncio.gather(*blocks) for each in block]
        assert all([await table.nothing_more() for table in tables])
        print(f"{TABLES} tables of 6 screens: {len(together)} taps, and no update lost")
        print(f"  95th percentile: {1000 * p95(together):.1f} ms, {1000 * p95(alone):.1f} alone")
        met = [report("  ratio", p95(together) / p95(alone), MOST_P95)]
        met.append(report("  memory in MB", busy.megabytes(), MOST_MEGABYTES))

        usual = statistics.median(together)
        print(f"The usual tap there takes {1000 * usual:.1f} ms")
        for hp in (5, 40):
            heavy = await new_table(http)
            await heavy.do("open_scene", scene=two_sides(200, hp=hp), seed=1)
            if hp == 5:
                worst = await worst_tap(tables, heavy.ask("referee/odds"))
                met.append(report("  worst beside its odds", worst / usual, MOST_BESIDE_HEAVY))
            worst = await worst_tap(tables, play_out(heavy))
            what = f"  worst beside play_out on 200 with {hp} hp each"
            met.append(report(what, worst / usual, MOST_BESIDE_HEAVY))
        met.append(
            report("  memory in MB, with the odds' worker", busy.megabytes(), MOST_MEGABYTES)
        )
        return met


async def play_out(table: Table) -> None:
    """The longer fight passes a club's limits, and is refused only once the work is done."""
    try:
        await table.do("play_out")
    except httpx.HTTPStatusError as refusal:
        if refusal.response.status_code not in (400, 413):
            raise
        print(f"  refused: {refusal.response.json()['detail']}")


async def worst_tap(tables: list[Table], heavy: Awaitable) -> float:
    working, seconds = asyncio.ensure_future(heavy), []
    while not working.done():
        seconds.append(await tables[len(seconds) % len(tables)].tap())
    await working
    return max(seconds)


async def fill(server: Running) -> None:
    async with client(server) as http:
        for _ in range(IDLE_TABLES):
            await (await new_table(http)).do("open_scene", scene=two_sides(8))


def starting(data: Path) -> tuple[float, float]:
    """Seconds until it answers, and megabytes a little later."""
    http, began = httpx.Client(trust_env=False), time.perf_counter()
    with http, sixgun("host", "--data", data) as server:
        http.get(f"{server.origin}/health", timeout=60).raise_for_status()
        seconds = time.perf_counter() - began
        time.sleep(1.5)
        return seconds, server.megabytes()


def when_idle(empty: Path, full: Path) -> list[bool]:
    with sixgun("host", "--data", full) as server:
        asyncio.run(fill(server))
    runs = [(starting(empty), starting(full)) for _ in range(5)]
    none, many = (min(each) for each in zip(*runs, strict=True))
    print(f"{IDLE_TABLES} idle tables: {many[0]:.2f} s and {many[1]:.0f} MB")
    print(f"  none: {none[0]:.2f} s and {none[1]:.0f} MB")
    ratios = {"  start-up": many[0] / none[0], "  memory": many[1] / none[1]}
    return [report(what, ratio, MOST_IDLE) for what, ratio in ratios.items()]


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        a, b, empty, full = (Path(folder, name) for name in "abcd")
        with sixgun("host", "--data", a) as quiet, sixgun("host", "--data", b) as busy:
            met = asyncio.run(under_load(quiet, busy))
        return all(met + when_idle(empty, full))


if __name__ == "__main__":
    sys.exit(not main())
