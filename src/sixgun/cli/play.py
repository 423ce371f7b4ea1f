"""`sixgun play`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sixgun.cli.options import HouseFile, Rounds, Seed
from sixgun.cli.printing import print_aloud, warn
from sixgun.cli.saved import CampaignFile, open_desk, open_or_resume
from sixgun.core.errors import SixgunError
from sixgun.core.story import unmarked_as_secret
from sixgun.core.tale import Tale
from sixgun.rules.common.phrasing import phrasebook
from sixgun.rules.common.scene import checked_rounds

if TYPE_CHECKING:
    from sixgun.referee.desk import Desk
    from sixgun.referee.step import Command


def play(
    scene: Annotated[
        str | None,
        typer.Argument(
            metavar="[SCENE]",
            help="A scene file, one on the shelf, or an example; or else the open scene.",
        ),
    ] = None,
    campaign: CampaignFile = None,
    auto: Annotated[
        bool, typer.Option("--auto", help="Ask nothing: play as `run` does, and end the scene.")
    ] = False,
    table: Annotated[
        bool, typer.Option("--table", help="Show only what all the players may see.")
    ] = False,
    rounds: Rounds = None,
    seed: Seed = None,
    house: HouseFile = None,
) -> None:
    """Play a scene in the terminal, saving every step."""
    rounds = checked_rounds(rounds)
    if not auto and not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise SixgunError(
            "sixgun play asks questions, and there is no terminal to ask them in. "
            "Run it in one, or add --auto to play without questions."
        )
    may_be_new = scene is not None or not auto
    with open_desk(campaign, may_be_new=may_be_new) as desk, _with_advice(desk.path):
        opening = open_or_resume(desk, scene, seed, house, as_written=auto)
        if auto:
            _play_out(desk, opening, rounds, table=table)
        else:
            from sixgun.cli.terminal.loop import run_session

            run_session(desk, opening, table=table, rounds=rounds)


def _play_out(desk: "Desk", opening: "list[Command]", rounds: int | None, *, table: bool) -> None:
    """Play and end the scene as one step, so that one undo takes it all back."""
    from sixgun.referee.commands import EndScene, PlayOut
    from sixgun.referee.step import THE_REFEREE, THE_TABLE

    if not opening and "at" not in desk.view()["referee"]:
        raise SixgunError(f"{desk.path}: no scene is open. Name one: sixgun play SCENE --auto")
    notices = desk.do(*opening, PlayOut(rounds=rounds), EndScene())
    warn(notice for notice in notices if not (table and notice.secret))
    passages = desk.chapter(THE_TABLE if table else THE_REFEREE)
    unmarked = [[*map(unmarked_as_secret, passage)] for passage in passages]  # as `run` has it
    print_aloud(Tale(phrasebook(desk.rules.folder)), unmarked)


@contextmanager
def _with_advice(campaign: Path) -> Iterator[None]:
    """Add to the desk's refusals what to type about them on the command line."""
    from sixgun.referee.commands.scenes import OtherGame, StillOpen

    try:
        yield
    except OtherGame as error:
        raise SixgunError(f"{campaign}: {error} Add --campaign NEW-NAME.sixgun") from error
    except StillOpen as error:
        advice = "With no SCENE, sixgun play resumes it, and sixgun play --auto finishes it."
        raise SixgunError(f"{campaign}: {error} {advice}") from error


COMMANDS = (play,)
