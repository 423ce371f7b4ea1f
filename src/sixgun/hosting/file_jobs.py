"""Jobs for the worker that takes files. Each is given all it needs, or opens the file itself."""

import os
from pathlib import Path

from sixgun.campaign import sizes
from sixgun.core.errors import SixgunError
from sixgun.referee.desk import Desk
from sixgun.referee.log import markdown
from sixgun.referee.step import THE_REFEREE, THE_TABLE, Viewer


def log_of(campaign: Path, viewer: Viewer) -> str:
    with Desk(campaign) as desk:
        return markdown(desk.story(viewer))


def check_upload(campaign: Path, bounded: bool) -> None:
    """Refuse a file that could not be played, or (if `bounded`) that is too heavy for a club."""
    with campaign.open("rb+") as file:
        os.fsync(file.fileno())  # or the first tap would wait for all of it to reach the disk
    try:
        with Desk(campaign) as desk:
            if not (desk.history.last or desk.history.last_prep):
                raise SixgunError(f"{campaign}: is empty.")
            story = 0
            for step in range(1, desk.history.last + 1):
                for event in desk.history.store.row(step).events:
                    if bounded and "told" in event:
                        story = sizes.json_size(event) + (0 if event["told"]["opens"] else story)
                        sizes.STORY.check(story - sizes.ROOM_TO_END)
            if bounded:
                sizes.STATE.check(sizes.json_size(desk.history.state))
                sizes.PREP.check(sizes.json_size(desk.history.prep))
            for viewer in (THE_REFEREE, THE_TABLE):
                desk.view(viewer)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise SixgunError(f"{campaign}: is damaged. Choose another copy.") from error
