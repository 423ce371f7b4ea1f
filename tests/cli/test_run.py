import json
import subprocess
import sys

import pytest

import sixgun as library
from sixgun.reading.examples import examples
from tests.cli.command import sixgun

BAD_ROLL = 'rules = "odd"\n[[fighter]]\nname = "Ada"\nrolls = [7]\n[[fighter]]\nname = "Slim"\n'


def as_json(*arguments):
    return json.loads(sixgun("run", *arguments, "--json").out)


@pytest.mark.parametrize("name", examples())
def test_an_example_is_listed_and_plays_the_same_from_a_printed_copy(name, tmp_path):
    assert name in sixgun("examples").out
    copy = tmp_path / "mine.toml"
    copy.write_text(sixgun("examples", name).out, encoding="utf-8")
    ran = sixgun("run", name, "--seed", 1)
    assert (ran.status, ran.err) == (0, "")
    assert ran == sixgun("run", copy, "--seed", 1)


def test_the_json_is_the_librarys_result():
    outcome = library.run(library.load_scene("ambush"), seed=7, rounds=2)
    assert as_json("ambush", "--seed", 7, "--rounds", 2) == outcome.to_dict()


def test_the_keys_of_the_json():
    odd, arizona = as_json("duel"), as_json("ok-corral")
    assert list(odd) == ["rules", "seed", "rounds", "winner", "order", "fighters", "log"]
    assert set(odd) - set(arizona) == {"order"}
    both = {"status", "hp", "shots", "rolls"}
    assert set(odd["fighters"]["Loose McGoose"]) == both | {"str"}
    assert set(arizona["fighters"]["Wyatt"]) == both | {"crippled", "move", "in_hand"}


def test_the_seed_that_is_printed_gives_the_same_fight_again():
    first = sixgun("run", "ok-corral").out
    assert sixgun("run", "ok-corral", "--seed", first.split()[-1]).out == first


def test_rounds_0_is_the_opening_alone():
    played = as_json("standoff", "--rounds", 0)
    assert (played["rounds"], played["fighters"]["Dog Horseman"]["shots"]) == (0, 1)


def test_a_house_file_is_played_by(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('duel_damage = "str"')
    loser = as_json("duel", "--house", house)["fighters"]["Loose McGoose"]
    assert (loser["hp"], loser["str"]) == (4, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "bad.toml"], 'error: bad.toml: fighter "Ada": rolls: a d6 has no 7'),
        (["run", "gone.toml"], "error: gone.toml: there is no such file"),
        (["run", "duel", "--house", "gone.toml"], "error: gone.toml: there is no such file"),
        (["run", "duel", "--rounds", "-1"], "error: rounds: must be a whole number from 0"),
        (["run", "duel", "--seed", "lucky"], "--seed"),
        (["examples", "dual"], 'Did you mean "duel"?'),
        (["rules", "arizna"], 'Did you mean "arizona"?'),
    ],
)
def test_bad_input_is_status_2_with_only_a_message(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.toml").write_text(BAD_ROLL)
    ran = sixgun(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_a_warning_stays_out_of_the_json(tmp_path):
    scene = tmp_path / "spare.toml"
    scene.write_text(BAD_ROLL)
    ran = sixgun("run", scene, "--rounds", 0, "--json")
    assert json.loads(ran.out)["rounds"] == 0
    assert ran.err.startswith('warning: fighter "Ada": rolls: left over')


def test_run_loads_none_of_the_heavy_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "sixgun", "run", "ok-corral"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {row.split("|")[-1].strip() for row in ran.stderr.splitlines()}
    assert "sixgun.referee.run" in loaded
    assert not loaded & {"numpy", "fastapi", "openpyxl", "prompt_toolkit", "rich.console"}
