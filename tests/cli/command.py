"""The `sixgun` command, run in this process with its output in a pipe."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from sixgun.cli.app import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def sixgun(*arguments):
    out, err, status = io.StringIO(), io.StringIO(), 0
    argv = ["sixgun", *map(str, arguments)]
    with patch.object(sys, "argv", argv), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as ended:
            status = ended.code or 0
    return Ran(status, out.getvalue(), err.getvalue())
