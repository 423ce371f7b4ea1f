"""`sixgun shelf`."""

from pathlib import PurePath
from typing import Annotated

import typer

from sixgun.cli.printing import print_table, say, warn
from sixgun.cli.saved import CampaignFile, open_desk
from sixgun.core.errors import blame
from sixgun.reading.scenes import scene_keys


def shelf(
    scenes: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SCENE]...", help="Scene files or examples to put on it."),
    ] = None,
    campaign: CampaignFile = None,
    show: Annotated[
        str | None, typer.Option(metavar="NAME", help="Print this one as a scene file.")
    ] = None,
) -> None:
    """List the campaign's prepared scenes, or add to them."""
    from sixgun.referee.commands import ShelveScene
    from sixgun.referee.prep import views
    from sixgun.referee.prep.pictures import as_a_file
    from sixgun.referee.prep.shelving import shelf_name

    commands = []
    for source in scenes or ():
        with blame(source):
            keys = dict(scene_keys(source))
        commands.append(ShelveScene(name=shelf_name(keys, PurePath(source).stem), scene=keys))
    with open_desk(campaign, may_be_new=bool(commands)) as desk:
        warn(desk.do(*commands))
        if show is not None:
            print(as_a_file(desk.prep.shelved(show)), end="")
        elif prepared := views.shelf(desk)["scenes"]:
            rows = [(s["name"], s["opening"], str(s["npcs"]), str(s["places"])) for s in prepared]
            print_table(("Name", "Opening", "NPCs", "Places"), rows)
        else:
            say("Nothing is on the shelf. Prepare a scene in sixgun serve, or name a file here.")


COMMANDS = (shelf,)
