"""`play --auto`, `roster`, `log`, `rest` and `undo`, as a script would use them."""

import json

import pytest
import tomlkit

from sixgun.campaign.folder import usual_campaign
from sixgun.cli.app import main
from sixgun.cli.saved import open_or_resume
from sixgun.reading.examples import examples
from sixgun.referee.commands import Resolve
from tests.campaign.builders import fighter, posse, scene


@pytest.fixture
def sixgun(capsys, monkeypatch, tmp_path):
    """Runs a command in this process. Gives what it printed, or with `refused` its complaint."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, refused=False):
        monkeypatch.setattr("sys.argv", ["sixgun", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert stop.value.code == (2 if refused else 0), err
        assert not (refused and out)
        return err if refused else out

    return run


@pytest.fixture
def scene_file(tmp_path):
    def write(keys, encoding="utf-8"):
        (tmp_path / "scene.toml").write_text(tomlkit.dumps(keys), encoding=encoding)
        return "scene.toml"

    return write


@pytest.mark.parametrize("flags", [[], ["--rounds", 0], ["--rounds", 1]], ids=str)
@pytest.mark.parametrize("example", examples())
def test_auto_tells_and_leaves_what_run_does(example, flags, sixgun):
    flags = [example, "--seed", 1881, *flags]
    assert sixgun("play", "--auto", *flags) == sixgun("run", *flags).split("For every roll")[0]
    roster = json.loads(sixgun("roster", "--json"))["fighters"]
    for name, report in json.loads(sixgun("run", "--json", *flags))["fighters"].items():
        del report["shots"], report["rolls"]
        assert report.items() <= roster[name].items()


def test_auto_takes_house_rules_as_run_does(sixgun, scene_file):
    keys = scene("arizona", fighter("Ada", dex=18), fighter("Cole"), house={"wounds": False})
    flags = [scene_file(keys), "--seed", 3, "--house", "bx-dex"]
    told = sixgun("play", "--auto", *flags)
    assert "+3 DEX" in sixgun("log")
    assert sixgun("run", *flags).startswith(told)


def test_one_undo_takes_back_the_whole_of_auto(sixgun):
    first = sixgun("play", "ok-corral", "--auto")
    assert "Took back" in sixgun("undo")
    assert (sixgun("log"), json.loads(sixgun("roster", "--json"))) == ("", {"fighters": {}})
    assert "nothing to undo" in sixgun("undo", refused=True)
    assert sixgun("play", "ok-corral", "--auto") == first
    sixgun("undo", "--new-dice")
    assert sixgun("play", "ok-corral", "--auto") != first


@pytest.mark.parametrize("named", [[], ["./scene.toml"]])
def test_auto_finishes_the_scene_that_is_open(named, sixgun, scene_file, new_desk):
    desk = new_desk()
    desk.do(*open_or_resume(desk, scene_file(posse("odd")), 4), Resolve(pace="beat"))
    flags = ["--auto", "--campaign", desk.path]
    assert "still open" in sixgun("play", "duel", *flags, refused=True)
    assert sixgun("run", "scene.toml", "--seed", 4).startswith(sixgun("play", *named, *flags))
    assert "no scene is open" in sixgun("play", *flags, refused=True)


def test_a_refusal_changes_nothing_and_a_byte_order_mark_is_read(sixgun, scene_file, tmp_path):
    sixgun("play", scene_file(posse("odd"), "utf-8-sig"), "--auto")
    before = usual_campaign().read_bytes()
    (tmp_path / "map.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    scene_file(scene("odd", fighter("Eli", hp=30, rolls=[1, 7]), fighter("Faro", hp=30)))
    refusals = {
        "map.png": ["play", "map.png", "--auto"],
        "a d6 has no 7": ["play", "scene.toml", "--auto"],
        "--campaign": ["play", "ok-corral", "--auto"],
        "no terminal": ["play", "duel"],
        "rounds": ["play", "duel", "--auto", "--rounds", -1],
        "untended": ["rest", "--untended", "x" * 100],
        "only 1 step": ["undo", "--steps", 10**30],
    }
    for message, arguments in refusals.items():
        assert message in sixgun(*arguments, refused=True)
    assert usual_campaign().read_bytes() == before


@pytest.mark.parametrize("command", ["roster", "log", "rest", "undo", "play --auto"])
def test_a_misspelt_campaign_is_not_made_and_another_file_is_not_touched(command, sixgun, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Buy oats.")
    assert "no such campaign" in sixgun(*command.split(), "--campaign", "nope", refused=True)
    assert "not a Sixgun campaign" in sixgun(*command.split(), "--campaign", notes, refused=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Buy oats."]


def test_rest_says_who_healed(sixgun, scene_file):
    keys = scene("arizona", fighter("Ada", hp=1, max_hp=4, player=True), fighter("Cole"))
    sixgun("play", scene_file(keys), "--auto", "--rounds", 0)
    assert "Nobody's condition has changed." in sixgun("rest")
    assert "Ada: standing, hp 3/4." in sixgun("rest", "--days", 4, "--doctor")
    assert "hp 3/4" in sixgun("roster")


def test_the_players_log_has_no_secrets_and_names_stay_text(sixgun, scene_file):
    keys = posse("odd")
    keys["fighter"][0] |= {"name": "<b>*Ada*|[x](y)\x1b", "rolls": [2]}
    keys["fighter"][2] |= {"name": "Sniper", "hidden": True, "weapon": "none"}  # he never fires
    assert "Sniper" not in sixgun("play", scene_file(keys), "--auto", "--rounds", 1, "--table")
    log = sixgun("log", "--players")
    assert log.startswith("# A gunfight\n")
    assert r"&lt;b&gt;\*Ada\*\|\[x\](y)\\x1b attacks" in log
    assert log.endswith("\\* a real die, typed in\n")
    assert "Sniper" not in log
    assert "Sniper" in sixgun("log")
