"""`sixgun odds`, `odds-table` and `advise`, as a referee types them."""

import csv
import json
import sys
from xml.etree import ElementTree

import pytest

from sixgun import chances, load_scene
from sixgun.cli import odds_pictures
from sixgun.referee.commands import OpenScene
from sixgun.referee.desk import Desk
from tests.cli.command import sixgun

FEW = ("--trials", 200, "--seed", 1)
NAMES = ["[bold]$\\frac{$", "_Slim <b> & $x$", "=1+1 牛仔"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deadly.toml").write_text('duel_damage = "str"\nweapons.revolver.damage = "d20"')


def as_json(*arguments):
    ran = sixgun(*arguments, "--json")
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


def test_the_json_is_what_the_library_gives():
    expected = chances(load_scene("ambush", house="bx-dex"), 2, 200, 1).to_dict()
    assert as_json("odds", "ambush", "--rounds", 2, "--house", "bx-dex", *FEW) == expected


def test_a_sentence_leads_and_every_figure_says_how_good_it_is():
    lines = sixgun("odds", "standoff", *FEW).out.splitlines()
    assert lines[0] == as_json("odds", "standoff", *FEW)["summary"]
    row = [line for line in lines if line.startswith("Lil Bob")][-1]
    assert row.split()[2:4] == ["35.7%", "exact"]
    assert row.count("±") == 2
    assert "░" in row
    assert "--seed 1" in lines[-1]


def test_a_duel_shows_its_endings_and_its_damage():
    out = sixgun("odds", "duel").out
    assert all(words in out for words in ("Both fumble", "Mean damage", "Every figure is exact."))
    assert "±" not in out


def test_house_rules_to_compare_go_over_the_scenes_own(tmp_path):
    scene = tmp_path / "scene.toml"
    scene.write_text(sixgun("examples", "duel").out + '\n[house]\nduel_damage = "hp"\n')
    found = as_json("odds", scene, "--compare", "deadly.toml")
    assert found["fighters"] == as_json("odds", "duel")["fighters"]
    assert found["compared"] == as_json("odds", "duel", "--house", "deadly.toml")
    out = sixgun("odds", scene, "--compare", "deadly.toml").out
    assert "With deadly.toml" in out
    assert "-19.8" in out


def test_a_changed_weapon_table_is_compared():
    found = as_json("odds", "standoff", "--compare", "deadly.toml", *FEW)
    assert found["compared"] == as_json("odds", "standoff", "--house", "deadly.toml", *FEW)


def test_a_comparison_that_changes_nothing_says_so():
    ran = sixgun("odds", "duel", "--house", "deadly.toml", "--compare", "deadly.toml")
    assert "changes nothing" in ran.err


def test_the_duel_table_as_text_and_as_csv():
    row = next(line for line in sixgun("odds-table").out.splitlines() if line.startswith(" 14"))
    assert row.split()[1 + 12 - 3] == "43"
    assert " 47 " in sixgun("odds-table", "--show", "fumble").out
    rows = list(csv.reader(sixgun("odds-table", "--csv").out.splitlines()))
    assert len(rows) == 1 + 16 * 16
    assert [
        "14",
        "12",
        "0.432518807159",
        "0.274438452104",
        "0.022209407403",
        "0.270833333333",
    ] in rows


def test_the_heat_map_is_a_png(tmp_path):
    assert sixgun("odds-table", "--plot", "Duels.PNG").status == 0
    assert (tmp_path / "Duels.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.filterwarnings("error")
def test_names_stay_text_on_the_screen_and_in_a_plot(tmp_path):
    fighters = "".join(f"[[fighter]]\nname = '{name}'\n" for name in NAMES)
    (tmp_path / "odd.toml").write_text(f'rules = "odd"\nopening = "duel"\n{fighters}', "utf-8")
    ran = sixgun("odds", "odd.toml", "--compare", "deadly.toml", "--plot", "odds.svg")
    drawn = list(ElementTree.parse(tmp_path / "odds.svg").getroot().itertext())
    assert all(name in ran.out and name in drawn for name in NAMES)
    assert drawn.count(NAMES[1]) == 3  # as a side, as a fighter, and in the legend of the damage


def test_advice_is_ranked_and_marks_the_present_choice():
    ran = sixgun("advise", "three-sides", "dutch", *FEW)
    assert any("Marshal Reyes" in line and "as now" in line for line in ran.out.splitlines())
    choices = as_json("advise", "three-sides", "Dutch Amsel", "--by", "wins", *FEW)["choices"]
    wins = [choice["wins"]["p"] for choice in choices]
    assert (len(wins), wins) == (4, sorted(wins, reverse=True))


def test_odds_and_advice_for_a_campaigns_open_scene(tmp_path):
    fighters = [{"name": "Ada", "hp": 6}, {"name": "Cole"}]
    scene = {"rules": "odd", "opening": "duel", "fighter": fighters}
    with Desk(tmp_path / "duel.sixgun") as desk:
        desk.do(OpenScene(scene=scene))
    with Desk(tmp_path / "fight.sixgun") as desk:
        desk.do(OpenScene(scene=scene | {"opening": "fight"}))
    found = as_json("odds", "--campaign", "duel.sixgun", "--compare", "deadly.toml")
    assert found["sides"] == chances(load_scene(scene)).to_dict()["sides"]
    assert found["compared"]["no_winner"]["p"] < found["no_winner"]["p"]
    assert as_json("advise", "ada", "--campaign", "fight.sixgun")["choices"][0]["target"] == "Cole"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("odds duel --trials 0", "trials"),
        ("odds duel --plot odds.gif", ".png or .svg"),
        ("odds duel --plot nowhere/odds.png", "no folder"),
        ("odds duel --compare nowhere.toml", "nowhere.toml"),
        ("odds ambush --compare deadly.toml", "duel_damage"),
        ("odds duel --campaign game.sixgun", "not both"),
        ("odds --house deadly.toml", "--compare"),
        ("odds", "sixgun odds ok-corral"),
        ("odds --campaign nowhere.sixgun", "no such campaign"),
        ("odds-table --house nowhere.toml", "nowhere.toml"),
        ("advise ok-corral Doc Holliday", "in quotes"),
        ("advise ok-corral", "sixgun advise ok-corral Wyatt"),
        ("advise ok-corral Wyott", '"Wyatt"'),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    ran = sixgun(*arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_a_plot_that_cannot_be_written_prints_nothing(tmp_path):
    (tmp_path / "taken.svg").mkdir()
    ran = sixgun("odds", "duel", "--plot", "taken.svg")
    assert (ran.status, ran.out) == (2, "")
    assert "cannot be written" in ran.err


def test_a_plot_without_matplotlib_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(odds_pictures, "find_spec", lambda name: None)
    assert "pip install matplotlib" in sixgun("odds", "duel", "--plot", "odds.png").err


def test_a_long_run_shows_a_bar_and_ctrl_c_gives_the_figures_so_far(monkeypatch):
    pexpect = pytest.importorskip("pexpect", reason="it needs a pseudo-terminal")
    monkeypatch.setenv("TERM", "xterm")
    arguments = ["-m", "sixgun", "odds", "three-sides", "--trials", "500000000"]
    with pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=60) as terminal:
        terminal.expect("Ctrl-C for the figures so far")
        terminal.sendintr()
        terminal.expect("stopped early")
        terminal.expect(r"from [0-9,]+ simulated fights")
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0
