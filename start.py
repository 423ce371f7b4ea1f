"""Run Sixgun from a checkout, with nothing installed but Python.

python start.py                  open the table in a browser
python start.py run ok-corral    any other sixgun command
python start.py test -k duel     the tests, with any pytest arguments
"""

# Keep to what even Python 2 can load, so that it gets as far as the message in main().
# ruff: noqa: PTH118, PTH120, RUF005
import hashlib
import os
import signal
import subprocess
import sys

OLDEST_PYTHON = (3, 11)
CHECKOUT = os.path.dirname(os.path.realpath(__file__))
SOURCE = os.path.join(CHECKOUT, "src")
VENV = os.path.join(CHECKOUT, ".venv")
PYTHON = os.path.join(VENV, "Scripts\\python.exe" if os.name == "nt" else "bin/python")


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "Sixgun needs Python 3.11 or newer, and this is " + sys.version.split()[0] + ".\n"
            "Get one from https://www.python.org/downloads/ and run this again with it."
        )
    if arguments[:1] == ["test"]:
        install(".[test]")
        os.chdir(CHECKOUT)
        return hand_over("pytest", ["-n", "auto"] + arguments[1:])
    install(".[plot]" if any(each.startswith("--plot") for each in arguments) else ".")
    return hand_over("sixgun", arguments or ["serve"])


def install(requirement):
    """Install the checkout into .venv, unless it is there already and nothing has changed."""
    from pathlib import Path

    receipt = Path(VENV, "installed.txt")
    made = venv_works()
    # An editable install points at the checkout, so a checkout that has moved needs a new one.
    recipe = Path(CHECKOUT, "pyproject.toml").read_bytes() + os.fsencode(CHECKOUT)
    version = hashlib.sha256(recipe).hexdigest()
    installed = receipt.read_text().split() if made and receipt.exists() else []
    if installed[:1] != [version]:
        installed = [version]
    if requirement in installed:
        return

    sys.stderr.write("Installing Sixgun into .venv. This takes a minute, and only happens once.\n")
    if not made:
        attempt(
            [sys.executable, "-m", "venv", "--clear", VENV],
            "Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.",
        )
    attempt(
        [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", requirement],
        "Could not install Sixgun. Check the internet connection, or delete .venv, and try again.",
    )
    point_at_the_checkout()
    # pip compiles all that it installs except an editable checkout.
    subprocess.call([PYTHON, "-m", "compileall", "-qq", "src"], cwd=CHECKOUT)
    receipt.write_text("\n".join(installed + [".", requirement]))


def venv_works():
    """Not if the Python that it was made from has since been upgraded or removed."""
    try:
        return subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def point_at_the_checkout():
    """pip writes a whole path in UTF-8, which Python on Windows misreads if it has an accent."""
    from pathlib import Path

    for pointer in Path(VENV).glob("**/site-packages/*sixgun*.pth"):
        pointer.write_text(os.path.relpath(SOURCE, pointer.parent), encoding="ascii")


def attempt(command, advice):
    # Standard output is kept for the command that follows, which may be printing JSON.
    if subprocess.call(command, cwd=CHECKOUT, stdout=sys.stderr) != 0:
        sys.exit(advice)


def hand_over(module, arguments):
    """Run a module in .venv, leaving Ctrl-C and the exit status to it."""
    command = [PYTHON, "-m", module] + arguments
    # iCloud marks the files in .venv as hidden, and Python skips a hidden .pth file.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [SOURCE, os.environ.get("PYTHONPATH")]))
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Its console sends Ctrl-C to both, so this one just waits.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return child.wait()


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
