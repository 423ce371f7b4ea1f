"""`sixgun serve`."""

from contextlib import ExitStack, closing, suppress
from typing import Annotated

import typer

from sixgun.cli.options import Seed
from sixgun.cli.printing import warn
from sixgun.cli.saved import CampaignFile, open_desk, open_or_resume

USUAL_PORT = 8466


def serve(
    scene: Annotated[
        str | None, typer.Argument(metavar="[SCENE]", help="A scene file or example to open.")
    ] = None,
    campaign: CampaignFile = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = USUAL_PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones in from the start.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of your tunnel or proxy.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    seed: Seed = None,
) -> None:
    """Open the table: the referee's screen, a shared screen, and the players' phones."""
    import asyncio
    import threading
    import webbrowser

    from sixgun.hosting.table import Table
    from sixgun.hosting.workers import Workers
    from sixgun.web import app
    from sixgun.web.listeners import Listeners

    with ExitStack() as stack:
        desk = stack.enter_context(open_desk(campaign, may_be_new=True))
        listeners = stack.enter_context(closing(Listeners(port, public_url)))
        if lan:
            listeners.let_phones_in()
        if scene and (opening := open_or_resume(desk, scene, seed)):
            warn(desk.do(*opening))
        workers = stack.enter_context(Workers())
        table = Table(desk, workers, listeners.for_phones)
        link = f"{listeners.home}/referee#{table.tokens.referee}"
        print(f"The referee's screen (keep this link to yourself):\n  {link}")
        for origin in listeners.for_phones():
            print(f"For players:\n  {origin}/play#{table.tokens.invitation}")
        print("Every step is saved as you play. Ctrl-C closes the table.", flush=True)
        if not no_browser:  # a browser may not return until it is closed
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            asyncio.run(app.serve(table, listeners, workers))


COMMANDS = (serve,)
