"""Writes an upload to disk as it arrives, so that it is never held in memory whole."""

import asyncio
from collections.abc import AsyncIterable
from pathlib import Path

from sixgun.campaign.sizes import MEGABYTE
from sixgun.hosting.limits import TooLarge

SECONDS_OF_SILENCE = 60  # an upload that stalls for this long has been lost


async def save_upload(
    path: Path, chunks: AsyncIterable[bytes], most: int | None = None, refusal: str = ""
) -> None:
    size, each = 0, aiter(chunks)
    with path.open("wb", buffering=MEGABYTE) as file:
        while chunk := await asyncio.wait_for(anext(each, b""), SECONDS_OF_SILENCE):
            size += len(chunk)
            if most is not None and size > most:
                raise TooLarge(refusal)
            await asyncio.to_thread(file.write, chunk)
