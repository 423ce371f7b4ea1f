"""The processor's time that a tap costs the server, beside 0.2.0's. At most 60% of it.

Each server has one table of four against four with six screens, and they are tapped in turn. A tap
tells one beat, between the fifth round and the tenth.
"""

import asyncio
import os
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from club_load import table_in_play
from loopback import Running, client, report, sixgun
from released import installed

MOST_SHARE = 0.6
BLOCKS, TAPS_A_BLOCK = 12, 40


def seconds_used(server: Running) -> float:
    fields = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def seconds_a_tap(*servers: Running) -> list[float]:
    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(client(each)) for each in servers]
        tables = [await table_in_play(http, stack, seed=1) for http in clients]
        used = [0.0] * len(servers)
        for nth in list(range(len(servers))) * BLOCKS:
            table, before = tables[nth], seconds_used(servers[nth])
            for _ in range(TAPS_A_BLOCK):
                await table.tap()
                await asyncio.sleep(0.005)  # keeps under the limit on requests
            used[nth] += seconds_used(servers[nth]) - before
            await table.ask("referee/undo", {"steps": TAPS_A_BLOCK})
            await asyncio.gather(*(screen.recv() for screen in table.screens))
        return [seconds / (BLOCKS * TAPS_A_BLOCK) for seconds in used]


def main() -> bool:
    with (
        tempfile.TemporaryDirectory() as data,
        installed() as release,
        sixgun("host", "--data", Path(data, "then"), PYTHONPATH=str(release)) as then,
        sixgun("host", "--data", Path(data, "now")) as now,
    ):
        before, after = asyncio.run(seconds_a_tap(then, now))
    print(f"A tap costs {1000 * after:.1f} ms, and in 0.2.0 {1000 * before:.1f} ms")
    return report("  share", after / before, MOST_SHARE)


if __name__ == "__main__":
    sys.exit(not main())
