"""Jobs that read a whole campaign. Each opens the file for itself, so another process can do it."""

import os
from pathlib import Path

from sixgun.core.errors import SixgunError
from sixgun.referee.desk import Desk
from sixgun.referee.log import markdown
from sixgun.referee.step import THE_REFEREE, THE_TABLE, Viewer


def log_of(campaign: Path, viewer: Viewer) -> str:
    with Desk(campaign) as desk:
        return markdown(desk.story(viewer))


def check_upload(campaign: Path) -> None:
    """Refuse a file that could not be played. Its steps are read one at a time."""
    with campaign.open("rb+") as file:
        os.fsync(file.fileno())  # or the first tap would wait for all of it to reach the disk
    try:
        with Desk(campaign) as desk:
            if not (desk.history.last or desk.history.last_prep):
                raise SixgunError(f"{campaign}: is empty.")
            for step in range(1, desk.history.last + 1):
                desk.history.store.row(step)
            for viewer in (THE_REFEREE, THE_TABLE):
                desk.view(viewer)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise SixgunError(f"{campaign}: is damaged. Choose another copy.") from error
