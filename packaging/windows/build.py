"""Build dist/Sixgun-VERSION-windows.zip: Sixgun with a Python of its own, ready to double-click.

It needs micromamba on the PATH, and no Windows.
"""

import json
import re
import shutil
import subprocess
import tempfile
import tomllib
from importlib.metadata import distributions
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent
PYTHON = "3.12"

# The conda packages that Python needs to run Sixgun. Tk, pip and the rest are left behind.
RUNTIME = "python bzip2 libexpat libffi liblzma libsqlite libzlib openssl ucrt vc14_runtime"
RUNS = re.compile(r"python\.exe|Lib/.*\.py|.*\.(dll|pyd)")
UNUSED = re.compile(r"Lib/(test|ensurepip|idlelib|lib2to3|tkinter|turtledemo)/|DLLs/_(test|tk)")
# Of the wheels: launchers for Linux, NumPy's tests, and a font finder that Sixgun never calls.
UNUSED_FOLDERS = ("bin", "numpy/**/tests", "fontpkg", "fontpkg-*")
LICENCE = re.compile(r"(?i:licen[cs]e)|COPYING|NOTICE")


def conda(folder: Path, *wanted: str) -> None:
    create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(folder)]
    subprocess.run([*create, "--override-channels", "-c", "conda-forge", *wanted], check=True)


def install_wheels(python: Path, requirement: str) -> None:
    """pip would choose dependencies for the system that it runs on, so uv does this."""
    with tempfile.TemporaryDirectory() as scratch:
        tools = Path(scratch, "tools")
        conda(tools, "uv", f"python={PYTHON}")
        install = [tools / "bin/uv", "pip", "install", "--quiet", "--python", tools]
        for_windows = ["--python-platform", "windows", "--target", python / "Lib/site-packages"]
        afresh = ["--reinstall-package", "sixgun", "--link-mode", "copy"]
        subprocess.run([*install, *for_windows, *afresh, requirement], check=True)


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def add_python(python: Path, licences: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        whole = Path(scratch, "python")
        conda(whole, "--platform", "win-64", f"python={PYTHON}")
        records = [json.loads(each.read_bytes()) for each in whole.glob("conda-meta/*.json")]
        packages = {record["name"]: record for record in records}
        for name in RUNTIME.split():
            package = packages[name]
            for file in package["files"]:
                if RUNS.fullmatch(file) and not UNUSED.match(file):
                    # Beside python.exe, a DLL is found before any namesake on the user's PATH.
                    copy(whole / file, python / file.removeprefix("Library/bin/"))
            if name != "libsqlite":  # which is in the public domain
                texts = Path(package["extracted_package_dir"], "info/licenses")
                shutil.copytree(texts, licences / f"{name} {package['version']}")


def add_sixgun(python: Path, licences: Path) -> None:
    install_wheels(python, str(CHECKOUT))
    installed = python / "Lib/site-packages"
    for pattern in UNUSED_FOLDERS:
        for folder in list(installed.glob(pattern)):
            shutil.rmtree(folder)
    next(installed.glob("sixgun-*/direct_url.json")).unlink()  # it holds the builder's own path
    for wheel in distributions(path=[str(installed)]):
        texts = [file for file in wheel.files if LICENCE.search(str(file))]
        if not texts:
            raise SystemExit(f"{wheel.name} comes with no licence, so it cannot go in the zip.")
        for file in texts:
            within = re.sub(r".*\.dist-info/(licenses/)?", "", str(file))
            copy(file.locate(), licences / f"{wheel.name} {wheel.version}" / within)


def lay_out(folder: Path) -> None:
    """Fill a folder with all that the zip holds."""
    add_python(folder / "python", folder / "Licences")
    add_sixgun(folder / "python", folder / "Licences")
    for name in ("Sixgun.bat", "Read me.txt"):
        (folder / name).write_text((HERE / name).read_text("ascii"), "ascii", newline="\r\n")


def build() -> Path:
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with tempfile.TemporaryDirectory() as folder:
        lay_out(Path(folder))
        name = CHECKOUT / "dist" / f"Sixgun-{version}-windows"
        return Path(shutil.make_archive(str(name), "zip", folder))


if __name__ == "__main__":
    print(build())
