"""Limits on the parts of a campaign that stay in memory while it is open. Only a club has them."""

from typing import NamedTuple

from sixgun.campaign.encoding import to_json
from sixgun.core.errors import SixgunError

MEGABYTE = 1024 * 1024


class SizeLimit(NamedTuple):
    what: str
    megabytes: int  # as JSON
    remedy: str

    def check(self, size: int) -> None:
        if size > self.megabytes * MEGABYTE:
            raise SixgunError(
                f"This server allows {self.megabytes} MB for {self.what}, so nothing was changed. "
                f"{self.remedy}, or play this one on your own computer."
            )


STORY = SizeLimit("the story of one scene", 4, "Play fewer rounds, end the scene")
STATE = SizeLimit("a scene's fighters and the roster", 4, "Retire some")
PREP = SizeLimit("a campaign's shelf and stock", 8, "Start another campaign")
ROOM_TO_END = MEGABYTE // 4  # so that a scene whose story is full can still be ended


def json_size(value: object) -> int:
    return len(to_json(value))
