"""The `sixgun` command."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from sixgun.cli.printing import complain
from sixgun.core.errors import SixgunError

BAD_INPUT = 2

# Each is a module with a tuple of COMMANDS. They are listed in this order, and loaded in it.
GROUPS = ("scenes", "serve", "people", "odds", "play", "saved", "rules")


def make_app(arguments: Sequence[str]) -> typer.Typer:
    """Loading every command would be slow, so the search stops at the one that was named."""
    app = typer.Typer(
        help="A referee for Western gunfights. Try: sixgun serve, or sixgun run ok-corral",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(options)
    for group in GROUPS:
        commands = import_module(f"sixgun.cli.{group}").COMMANDS
        for command in commands:
            app.command()(command)
        if any([each.__name__.replace("_", "-")] == arguments[:1] for each in commands):
            break
    return app


def show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"sixgun {version('sixgun')}")
        raise typer.Exit


def options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What is piped may be a scene file, and those are UTF-8 on every system.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        make_app(sys.argv[1:])(prog_name="sixgun")
    except SixgunError as error:
        complain(str(error), "error")
        sys.exit(BAD_INPUT)
