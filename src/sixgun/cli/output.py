"""`--output FILE`, for shells whose `>` garbles accents, as Windows PowerShell's does."""

import inspect
import io
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import wraps
from pathlib import Path
from typing import Annotated

import typer

from sixgun.core.errors import SixgunError

Output = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write to this file, in UTF-8, and not here.")
]
SQLITE = b"SQLite format 3"


def with_output(command: Callable[..., None]) -> Callable[..., None]:
    """The command with one more flag. The file is touched only if the command succeeds."""

    @wraps(command)
    def writing(output: Path | None, **arguments: object) -> None:
        if output is None:
            command(**arguments)
            return
        with redirect_stdout(io.StringIO()) as printed:
            command(**arguments)
        _write(output, printed.getvalue())

    own = inspect.signature(command)
    flag = inspect.Parameter(
        "output", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Output
    )
    vars(writing)["__signature__"] = own.replace(parameters=[*own.parameters.values(), flag])
    writing.__annotations__ = command.__annotations__ | {"output": Output}
    return writing


def _write(path: Path, text: str) -> None:
    try:
        if path.is_file():
            with path.open("rb") as old:
                if old.read(len(SQLITE)) == SQLITE:
                    raise SixgunError(f"{path}: looks like a campaign. Name another file.")
        path.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise SixgunError(f"{path}: cannot be written: {error.strerror}.") from None
