"""Refusing a request that was made for another campaign.

The referee's link stays the same when she switches campaign, perhaps in another tab. So her views
carry the campaign's mark, by itself and at the end of each `at`, and what she sends brings it back.
"""

from sixgun.referee.step import Command, Stale
from sixgun.referee.views.shapes import GameView


def add_mark(view: GameView, mark: str) -> None:
    """Ends each `at` that the referee's view offers with the mark."""
    view["scene"] = view["scene"] and view["scene"].copy()  # the desk keeps the one that it gave
    commands = [step["command"] for step in view["referee"].get("steps", ())]
    for holder in (view["scene"], view["referee"], *commands):
        if isinstance(holder, dict) and "at" in holder:
            holder["at"] = f"{holder['at']}@{mark}"


def check_mark(sent: str | None, mark: str) -> None:
    if sent and sent != mark:
        raise Stale("Another campaign has been opened since. Nothing was changed.")


def without_mark(command: Command, mark: str) -> Command:
    """The command as the desk takes it, if its `at` was made for this campaign."""
    at = getattr(command, "at", None)
    if not isinstance(at, str):
        return command
    moment, _, sent = at.partition("@")
    check_mark(sent, mark)
    return command.model_copy(update={"at": moment})
