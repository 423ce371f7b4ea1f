"""A new, empty Windows under Wine. It needs `wine` and binutils' `ld`."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# Debian 12 has Wine 8, which falls short of Windows 10. It is mended here, and never in the zip.
OVERRIDES = {
    "ucrtbase": "native,builtin",  # Wine's lacks the complex arithmetic that NumPy links to
    "_wmi.pyd": "",  # Wine aborts on Python's query, and Python can do without the module
    "mscoree,mshtml,winedbg.exe,winemenubuilder.exe": "",  # no dialogs, and no menu entries
}
# Wheels that are written in Rust get their random bytes from a DLL that Wine 8 has not got.
RANDOM_BYTES = "EXPORTS ProcessPrng=advapi32.SystemFunction036"
# Python under Wine 8 cannot start if one of its streams is a file.
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}


def wine(*command: str | Path) -> bytes:
    return subprocess.check_output(["wine", *command])


@contextmanager
def fresh_windows() -> Iterator[Path]:
    """Give its drive C. Until the end, `wine` in this process means this Windows."""
    with tempfile.TemporaryDirectory() as prefix:
        os.environ.update(
            WINEPREFIX=prefix,
            WINEDEBUG="-all",
            WINEDLLOVERRIDES=";".join(f"{dll}={order}" for dll, order in OVERRIDES.items()),
            LC_ALL="C.UTF-8",
        )
        drive, exports = Path(prefix, "drive_c"), Path(prefix, "random.def")
        try:
            wine("winecfg", "/v", "win10")
            exports.write_text(RANDOM_BYTES)
            dll = drive / "windows/system32/bcryptprimitives.dll"
            subprocess.run(
                ["ld", "-mi386pep", "--dll", "--entry=0", exports, "-o", dll], check=True
            )
            yield drive
        finally:
            subprocess.run(["wineserver", "--kill"])
            subprocess.run(["wineserver", "--wait"])
