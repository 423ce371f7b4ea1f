"""Run the tests under Wine, with the Python and the wheels that go in the zip.

    python packaging/windows/run_tests.py [any pytest arguments]

Those that need a browser or a terminal skip themselves.
"""

import subprocess
import sys

from build import CHECKOUT, add_python, install_wheels
from wine import PIPES, fresh_windows

# Windows can change only the capitals of a file's name, but Wine 8 leaves them as they were.
NOT_IN_WINE = (
    "tests/web/test_campaigns.py::"
    "test_a_closed_campaign_is_renamed_with_its_steps_and_its_seats[other capitals]"
)

with fresh_windows() as drive:
    python = drive / "python"
    add_python(python, drive / "Licences")
    install_wheels(python, f"{CHECKOUT}[test]")
    # Wine 8 aborts on this call, and shutil copies files another way when it is missing.
    (python / "Lib/sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")
    command = ["wine", python / "python.exe", "-m", "pytest", "--deselect", NOT_IN_WINE]
    with subprocess.Popen([*command, *sys.argv[1:]], cwd=CHECKOUT, **PIPES) as tests:
        while output := tests.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
sys.exit(tests.returncode)
