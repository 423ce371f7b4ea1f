"""`sixgun roster`, `log`, `rest` and `undo`: the saved campaign, a command at a time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sixgun.cli.options import AsJson
from sixgun.cli.printing import complain, print_json, print_story, print_table, say, warn
from sixgun.core.errors import MOST_LISTED, SixgunError, blame
from sixgun.core.text import listed, printable, quoted
from sixgun.reading.examples import examples
from sixgun.reading.house import load_house, written_house
from sixgun.reading.scenes import rules_of, scene_keys
from sixgun.rules.common.ruleset import MOST_DAYS, Rules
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
    from sixgun.referee.commands import OpenScene, OpenShelved

    source = desk.view()["referee"].get("source")  # None unless a scene is open
    shelved = on_the_shelf(desk, scene_name) if scene_name else None
    if scene_name is None or _same_file(source or "", shelved or scene_name):
        if source is not None and (seed is not None or house):
            complain("The open scene goes on with the dice and house rules that it was set with.")
        return []
    if shelved:
        return [OpenShelved(name=shelved, seed=seed, house=_house(desk.rules, house))]
    with blame(scene_name), _or_on_the_shelf(desk):
        keys = scene_keys(scene_name)
        rules = rules_of(keys)
    return [
        OpenScene(
            scene=dict(keys),
            seed=seed,
            source=printable(scene_name),
            house=_house(rules, house),
            same_players=not as_written,
        )
    ]


def _house(rules: Rules, file: str | None) -> dict[str, object] | None:
    return written_house(rules, load_house(rules, file)) if file else None


def on_the_shelf(desk: "Desk", name: str) -> str | None:
    """The prepared scene that a name means. A file comes before it, and an example after."""
    key = None if os.path.isfile(name) else desk.prep.key_named(name)  # noqa: PTH113
    return key and desk.prep.scenes[key]["name"]


@contextmanager
def _or_on_the_shelf(desk: "Desk") -> Iterator[None]:
    try:
        yield
    except SixgunError as error:
        names = [quoted(each["name"]) for each in desk.prep.shelf]
        if not names or "no such file" not in str(error):
            raise
        too_many = f"{len(names)} scenes: see sixgun shelf"
        few = listed(names) if len(names) <= MOST_LISTED else too_many
        raise SixgunError(f"{error} On the shelf: {few}.") from None


def shelved_scene(name: str, campaign: Path | None, house: str | None) -> Scene | None:
    """A prepared scene against the present party, if that is what the name means."""
    from sixgun.campaign.folder import usual_campaign

    if os.path.isfile(name) or not (campaign or usual_campaign().exists()):  # noqa: PTH113
        return None
    try:
        desk = open_desk(campaign)
    except SixgunError:
        if campaign or name not in examples():
            raise
        return None  # an example has its odds, whatever is wrong with a campaign that was not named
    with desk:
        if not (shelved := on_the_shelf(desk, name)):
            return None
        with blame(shelved):
            return desk.rehearsal(shelved, house=_house(desk.rules, house)).scene()


def _same_file(one: str, other: str) -> bool:
    return bool(one) and os.path.realpath(one) == os.path.realpath(other)


def roster(campaign: CampaignFile = None, as_json: AsJson = False) -> None:
    """Show those who are kept, and everyone from the latest scene."""
    with open_desk(campaign) as desk:
        if as_json:
            print_json(desk.roster())
        elif rows := desk.roster_rows():
            print_table(("Name", "Side", "Part", "Status", "Condition"), rows)
        else:
            say("Nobody is in this campaign yet. Try: sixgun play ok-corral")


def log(
    campaign: CampaignFile = None,
    players: Annotated[
        bool, typer.Option("--players", help="Only what all players may see.")
    ] = False,
    recap: Annotated[
        bool, typer.Option("--recap", help="A few lines for each scene, which all may read.")
    ] = False,
) -> None:
    """Print the campaign's story as Markdown."""
    from sixgun.referee.log import markdown
    from sixgun.referee.step import THE_REFEREE, THE_TABLE

    with open_desk(campaign) as desk:
        story = desk.recaps() if recap else desk.story(THE_TABLE if players else THE_REFEREE)
        print(markdown(story), end="")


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
        print_story(desk.just_told())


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
