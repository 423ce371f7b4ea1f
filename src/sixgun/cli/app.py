"""The `sixgun` command."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from sixgun.cli.output import with_output
from sixgun.cli.printing import complain
from sixgun.core.errors import SixgunError

BAD_INPUT = 2
UNWRITTEN = 1
NO_ROOM = (errno.ENOSPC, errno.EFBIG)

# Each is a module with a tuple of COMMANDS. They are listed in this order, and loaded in it.
GROUPS = ("scenes", "serve", "people", "odds", "play", "saved", "shelf", "rules", "host")
# The others print a result, and so take --output.
ACTIONS = ("serve", "host", "play", "rest", "undo")


def make_app(arguments: Sequence[str]) -> typer.Typer:
    """The Typer app, with commands loaded only as far as the one named, to start quickly."""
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
            app.command()(command if command.__name__ in ACTIONS else with_output(command))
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


def _nowhere() -> io.TextIOWrapper:
    return open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123 - it is a device, not a path


def _run() -> None:
    try:
        make_app(sys.argv[1:])(prog_name="sixgun")
    finally:
        # Left until Python ends, a failure to write could not be told plainly.
        sys.stdout.flush()


def _reader_has_gone(error: OSError) -> bool:
    """Whether the pipe was closed, which Windows reports as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def main() -> None:
    # Loading makes many objects and no garbage. Searching them for it, as they load and again at
    # the end, would take an eighth of a short command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # A stream that the caller has closed is None, and print takes None for standard output.
    sys.stdout, sys.stderr = sys.stdout or _nowhere(), sys.stderr or _nowhere()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What is piped may be a scene file, and those are UTF-8 on every system.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        _run()
    except SixgunError as error:
        complain(str(error), "error")
        sys.exit(BAD_INPUT)
    except OSError as error:
        if error.errno in NO_ROOM:
            complain(f"the output could not be written: {error.strerror}.", "error")
        elif not _reader_has_gone(error):
            raise
        sys.stdout = _nowhere()
        sys.exit(UNWRITTEN)
