import json

import pytest

import sixgun
from sixgun import SixgunError
from sixgun.reading.examples import examples
from sixgun.reading.files import read_toml
from tests.people.reader import arms, fighters, lines_in, one, read, sheet_of


@pytest.mark.parametrize("rules", ["odd", "arizona"])
def test_our_own_json_reads_back_the_same(rules):
    texts = [line["text"] for line in lines_in("stat-lines.toml") if line["rules"] == rules]
    first = read("\n\n".join(texts), rules)
    assert fighters(json.dumps(first), rules) == first["fighters"]


@pytest.mark.parametrize("name", examples())
def test_a_scene_gives_the_same_fighters_again(name):
    rules = read_toml(examples()[name])["rules"]
    sheets = [sheet_of(each) for each in fighters(examples()[name].read_bytes(), rules)]
    places = {key: value for key, value in read_toml(examples()[name]).items() if key == "place"}
    again = sixgun.load_scene({"rules": rules, "fighter": sheets, **places})
    assert again.start.fighters == sixgun.load_scene(name).start.fighters


def test_a_weapon_from_a_scenes_own_house_rules_keeps_its_figures():
    text = (
        '[house.weapons]\ngatling = { damage = "3d6" }\n[[fighter]]\nname = "A"\nweapon = "gatling"'
    )
    assert arms(one(text)) == ["gatling 3d6"]
    assert read(text)["ignored"] == ["the scene's house"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('rules = "arizona"\n[[fighter]]\nname = "A"', "for arizona, not for odd"),
        ('[[fighter]]\nname = "A"\ndexx = 3', 'fighter "A": unknown key "dexx"'),
        ('{"name": "left-pad", "hp": 4}', "is JSON, but not from"),
        ('{"fighters": [', "not valid JSON"),
        ('{"fighters": [3]}', "must be a table"),
    ],
)
def test_what_is_not_quite_ours_is_refused(text, cause):
    with pytest.raises(SixgunError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "copied",
    [
        '```toml\n[[fighter]]\nname = "José"\n```\n',
        '[[fighter]]\nname\xa0= "José"\n',
        '[[fighter]]\nname = "Jose\u0301"\n',
    ],
)
def test_a_scene_copied_from_a_chat_or_a_mac_is_read(copied):
    assert one(copied)["name"] == "José"


def test_worn_armour_takes_the_place_of_any_number_of_lesser_figures():
    figures = {f"armour ({nth})": f"{nth} points" for nth in range(5000)}
    vest = {"name": "vest", "equipped": True, "armor": 2}
    reading = read(json.dumps({"name": "Bo", "hp": 3, **figures, "items": [vest]}))
    assert reading["fighters"][0]["armour"] == 2
    assert not any("points" in text for text in reading["ignored"])
