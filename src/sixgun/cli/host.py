"""`sixgun host`: one server for a club, and looking after its tables while it runs."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sixgun.cli.printing import complain, print_table, say
from sixgun.cli.serve import USUAL_PORT, Port, PublicUrl
from sixgun.core.errors import SixgunError
from sixgun.core.text import counted, quoted

if TYPE_CHECKING:
    from sixgun.hosting.club import ClubSettings
    from sixgun.hosting.club_folder import ClubFolder, TableFolder
    from sixgun.web.listeners import Listeners

PASSWORD = "SIXGUN_HOST_PASSWORD"
FILE_WORKER_MEGABYTES = 512
NO_PASSWORD = (
    f"Who may start a table? Put a password in the environment variable {PASSWORD}, "
    "or give --open to let anyone who can reach the server start one."
)


def host(
    data: Annotated[Path, typer.Option(metavar="FOLDER", help="Where the tables are kept.")],
    port: Port = USUAL_PORT,
    public_url: PublicUrl = None,
    listen: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 is all of this computer's addresses.")
    ] = "127.0.0.1",
    proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="A proxy whose word is taken for who is calling."),
    ] = None,
    open_to_all: Annotated[
        bool, typer.Option("--open", help="Let anyone start a table, with no password.")
    ] = False,
    most_tables: Annotated[int, typer.Option(metavar="N", min=1, max=5000)] = 2000,
    most_campaigns: Annotated[int, typer.Option(metavar="N", min=2, help="For each table.")] = 20,
    most_megabytes: Annotated[int, typer.Option(metavar="N", min=1, help="For each table.")] = 100,
    list_tables: Annotated[bool, typer.Option("--list", help="Only list the tables.")] = False,
    new_link: Annotated[
        str | None, typer.Option(metavar="TABLE", help="Only replace a referee's link.")
    ] = None,
    remove: Annotated[
        str | None, typer.Option(metavar="TABLE", help="Only close a table for good.")
    ] = None,
    backup: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Only copy every table to a new folder.")
    ] = None,
) -> None:
    """Run many tables on one server, for referees who have only a browser."""
    from sixgun.hosting.club import ClubSettings
    from sixgun.hosting.club_folder import ClubFolder
    from sixgun.hosting.limits import Quota
    from sixgun.web.listeners import Listeners

    folder = ClubFolder(data)
    if list_tables or new_link is not None or remove is not None or backup:
        with _explaining():
            _look_after(folder, list_tables, new_link, remove, backup)
        return
    password = os.environ.get(PASSWORD) or None
    if not (password or open_to_all):
        raise SixgunError(NO_PASSWORD)
    if password and open_to_all:
        raise SixgunError(f"{PASSWORD} is set, and --open asks for no password. Choose one.")
    settings = ClubSettings(password, most_tables, Quota(most_campaigns, most_megabytes))
    with closing(Listeners(port, public_url, listen, _addresses(proxy or []))) as listeners:
        if public_url and not proxy:
            complain("With no --proxy, all who come through yours share one caller's limits.")
        _serve(folder, settings, listeners)


def _addresses(proxies: Sequence[str]) -> Sequence[str]:
    from ipaddress import ip_network

    for proxy in proxies:
        try:
            ip_network(proxy)
        except ValueError:
            raise SixgunError(
                f"--proxy {quoted(proxy)}: give its address, such as 127.0.0.1 or 172.16.0.0/12."
            ) from None
    return proxies


def _serve(folder: "ClubFolder", settings: "ClubSettings", listeners: "Listeners") -> None:
    import logging

    from sixgun.hosting.club import Club
    from sixgun.hosting.tables import log
    from sixgun.hosting.workers import worker_pools
    from sixgun.web.app import make_app
    from sixgun.web.server import Server

    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    _allow_many_sockets()
    for_odds = min(4, max(1, (os.cpu_count() or 1) // 2))
    with worker_pools(for_odds, FILE_WORKER_MEGABYTES) as executors:
        club = Club(folder, settings, executors, lambda: [listeners.address])
        server = Server(club, listeners, executors)
        with _explaining():
            folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.address_file.write_text(listeners.address, encoding="utf-8")
        print(f"Sixgun is listening on {listeners.home}")
        print(f"Referees and players open {listeners.address}", flush=True)
        server.run(make_app(server))
    log.info("stopped")


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 20_000 if most == resource.RLIM_INFINITY else min(20_000, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


def _look_after(
    folder: "ClubFolder", listing: bool, new_link: str | None, remove: str | None, to: Path | None
) -> None:
    if not folder.path.is_dir():
        raise SixgunError(f"{folder.path}: there is no such folder. Give the server's --data.")
    if to:
        say(f"Copied {counted(folder.back_up(to), 'table')} to {to}.")
    if new_link is not None:
        address = ""
        with suppress(FileNotFoundError):
            address = folder.address_file.read_text(encoding="utf-8")
        print(f"{address}/referee#{_own_table(folder, new_link).new_referee_token()}")
    if remove is not None:
        aside = folder.remove(_own_table(folder, remove))
        say(f"Its links no longer work. Its campaigns are in {aside}, until you delete that.")
    if listing:
        _list(folder)


def _own_table(folder: "ClubFolder", name: str) -> "TableFolder":
    """The named table, unless another user owns it: the server could not read root's writing."""
    table = folder.existing(name)
    if sys.platform != "win32" and table.path.stat().st_uid != os.geteuid():
        raise SixgunError(
            f"{table.path}: belongs to another user. Run this as the user that the server runs "
            "as, such as with runuser -u sixgun."
        )
    return table


def _list(folder: "ClubFolder") -> None:
    from sixgun.campaign.folder import name_of, saved_campaigns
    from sixgun.campaign.sizes import MEGABYTE

    rows = []
    for table in folder.tables():
        files = {name_of(path): path.stat() for path in saved_campaigns(table.path)}
        played = max((file.st_mtime for file in files.values()), default=0)
        size = sum(file.st_size for file in files.values()) / MEGABYTE
        day = time.strftime("%Y-%m-%d", time.localtime(played))
        rows.append((table.name, day, f"{size:.1f}", "; ".join(files)))
    if rows:
        print_table(("Table", "Last played", "MB", "Campaigns"), rows)
    else:
        say("No table has been started yet.")


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SixgunError(f"{error.filename or 'A file'}: {error.strerror}.") from None


COMMANDS = (host,)
