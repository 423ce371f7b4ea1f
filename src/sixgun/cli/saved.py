"""`sixgun roster`, `log`, `rest` and `undo`: the saved campaign, a command at a time."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sixgun.cli.options import AsJson
from sixgun.cli.printing import complain, print_json, print_story, print_table, say, warn
from sixgun.core.errors import SixgunError, blame
from sixgun.core.text import printable
from sixgun.reading.house import load_house, written_house
from sixgun.reading.scenes import rules_of, scene_keys
from sixgun.rules.common.ruleset import MOST_DAYS
from sixgun.rules.common.scene import Scene

if TYPE_CHECKING:
    from sixgun.referee.desk import Desk
    from sixgun.referee.step import Command

CampaignFile = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="The campaign's file.", show_default="one in your data folder"
    ),
]


def open_desk(campaign: Path | None, *, may_be_new: bool = False) -> "Desk":
    from sixgun.campaign.folder import usual_campaign
    from sixgun.referee.desk import Desk

    desk = Desk(campaign or usual_campaign())
    if campaign and not may_be_new and not campaign.exists():
        raise SixgunError(
            f"{campaign}: there is no such campaign. "
            "Check the name, or start it with sixgun play SCENE --campaign FILE."
        )
    return desk


def open_or_resume(
    desk: "Desk",
    scene_name: str | None,
    seed: int | None,
    house: str | None = None,
    *,
    as_written: bool = False,
) -> "list[Command]":
    """The commands that set this scene: none if it is open already, or if none is named."""
    from sixgun.referee.commands import OpenScene

    source = desk.view()["referee"].get("source")  # None unless a scene is open
    if scene_name is None or _same_file(source or "", scene_name):
        if source is not None and (seed is not None or house):
            complain("The open scene goes on with the dice and house rules that it was set with.")
        return []
    with blame(scene_name):
        keys = scene_keys(scene_name)
        rules = rules_of(keys)
    under = written_house(rules, load_house(rules, house)) if house else None
    return [
        OpenScene(
            scene=dict(keys),
            seed=seed,
            source=printable(scene_name),
            house=under,
            same_players=not as_written,
        )
    ]


def _same_file(one: str, other: str) -> bool:
    return bool(one) and os.path.realpath(one) == os.path.realpath(other)


def present_scene(campaign: Path | None) -> Scene:
    with open_desk(campaign) as desk:
        return desk.present_scene()


def roster(campaign: CampaignFile = None, as_json: AsJson = False) -> None:
    """Show those who are kept, and everyone from the latest scene."""
    with open_desk(campaign) as desk:
        if as_json:
            print_json(desk.roster())
        elif everyone := desk.game.everyone():
            rules = desk.game.rule_set
            rows = [
                (
                    each.name,
                    "" if each.side == each.name else each.side,
                    "player" if each.player else "kept" if each.keep else "",
                    each.status.value,
                    rules.numbers(each),
                )
                for each in everyone.values()
            ]
            print_table(("Name", "Side", "Part", "Status", "Condition"), rows)
        else:
            say("Nobody is in this campaign yet. Try: sixgun play ok-corral")


def log(
    campaign: CampaignFile = None,
    players: Annotated[
        bool, typer.Option("--players", help="Only what all players may see.")
    ] = False,
) -> None:
    """Print the campaign's story as Markdown."""
    from sixgun.referee.log import markdown
    from sixgun.referee.step import THE_REFEREE, THE_TABLE

    with open_desk(campaign) as desk:
        print(markdown(desk.story(THE_TABLE if players else THE_REFEREE)), end="")


def rest(
    campaign: CampaignFile = None,
    days: Annotated[
        int,
        typer.Option(metavar="N", min=0, max=MOST_DAYS, help="Days of rest; 0 is a short rest."),
    ] = 0,
    doctor: Annotated[bool, typer.Option("--doctor", help="A Doctor sees to them.")] = False,
    untended: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Someone who is down, and whom nobody tended."),
    ] = None,
) -> None:
    """Everyone rests, between scenes."""
    from sixgun.referee.commands import Rest
    from sixgun.referee.step import plain_refusals

    with open_desk(campaign) as desk, plain_refusals():
        warn(desk.do(Rest(days=days, doctor=doctor, untended=untended or [])))
        told = desk.just_told()
        print_story(told)
        if len(told) == 1:
            say("Nobody's condition has changed.")


def undo(
    campaign: CampaignFile = None,
    steps: Annotated[int, typer.Option(metavar="N", min=1, help="How many steps.")] = 1,
    new_dice: Annotated[
        bool, typer.Option("--new-dice", help="Roll afresh when play goes on.")
    ] = False,
) -> None:
    """Take back the last step."""
    with open_desk(campaign) as desk:
        for label in desk.undo(steps, new_dice=new_dice):
            say(f"Took back {label}.")


COMMANDS = (roster, log, rest, undo)
