"""After any mix of rounds, rulings, moved shots and undo, the story agrees with the cards."""

import re
import tempfile
from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sixgun.core.errors import SixgunError
from sixgun.referee import commands as c
from sixgun.referee.desk import Desk
from tests.campaign.builders import fighter, lines, posse, scene, story, who
from tests.campaign.walk import A_FEW_WALKS, GAMES, stumble

pytestmark = pytest.mark.usefixtures("seeded_secret")

LOST_HP = re.compile(r"(?:HP (\d+)|(\d+) hp) -> (\d+)")
RULED = re.compile(r"The referee rules on (?P<name>.+?)\. (?P<values>.+)")
RENAMED = re.compile(
    r"(?:The hidden )?(?P<old>.+?) is (?:now called )?(?P<new>Bandit|.+ \d+|.+ Jr)\."
)
STATUSES = {
    " is dead.": "dead",
    " is down.": "down",
    " goes down,": "down",
    " flees.": "yielded",
    " surrenders.": "yielded",
    " can use no weapon, and yields.": "yielded",
}


def last_told(desk):
    """Each fighter's hp and status as a reader of the scene's story would have them."""
    known, text = defaultdict(dict), ""
    for told in (each for passage in desk.chapter() for each in passage):
        if told["kind"] == "line":
            text = told["text"]
            _read(text, known)
        elif told.get("shape") == "harm" and (lost := LOST_HP.search(text)):
            his, before = known[told["facts"]["name"]], int(lost[1] or lost[2])
            assert his.get("hp", before) == before, f"{text} does not follow from {his}"
            his["hp"] = int(lost[3])
    return known


def _read(text, known):
    if ruled := RULED.fullmatch(text):
        if hp := re.search(r"(?<!Full )(?<!at )HP: (\d+)", ruled["values"]):
            known[ruled["name"]]["hp"] = int(hp[1])
        if status := re.search(r"Status: (\w+)", ruled["values"]):
            known[ruled["name"]]["status"] = status[1]
    elif renamed := RENAMED.fullmatch(text):
        known[renamed["new"]] = known.pop(renamed["old"], {})
    elif text.endswith(" leaves the scene."):
        known.pop(text.removesuffix(" leaves the scene."), None)
    elif healed := re.match(r"(.*) is healed by .*: hp \d+ -> (\d+)", text):
        known[healed[1]]["hp"] = int(healed[2])
    elif risen := re.match(r"(.*) reaches level .* has (\d+) of", text):
        known[risen[1]]["hp"] = int(risen[2])
    elif "The nerve breaks" in text:  # a side's men are not named
        for his in known.values():
            if his.get("status") == "standing":
                del his["status"]
    for words, status in STATUSES.items():
        if words in text:
            known[text.partition(words)[0].rpartition(". ")[2]]["status"] = status


def rulings_among(passages):
    texts = (told.get("text", "") for passage in passages for told in passage["referee"])
    no_rule_reads = r".*\. (Gear|Pronouns|Keep)[^;]*$"
    ruling = rf"rules on (?!{no_rule_reads})|takes \d+ damage|changes the scene|On the map"
    return [text for text in texts if re.search(ruling, text)]


@pytest.mark.parametrize("rules", GAMES)
@A_FEW_WALKS
@given(dice=st.randoms(use_true_random=True))
def test_the_last_word_on_each_fighter_is_what_his_card_says(rules, dice):
    with tempfile.TemporaryDirectory() as folder, Desk(Path(folder, "walk")) as desk:
        for _ in range(100):
            before = list(desk.history.chapter())
            did, refusal = stumble(dice, desk, rules)
            if refusal or not desk.game.open_scene:
                continue
            told = last_told(desk)
            for card in desk.view()["fighters"]:
                assert told[card["name"]].items() <= card.items(), story(desk)
            if did == "move_shot":
                now = desk.history.chapter()
                shot = next(nth for nth, each in enumerate(before) if each not in now)
                assert not rulings_among(each for each in before[shot:] if each in now)


@pytest.fixture
def mo_is_shot_first(new_desk):
    """Al kills Mo before Mo can fire at Kit, whom he would hit for 5."""

    def play(kits_hp):
        desk = new_desk(
            scene(
                "arizona",
                fighter("Al", "Law", drawn=True, target="Mo", rolls=[6, 19, 15, 6]),
                fighter("Mo", "Gang", drawn=True, target="Kit", rolls=[4, 19, 15, 5]),
                fighter("Kit", "Law", hp=kits_hp, target="Zed", rolls=[1, 1]),
                fighter("Zed", "Gang", hp=30, rolls=[2, 1]),
            )
        )
        desk.do(c.Resolve())
        return desk

    return play


@pytest.mark.parametrize(
    "ruling",
    [
        c.Hurt(fighter="Kit", damage=2),
        c.SetValues(fighter="Kit", values={"hp": 4}),
        c.SetValues(fighter="Mo", values={"status": "standing"}),
        c.SetValues(fighter="Kit", values={"cover": 4}),
        c.Modify(fighter="Mo", name="darkness", lasting=True),
        c.SetScene(values={"distance": 70}),
        c.SetCondition(fighters=["Kit"], text="on fire", rounds=1),
    ],
    ids=lambda command: command.do,
)
def test_a_shot_is_moved_past_a_ruling_only_by_taking_it_back(ruling, mo_is_shot_first):
    desk, untouched = mo_is_shot_first(10), mo_is_shot_first(10)
    desk.do(ruling)
    with pytest.raises(SixgunError, match="You have ruled since that shot"):
        desk.do(c.MoveShot(shooter="Al", target="Zed"))
    for each in (desk, untouched):
        each.do(c.MoveShot(shooter="Al", target="Zed", take_back=True))
    assert who(desk, "Kit").hp == 5
    assert (lines(desk), desk.view()["fighters"]) == (
        lines(untouched),
        untouched.view()["fighters"],
    )
    desk.undo()
    assert desk.view()["referee"]["movable"][0]["later"]


def test_a_figure_that_comes_too_late_for_this_round_says_so(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Resolve(pace="beat"))
    with pytest.raises(SixgunError, match="Too late for speed this round: First Shot has been"):
        desk.do(c.Modify(fighter="Ada", name="spooked", speed=-2))
    (notice,) = desk.do(c.Modify(fighter="Ada", name="dust", speed=-2, to_hit=-1))
    assert "The rest of the modifier counts" in notice
    while not desk.view()["referee"]["shots"]:
        desk.do(c.Resolve(pace="beat"))
    shooter = desk.view()["referee"]["shots"][0][0]
    for late in (
        c.Modify(fighter=shooter, name="darkness"),
        c.SetValues(fighter=shooter, values={"range": 70}),
    ):
        with pytest.raises(SixgunError, match=f"Too late.*{shooter} has fired"):
            desk.do(late)


def test_a_shot_is_not_offered_or_moved_to_someone_out_of_reach(new_desk):
    places = [{"name": "Street", "at": [0, 0]}, {"name": "Ridge", "at": [300, 0]}]
    keys = posse("arizona", place=places)
    keys["fighter"][4]["place"] = "Ridge"
    desk = new_desk(keys)
    desk.do(c.Choose(fighter="Ada", target="Bandit 1"), c.Resolve())
    assert desk.shot("Ada")["others"] == ["Boone", "Bandit 2"]
    with pytest.raises(SixgunError, match="Bandit 3 was out of sight or reach"):
        desk.do(c.MoveShot(shooter="Ada", target="Bandit 3"))
    desk.do(c.MoveShot(shooter="Ada", target="Bandit 2"))
    assert desk.view()["referee"]["plans"]["Ada"]["brief"] == "attack Bandit 2"


def test_a_change_of_distance_is_told_and_the_view_says_why_no_shot_can_be_moved(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.Resolve(), c.SetScene(values={"distance": 40}))
    assert lines(desk)[-1] == "The referee changes the scene. Distance, yards: 40."
    assert desk.view()["referee"]["movable"][0]["later"] == ["a change to the scene"]
    desk.do(c.Retire(fighter="Bandit 3"))
    assert "The cast or the setting has changed" in desk.view()["referee"]["unmovable"]


def test_full_hp_by_the_referees_word_says_why_the_arm_is_still_crippled(new_desk):
    desk = new_desk(posse("arizona"))
    desk.do(c.SetValues(fighter="Ada", values={"hp": 3, "crippled": ["left arm"]}))
    (notice,) = desk.do(c.SetValues(fighter="Ada", values={"hp": 20}))
    assert notice.startswith("Still crippled: Ada's left arm. Limbs mend in a rest.")


def test_one_side_so_far_has_no_odds_and_is_not_called_over(new_desk):
    desk = new_desk(scene("odd", fighter("Ada", "Law"), fighter("Boone", "Law")))
    with pytest.raises(SixgunError, match="Add someone to fight"):
        desk.present_scene()
    assert desk.view()["scene"]["heading"] == "Setting the scene"


def test_one_who_misses_a_scene_is_not_shown_on_the_last_scenes_horse(new_desk):
    mule = fighter("Mule", mount=True, bystander=True)
    desk = new_desk(scene("arizona", fighter("Ada", player=True), mule, opening="calm"))
    desk.do(c.Choose(fighter="Ada", action="mount", target="Mule"), c.EndScene())
    desk.do(c.OpenScene(scene=scene("arizona", fighter("Boone", player=True), mule)))
    (ada,) = desk.view(desk.seat("Ada"))["seat"]
    assert (ada["rides"], ada["conditions"]) == (None, [])
