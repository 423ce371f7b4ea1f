"""start.py, in a copy of its own with a made-up `sixgun` and a pip that needs no network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="recreates each fault with links")

PIP = """
import sysconfig
from pathlib import Path

pointer = Path(sysconfig.get_path("purelib"), "_editable_impl_sixgun.pth")
pointer.write_text(str(Path("src").resolve()), encoding="utf-8")
"""
# The real venv, with our pip in place of the real one, which takes seconds to install.
VENV = """
import shutil, subprocess, sys
from pathlib import Path

subprocess.check_call([sys.executable, "-I", "-m", "venv", "--without-pip", *sys.argv[1:]])
shutil.copytree("made-up-pip", next(Path(sys.argv[-1]).glob("lib/*/site-packages")) / "pip")
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "José Ángel"
    files = {
        "pyproject.toml": "",
        "venv.py": VENV,
        "made-up-pip/__init__.py": "",
        "made-up-pip/__main__.py": PIP,
        "src/sixgun/__main__.py": "print('started')",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    shutil.copy(Path(__file__).parent.parent / "start.py", folder)
    assert "Installing" in start(folder).stderr
    return folder


def run(*command):
    env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    ran = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert ran.stdout == "started\n", ran.stderr
    return ran


def start(checkout):
    return run(sys.executable, checkout / "start.py", "run")


def pointer(checkout):
    return next(checkout.glob(".venv/lib/*/site-packages/*.pth"))


def test_a_path_with_accents_is_found_whatever_the_systems_encoding(checkout):
    assert pointer(checkout).read_bytes().isascii()
    run(checkout / ".venv/bin/python", "-m", "sixgun")


def test_it_starts_though_python_skips_the_pointer_and_installs_only_once(checkout):
    pointer(checkout).unlink()
    assert start(checkout).stderr == ""


def test_the_environment_is_made_anew_when_its_python_has_gone(checkout):
    for python in checkout.glob(".venv/bin/python*"):
        python.unlink()
        python.symlink_to(checkout / "upgraded away")
    assert "Installing" in start(checkout).stderr


def test_the_environment_is_made_anew_when_its_python_is_a_newer_one(checkout):
    next(checkout.glob(".venv/lib/*")).rename(checkout / ".venv/lib/python3.0")
    assert "Installing" in start(checkout).stderr
