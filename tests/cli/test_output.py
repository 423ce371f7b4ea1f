"""`--output FILE`, and what Windows does to pipes and folders."""

import errno
import sys
import tomllib

import pytest

from sixgun.campaign.folder import data_folder
from tests.cli.command import sixgun


@pytest.mark.parametrize(
    "words", ["run duel --seed 1", "rules odd", "recruit --seed 1", "odds duel --json", "roster"]
)
def test_the_file_holds_what_would_be_printed(words, tmp_path):
    assert sixgun(*words.split(), "--output", tmp_path / "out")[:2] == (0, "")
    assert (tmp_path / "out").read_text(encoding="utf-8") == sixgun(*words.split()).out


def test_a_refused_command_leaves_the_file_alone(tmp_path):
    (tmp_path / "out").write_text("mine")
    assert sixgun("run", "nowhere", "--output", tmp_path / "out").status == 2
    assert (tmp_path / "out").read_text() == "mine"
    assert "cannot be written" in sixgun("run", "duel", "--output", tmp_path / "no" / "out").err


def test_a_campaign_is_never_written_over(tmp_path):
    campaign = tmp_path / "c"
    sixgun("play", "duel", "--auto", "--campaign", campaign)
    before = campaign.read_bytes()
    assert "a campaign" in sixgun("log", "--campaign", campaign, "--output", campaign).err
    assert campaign.read_bytes() == before


def test_names_that_could_command_a_terminal_are_spelt_out_and_read_back(tmp_path):
    scene = 'rules = "odd"\n[[fighter]]\nname = "José\\u009b2J\\u202eAda"\n'
    (tmp_path / "in.toml").write_text(scene, encoding="utf-8")
    printed = sixgun("read", tmp_path / "in.toml", "--rules", "odd").out
    assert "\x9b" not in printed
    assert "\u202e" not in printed
    assert tomllib.loads(printed)["fighter"][0]["name"] == "José\x9b2J\u202eAda"


def test_a_closed_pipe_on_windows_ends_it_quietly(monkeypatch):
    def closed():
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("sixgun.cli.app._run", closed)
    monkeypatch.setattr(sys, "platform", "win32")
    assert sixgun("run", "duel") == (1, "", "")


def test_the_microsoft_stores_python_moves_its_campaigns_where_any_python_finds_them(
    monkeypatch, tmp_path
):
    private = data_folder()
    private.mkdir(parents=True)
    (private / "Old.sixgun").write_text("kept")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "win32")
    assert data_folder() == private
    for python in (r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python", r"C:\Python"):
        monkeypatch.setattr(sys, "base_prefix", python)
        assert data_folder() == tmp_path / "Sixgun campaigns"
    assert (data_folder() / "Old.sixgun").read_text() == "kept"
