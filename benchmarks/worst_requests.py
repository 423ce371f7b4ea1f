"""Can tables that send the worst legal requests harm a club, or hold up another table?

The server and its workers must stay within 1 GB, and answer each request or refuse it in words.
A tap at a quiet table may take at most 20 times the usual. Name some of `WORST` to run only those.
"""

import asyncio
import json
import resource
import statistics
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, suppress
from io import BytesIO

import httpx
from loopback import PASSWORD, PLAYERS, Running, Table, client, report, sixgun, two_sides
from PIL import Image

MOST_TAPS, MOST_MEGABYTES = 20, 1024
TABLES = 4  # so many do each of the worst things at once

COMMANDS = "/api/referee/commands"
CROWD = two_sides(200, hp=900)
BLAST = {"name": "firecracker", "damage": "d2", "blast": True}
BLASTS = two_sides(200, hp=900, weapon=BLAST) | {"rules": "odd"}
MARKDOWN = b"> - **a** [b](c) `d` *e*\n" * 41_000
BESTIARY = b"".join(b"Gun %d: HP 5, AC 9, DEX 12, revolver, knife\n" % n for n in range(19_000))


def picture(kind: str, mode: str, size: tuple[int, int], **saving: object) -> bytes:
    file = BytesIO()
    Image.new(mode, size, 7).save(file, kind, **saving)
    return file.getvalue()


class Rowdy(Table):
    def __init__(self, http: httpx.AsyncClient, token: str) -> None:
        super().__init__(http, token)
        self.answers = Counter[int]()

    async def send(self, path: str, body: object = None, **more: object) -> None:
        """A refusal in words is as good as an answer."""
        try:
            status = (await self.ask(f"referee/{path}", body, **more)).status_code
        except httpx.HTTPStatusError as refusal:
            status = refusal.response.status_code
            assert refusal.response.json()["detail"]
        self.answers[status] += 1

    async def step(self, *commands: dict) -> None:
        await self.send("commands", {"commands": commands})

    async def anew(self, scene: dict) -> None:
        await self.send("campaigns", {"name": "Another"})
        await self.step(
            {"do": "shelve_scene", "name": "It", "scene": scene},
            {"do": "open_shelved", "name": "It"},
        )

    async def many_scenes(self) -> None:
        again = [{"do": "open_shelved", "name": "It"}, {"do": "play_out"}, {"do": "end_scene"}]
        await self.anew(CROWD)
        await self.step(*again * 66)

    async def blasts(self) -> None:
        await self.anew(BLASTS)
        await self.step({"do": "play_out"})

    async def many_edits(self) -> None:
        ruling = {"do": "set_values", "fighter": "Gun 1", "values": {"dex": 9}}
        await self.anew(CROWD)
        await self.step(*[{"do": "edit_shelved", "name": "It", "commands": [ruling] * 70}] * 200)

    async def a_full_story(self) -> None:
        """A little at a time, so that it is saved and stays in memory. Then it is all undone."""
        await self.anew(CROWD)
        for rounds in range(4, 25, 4):
            await self.step({"do": "play_out", "rounds": rounds})
        await self.send("undo", {"steps": 1})

    async def a_full_shelf(self) -> None:
        await self.anew(CROWD)
        for _ in range(4):
            await self.step(*[{"do": "copy_shelved", "name": "It"}] * 200)

    async def many_seats(self) -> None:
        await self.anew(two_sides(200, [f"Gun {n}" for n in range(200)], hp=900))
        for n in range(6):
            await self.send("seats/give", {"name": f"Gun {n}"})
        await self.step({"do": "resolve"})

    async def floods(self) -> None:
        """Bodies that swell as they are read, all waiting for the table's turn."""
        swelling = {"do": "set_scene", "values": {"note": [{}] * 250_000}}
        body = json.dumps({"commands": [{"do": "resolve"}, swelling]}).encode()
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        for _ in range(3):
            sent = [self.http.post(COMMANDS, content=body, headers=headers) for _ in range(10)]
            self.answers.update(each.status_code for each in await asyncio.gather(*sent))

    async def pastes(self) -> None:
        await asyncio.gather(*(self.send("read", content=each) for each in (MARKDOWN, BESTIARY)))

    async def pictures(self) -> None:
        for each in PICTURES:
            await self.send("picture", content=each, params={"use": "ground"})

    async def odds(self) -> None:
        await self.anew(CROWD)
        await self.send("odds")


PICTURES = [
    picture("PNG", "RGBA", (8160, 6120), compress_level=1),
    picture("JPEG", "RGB", (8160, 6120), progressive=True, subsampling=0),
    picture("WEBP", "RGBA", (5200, 4000), lossless=True, method=0, quality=0),
]
WORST = [
    *(Rowdy.many_scenes, Rowdy.blasts, Rowdy.many_edits, Rowdy.a_full_story, Rowdy.a_full_shelf),
    *(Rowdy.many_seats, Rowdy.floods, Rowdy.odds, Rowdy.pastes, Rowdy.pictures),
]


async def measure(server: Running) -> list[bool]:
    async with AsyncExitStack() as stack:
        http, theirs = [await stack.enter_async_context(client(server)) for _ in range(2)]

        async def new_token() -> str:
            started = await http.post("/api/tables", json={"password": PASSWORD})
            return started.json()["referee_link"].partition("#")[2]

        quiet, fight = Table(http, await new_token()), two_sides(8, PLAYERS, hp=9000)
        await quiet.do("open_scene", scene=fight, seed=1)
        await quiet.six_screens(stack)
        usual = statistics.median([await quiet.tap() for _ in range(100)])
        print(f"An ordinary tap, to six screens: {1000 * usual:.1f} ms")
        rowdies = [Rowdy(theirs, await new_token()) for _ in range(TABLES)]
        for rowdy in rowdies:
            await rowdy.anew(CROWD)
        met, megabytes = [], 0.0

        for work in [each for each in WORST if each.__name__ in sys.argv or len(sys.argv) == 1]:
            working, taps = asyncio.gather(*map(work, rowdies)), []
            while not working.done():
                taps.append(await quiet.tap())
                for _ in range(3):
                    with suppress(FileNotFoundError, TypeError):  # a worker has just ended
                        megabytes = max(megabytes, server.megabytes())
                    await asyncio.sleep(0.05)
            await working
            answers = sum((each.answers for each in rowdies), Counter[int]())
            print(f"{work.__name__}: answers {dict(answers)}, {megabytes:.0f} MB so far")
            print(f"  median of {len(taps)} taps: {statistics.median(taps) / usual:.1f}")
            met.append(report("  worst, in usual taps", max(taps) / usual, MOST_TAPS))
            assert answers.keys() <= {200, 400, 413, 429}
            for each in rowdies:
                each.answers.clear()
        return [*met, report("Most memory, with the workers, in MB", megabytes, MOST_MEGABYTES)]


def main() -> bool:
    with (
        tempfile.TemporaryDirectory() as data,
        sixgun("host", "--data", data, "--most-campaigns", 100) as server,
    ):
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (MOST_MEGABYTES * 2**20,) * 2)
        return all(asyncio.run(asyncio.wait_for(measure(server), 900)))


if __name__ == "__main__":
    sys.exit(not main())
