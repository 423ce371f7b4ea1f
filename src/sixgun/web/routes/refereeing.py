"""For the referee: commands, undo, one fighter in full, and the odds."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from sixgun.referee.commands import AnyCommand
from sixgun.referee.views.fighter_shapes import FighterInFull
from sixgun.referee.views.shapes import MovableShot
from sixgun.rules.common.fight import MOST_ROUNDS
from sixgun.web.routes.callers import REFEREE_ONLY, SharedTable, TheTable
from sixgun.web.shapes import Asking, Done, Tap

router = APIRouter(prefix="/api/referee", tags=["referee"], dependencies=REFEREE_ONLY)

Rough = Annotated[
    bool, Query(description="For the pages: the figures so far. Ask again while `unfinished`.")
]


class RefereeStep(Asking):
    commands: Annotated[list[AnyCommand], Field(min_length=1, max_length=200)]
    tap: Tap = None


class Undo(Asking):
    steps: Annotated[int, Field(ge=1, le=100_000)] = 1
    new_dice: bool = Field(False, description="Roll afresh when play goes on.")
    at: int | None = Field(None, description="The view's `referee.step`, against a double tap.")
    tap: Tap = None


@router.post("/commands")
def referee(step: RefereeStep, table: TheTable) -> Done:
    """Carry out commands as one step: all of them, or none."""
    return Done(notices=table.do(*step.commands, tap=step.tap))


@router.post("/undo")
def undo(asked: Undo, table: TheTable) -> Done:
    labels = table.undo(asked.steps, new_dice=asked.new_dice, at=asked.at, tap=asked.tap)
    return Done(notices=[f"Took back {label}." for label in labels])


@router.get("/fighter")
def fighter(name: str, table: TheTable, as_player: bool = False) -> FighterInFull:
    """What a fighter can choose, and each field that `set_values` can set, with its value.

    With `as_player`, the choices are offered as on his own phone, and none shows as made.
    """
    return table.desk.fighter(name, as_player=as_player)


@router.get("/shot")
def shot(shooter: str, table: TheTable) -> MovableShot:
    """Whom a shot of the latest round could be moved to, and what that would take back."""
    return table.desk.shot(shooter)


@router.get("/odds")
async def odds(
    table: SharedTable,
    rounds: Annotated[int | None, Query(ge=0, le=MOST_ROUNDS)] = None,
    rough: Rough = False,
) -> dict[str, object]:
    """The chances of the open scene as it stands, as `sixgun odds --json` gives them."""
    scene = await table.run(lambda: table.desk.present_scene())
    return await table.odds_jobs.odds(scene, rounds, rough=rough)
