import pytest

import sixgun
from sixgun.core.story import line, table
from sixgun.core.tale import tale
from sixgun.referee.run import story_of
from tests.rules.table import MISS, RIGHT_ARM, scene

GANG = {"side": "Gang", "drawn": True}


def first_round(rules, *fighters):
    lines = tale([(1, story_of(sixgun.run(scene(rules, *fighters), seed=1, rounds=1)))])
    texts = [each["text"] for each in lines]
    return lines[texts.index("Round 1") : texts.index("The smoke clears")]


def test_a_hit_is_one_line_misses_are_gathered_and_the_idle_are_left_out():
    heading, misses, hit, _yields = first_round(
        "arizona",
        GANG | {"rolls": [6, MISS]},
        GANG | {"rolls": [5, MISS]},
        GANG | {"stance": "hip", "rolls": [1, 20, RIGHT_ARM, 4]},
        {"hp": 8, "weapon": "shotgun", "drawn": True, "rolls": [1]},
    )
    assert (misses["text"], misses["tone"], len(misses["sums"])) == (
        "Ada and Boone miss.",
        "miss",
        2,
    )
    assert (
        hit["text"]
        == "Cole fires from the hip: Dell's right arm, 4. The shotgun falls in the dust."
    )
    assert (hit["tone"], hit["hit"]) == ("fall", ["Dell"])
    assert "20* -2 hip +1 medium range = 19, needs 10" in hit["sums"][0]
    assert "Dell loses the turn: the arm that it needed is crippled." in heading["sums"]


def test_a_failed_save_is_told_with_the_hit():
    _, hit = first_round("odd", {"rolls": [5]}, {"rolls": [20]})
    assert hit["text"] == "Ada attacks Boone: 5. Boone is wounded. Boone goes down."


def test_what_came_of_shots_fired_together_is_told_with_each():
    keys = scene(
        "odd",
        {"side": "Gang", "target": "Cole", "rolls": [5]},
        {"side": "Gang", "target": "Dell", "rolls": [1]},
        {"side": "Law", "rolls": [20]},
        {"side": "Law", "target": "Ada"},
        house={"gang_up": "highest"},
    )
    lines = tale([(1, story_of(sixgun.run(keys, seed=1, rounds=1)))])
    assert [(each["text"], each["hit"]) for each in lines if each["hit"]][:2] == [
        ("Ada attacks Cole: 5. Cole is wounded. Cole goes down.", ["Cole"]),
        ("Boone attacks Dell: 1. A near thing: Dell's hat is shot off.", ["Dell"]),
    ]


def test_passages_with_nothing_for_the_tale_are_shown_as_they_are():
    old = [line("Ada fires. Hit!"), line("Chest.", "wound"), table("Left", ["Who"], [["Ada"]])]
    assert [(each["text"], each["sums"]) for each in tale([(7, old)])] == [
        ("Ada fires. Hit!", []),
        ("Chest.", []),
        ("Left", ["Left:", "Ada"]),
    ]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_line_keeps_its_key_as_the_story_goes_on(seed):
    story = story_of(sixgun.run(sixgun.load_scene("bank-job"), seed))
    passages = [(n, [told]) for n, told in enumerate(story)]
    keys = [each["key"] for each in tale(passages)]
    for cut in range(0, len(passages), 7):
        so_far = [each["key"] for each in tale(passages[:cut])]
        assert so_far == keys[: len(so_far)]


def test_a_round_of_the_bank_job_is_at_most_110_words_on_average():
    outcomes = [sixgun.run(sixgun.load_scene("bank-job"), seed) for seed in range(20)]
    lines = [each for outcome in outcomes for each in tale([(1, story_of(outcome))])]
    words = sum(len(each["text"].split()) for each in lines)
    assert words <= 110 * sum(outcome.rounds for outcome in outcomes)
