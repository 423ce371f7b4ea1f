import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sixgun as library
from tests.cli.command import sixgun
from tests.people.reader import fighters, lines_in

ELI, FARO = "Eli DEX 15 5hp", "Faro DEX 13 4hp"
KEYS = [{"name": "Eli", "dex": 15, "hp": 5}, {"name": "Faro", "dex": 13, "hp": 4}]
MANUAL = (Path(__file__).parents[2] / "docs" / "people.md").read_text(encoding="utf-8")


@pytest.fixture
def saved(tmp_path):
    def save(text, name="paste.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def played(scene):
    ran = sixgun("run", scene, "--seed", 1, "--json")
    assert (ran.status, ran.err) == (0, "")
    return json.loads(ran.out)["fighters"]


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_what_read_prints_is_played_unchanged(rules, saved):
    lines = lines_in("stat-lines.toml")
    paste = "\n\n".join(line["text"] for line in lines if line["rules"] == rules)
    printed = sixgun("read", saved(paste), "--rules", rules).out
    assert list(played(saved(printed, "scene.toml"))) == [f["name"] for f in fighters(paste, rules)]


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_what_recruit_prints_is_played_unchanged(rules, saved):
    ran = sixgun("recruit", "--rules", rules, "--count", 4)
    assert len(played(saved(ran.out, "scene.toml"))) == 4
    seed = re.search(r"--seed (\d+)", ran.out)[1]
    assert sixgun("recruit", "--rules", rules, "--count", 4, "--seed", seed) == ran


def test_the_places_that_a_roster_names_are_printed_with_it(saved):
    roster = saved("Name,HP,Place\nSlim,4,Roof\nJim,3,Street\nIke,3,street")
    printed = sixgun("read", roster, "--rules", "arizona").out
    assert printed.count("[[place]]") == 2
    assert list(played(saved(printed, "scene.toml"))) == ["Slim", "Jim", "Ike"]


def test_read_shows_each_guess_in_the_scene_and_in_a_warning(saved):
    ran = sixgun(
        "read", saved("Slim: 4hp, STR 9, DEX 9, Armour 1, rifle, a limp"), "--rules", "odd"
    )
    assert "wil = 10  # assumed\n" in ran.out
    assert ran.out.endswith("# Ignored:\n# - a limp\n")
    assert ran.err == 'warning: assumed wil 10; ignored "a limp".\n'


def test_read_takes_standard_input():
    command = [sys.executable, "-m", "sixgun", "read", "-", "--rules", "odd", "--json"]
    ran = subprocess.run(command, input="José: 4hp".encode("cp1252"), capture_output=True)
    assert json.loads(ran.stdout)["fighters"][0]["name"] == "José"


def test_more_than_a_scene_holds_can_be_listed_or_picked_from(saved):
    read = ("read", saved("200 Wolves: 2hp\nSlim: 4hp\nJim: 3hp"), "--rules", "odd")
    assert "Pick some with --only" in sixgun(*read).err
    assert len(json.loads(sixgun(*read, "--json").out)["fighters"]) == 202
    assert sixgun(*read, "--only", "slim", "--only", "wolf 200").out.count("[[fighter]]") == 2


@pytest.mark.parametrize("opening", ["duel", "standoff"])
@pytest.mark.parametrize("seed", range(3))
def test_lines_play_as_the_same_scene_from_a_file_does(opening, seed):
    keys = {"rules": "odd", "title": f"A {opening}", "opening": opening, "fighter": KEYS}
    ran = sixgun(opening, ELI, FARO, "--seed", seed, "--json")
    assert json.loads(ran.out) == library.run(library.load_scene(keys), seed).to_dict()
    assert f'"{ELI}": assumed str 10, wil 10, armour 0, weapon revolver.' in ran.err


def test_a_duel_can_be_fought_on():
    assert json.loads(sixgun("duel", ELI, FARO, "--seed", 2, "--json").out)["winner"] is None
    assert json.loads(sixgun("duel", ELI, FARO, "--seed", 2, "--json", "--fight-on").out)["winner"]


def test_a_group_in_a_standoff_is_one_side():
    lines = ("2 Bandits: 4hp", f"{ELI}, side: Law, aims at Faro", f"{FARO}, side: Law")
    ran = sixgun("standoff", *lines, "--rounds", 0, "--json")
    assert sorted(json.loads(ran.out)["order"]) == ["Bandits", "Law"]


def test_the_odds_of_a_duel():
    ran = sixgun("duel", "Eli DEX 14", "Faro DEX 12", "--odds", "--json")
    assert json.loads(ran.out)["duel"]["wins"]["Eli"]["p"] == pytest.approx(0.432518807159)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("duel", ELI), "a duel takes two fighters, and this has 1"),
        (("duel", ELI, "2 Bandits: 4hp"), "and this has 3"),
        (("standoff", ELI), "two or more fighters"),
        (("duel", ELI, "Faro"), '"Faro": found nobody'),
        (("duel", ELI, ELI), "two fighters have this name"),
        (("duel", ELI, "Faro DEX 31"), "from 1 to 20, not 31"),
        (("read", "nowhere.txt", "--rules", "odd"), "nowhere.txt: there is no such file"),
        (("recruit", "--count", 0), "from 1 to 200"),
    ],
)
def test_bad_input_is_told_and_prints_nothing(arguments, cause):
    ran = sixgun(*arguments)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_the_manual_shows_what_read_prints(saved):
    line, shown = re.search(r"(?s)is shown. `(.*?)`.*?```toml\n(.*?)```", MANUAL).groups()
    assert sixgun("read", saved(line), "--rules", "arizona").out.endswith(shown)


@pytest.mark.parametrize(("rules", "text"), re.findall(r"(?s)```text (\w+)\n(.*?)```", MANUAL))
def test_each_example_in_the_manual_is_somebody(rules, text):
    for example in text.split("\n\n"):
        assert all("name" not in each["assumed"] for each in fighters(example, rules))
