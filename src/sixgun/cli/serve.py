"""`sixgun serve`."""

from contextlib import ExitStack, closing
from typing import Annotated

import typer

from sixgun.cli.options import Seed
from sixgun.cli.printing import warn
from sixgun.cli.saved import CampaignFile, open_desk, open_or_resume

USUAL_PORT = 8466

Port = Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")]
PublicUrl = Annotated[
    str | None, typer.Option(metavar="URL", help="The address of your tunnel or proxy.")
]


def serve(
    scene: Annotated[
        str | None,
        typer.Argument(
            metavar="[SCENE]", help="A scene to open: a file, one on the shelf, or an example."
        ),
    ] = None,
    campaign: CampaignFile = None,
    port: Port = USUAL_PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones in from the start.")] = False,
    public_url: PublicUrl = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    seed: Seed = None,
) -> None:
    """Open the table: the referee's screen, a shared screen, and the players' phones."""
    import threading
    import webbrowser

    from sixgun.hosting.codes import as_shown
    from sixgun.hosting.tables import OneTable
    from sixgun.hosting.workers import worker_pools
    from sixgun.web.app import make_app
    from sixgun.web.lan import Lan
    from sixgun.web.listeners import Listeners
    from sixgun.web.server import Server

    with ExitStack() as stack:
        desk = stack.enter_context(open_desk(campaign, may_be_new=True))
        listeners = stack.enter_context(closing(Listeners(port, public_url)))
        network = Lan(listeners)
        if lan:
            network.let_phones_in()
        else:
            network.let_phones_back_in()
        if scene and (opening := open_or_resume(desk, scene, seed)):
            warn(desk.do(*opening))
        executors = stack.enter_context(worker_pools())
        tables = OneTable(desk, executors, listeners.for_phones)
        tokens = tables.table.tokens
        link = f"{listeners.home}/referee#{tokens.referee}"
        print(f"The referee's screen (keep this link to yourself):\n  {link}")
        for origin in listeners.for_phones():
            print(f"For players:\n  {origin}/play#{tokens.invitation}")
            print(f"  or {origin} with the code {as_shown(tokens.code)}")
        print("Every step is saved as you play. Ctrl-C closes the table.", flush=True)
        if not no_browser:  # a browser may not return until it is closed
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        server = Server(tables, listeners, executors, network)
        server.run(make_app(server))


COMMANDS = (serve,)
