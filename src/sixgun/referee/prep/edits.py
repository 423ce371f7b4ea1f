"""The editor's Undo: for each prepared scene, the way back from its latest edits."""

from typing import cast

from sixgun.campaign.changes import changed, differences
from sixgun.core.errors import SixgunError
from sixgun.referee.prep.state import Prep, Shelved

MOST_UNDONE = 20


def save_edit(prep: Prep, key: str, edited: Shelved, label: str) -> None:
    """Puts an edited scene in its place on the shelf, and keeps the way back."""
    if not (back := list(differences(edited, prep.scenes[key]))):
        return
    # Numbered, so that only the new one is written.
    earlier = list(prep.edits_of(key).items())[1 - MOST_UNDONE :]
    number = str(int(earlier[-1][0]) + 1 if earlier else 1)
    prep.put("edits", key, {**dict(earlier), number: {"label": label, "back": back}})
    prep.put("scenes", key, edited)


def last_edit(prep: Prep, key: str) -> str | None:
    """What `undo_edit` would take back."""
    return next((each["label"] for each in reversed(prep.edits_of(key).values())), None)


def undo_edit(prep: Prep, key: str) -> str:
    """Takes back a scene's latest edit, and says what it was."""
    edits, now = dict(prep.edits_of(key)), prep.scenes[key]
    if not edits:
        raise SixgunError("There is nothing to undo in this scene.")
    _, edit = edits.popitem()
    before = cast(Shelved, {**changed(now, edit["back"]), "name": now["name"]})
    prep.put("scenes", key, before)
    prep.put("edits", key, edits or None)
    return edit["label"]
