"""The `sixgun` command."""

import io
import sys
from typing import Annotated

import typer

from sixgun.cli import odds, people, play, rules, saved, scenes, serve
from sixgun.cli.printing import complain
from sixgun.core.errors import SixgunError

BAD_INPUT = 2

app = typer.Typer(
    help="A referee for Western gunfights. Try: sixgun run ok-corral",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for group in (serve, scenes, people, odds, play, saved, rules):
    for command in group.COMMANDS:
        app.command()(command)


def show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"sixgun {version('sixgun')}")
        raise typer.Exit


@app.callback()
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
        app(prog_name="sixgun")
    except SixgunError as error:
        complain(str(error), "error")
        sys.exit(BAD_INPUT)
