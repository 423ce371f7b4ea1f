from collections import Counter
from statistics import mean

import pytest

import sixgun
from sixgun import SixgunError
from sixgun.core.dice import TableDice
from sixgun.reading.recruits import recruits
from tests.people.reader import game

ODD, HOUSE = game("odd")


def rolled(scores, hp, house=HOUSE):
    return ODD.roll_up("Ada", house, TableDice("", queued={"Ada": [*scores, hp]}))


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_a_full_street_of_recruits_makes_a_scene(rules):
    sheets = recruits(*game(rules), 200, seed=1)
    assert len(sixgun.load_scene({"rules": rules, "fighter": sheets}).start.fighters) == 200
    assert mean(sheet["dex"] for sheet in sheets) == pytest.approx(10.5, abs=0.7)
    assert set(Counter(sheet["hp"] for sheet in sheets)) == {1, 2, 3, 4, 5, 6}


def test_one_seed_gives_the_same_people_and_a_larger_count_adds_to_them():
    assert (
        recruits(ODD, HOUSE, 5, 7)[:3] == recruits(ODD, HOUSE, 3, 7) != recruits(ODD, HOUSE, 3, 8)
    )


def test_a_name_that_is_taken_is_not_given():
    taken = [sheet["name"] for sheet in recruits(ODD, HOUSE, 100, 7)]
    assert not set(taken) & {sheet["name"] for sheet in recruits(ODD, HOUSE, 100, 7, taken)}


def test_the_highest_score_and_hp_pick_the_package():
    ada = rolled([1, 1, 1, 6, 6, 2, 3, 3, 3], hp=4)
    assert (ada["str"], ada["dex"], ada["wil"], ada["hp"]) == (3, 14, 9, 4)
    assert ada["gear"].endswith(HOUSE.starters["score 14, hp 4"]["keepsake"])


def test_scores_of_nine_or_less_share_a_row():
    assert rolled([1] * 9, hp=2)["gear"] == rolled([3] * 9, hp=2)["gear"]


def test_a_horse_gives_one_armour():
    ada = rolled([3] * 9, hp=2)
    assert (ada["gear"].split("; ")[:2], ada["armour"]) == (["horse", "spyglass"], 1)


def test_there_are_sixty_packages_and_no_two_alike():
    assert len({package["keepsake"] for package in HOUSE.starters.values()}) == 60


def test_the_weaker_the_rolls_the_better_the_package():
    def worth(rows):
        owned = (item for row in rows for item in (*row["weapons"], *row["kit"]))
        return sum(HOUSE.equipment.get(item, {"price": 0})["price"] for item in owned)

    packages = list(HOUSE.starters.values())
    by_score = [worth(packages[at : at + 6]) for at in range(0, 60, 6)]
    by_hp = [worth(packages[at::6]) for at in range(6)]
    assert by_score == sorted(by_score, reverse=True)
    assert by_hp == sorted(by_hp, reverse=True)


def test_house_rules_change_a_package():
    changes = {
        "equipment": {"camel": {"armour": 2}},
        "starters": {"Score 18, HP 6": {"weapons": ["Rifle"], "kit": ["Camel"]}},
    }
    ada = rolled([6] * 9, hp=6, house=game("odd", changes)[1])
    assert (ada["weapon"], ada["armour"]) == ("Rifle", 2)


@pytest.mark.parametrize(
    ("starters", "cause"),
    [
        ({"score 19, hp 1": {"kit": []}}, 'unknown row "score 19, hp 1"'),
        ({"score 9, hp 1": {"weapons": ["rifel"]}}, 'weapons: unknown item "rifel".*"rifle"'),
        ({"score 9, hp 1": {"kit": ["hoarse"]}}, 'kit: unknown item "hoarse".*"horse"'),
    ],
)
def test_a_package_that_could_not_be_handed_out_is_refused(starters, cause):
    with pytest.raises(SixgunError, match=cause):
        game("odd", {"starters": starters})


@pytest.mark.parametrize("count", [0, -1, 201])
def test_a_count_is_from_one_to_a_full_scene(count):
    with pytest.raises(SixgunError, match="count: must be a whole number from 1 to 200"):
        recruits(ODD, HOUSE, count, 1)
