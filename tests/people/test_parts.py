"""A stat line may say the fighter's part in plain words, and so make the whole scene."""

import tomllib
from itertools import combinations

import pytest

import sixgun
from sixgun.reading.listing import as_scene
from sixgun.reading.people import read_people
from sixgun.reading.people.schema import SheetSchema
from sixgun.reading.places import missing_places
from sixgun.rules.common.place_kinds import size_of
from tests.people.reader import arms, fighters, game, one

NOTES = """\
# Jailbreak

The gang comes at dawn.

Sheriff Boone: hp 9, DEX 13, shotgun, side: Law, in the Office, stays
2 Deputies: HD 1, revolver. Side: Law. In the office. Flee at 2 hp.
Old Tom (hidden): hp 3, rifle, Law side, on the Roof and stays there, flees when hurt
Mrs. Pell, bystander, behind the Counter
Belle Dunn (PC): hp 12, DEX 15, two revolvers
"""
FIGURES = {"name", "hp", "max_hp", "level", "dex", "ac", "move", "weapon", "backup", "assumed"}


def part_of(words):
    ike = one(f"Ike: hp 6, {words}", "arizona")
    part = {key: value for key, value in ike.items() if key not in FIGURES}
    return part, set(ike["assumed"]) - FIGURES


@pytest.mark.parametrize(
    ("words", "part"),
    [
        ("hidden on the Water tower", {"hidden": True, "place": "Water tower"}),
        ("hiding (in the Loft), stays put", {"hidden": True, "place": "Loft", "stays": True}),
        ("hidden: yes, arrives: 4", {"hidden": True, "arrives": 4}),
        ("place: Livery stable, rifle", {"place": "Livery stable"}),
        ("waits until attacked", {"waits": True}),
        ("arrives on the 3rd round at the Bridge", {"arrives": 3, "place": "Bridge"}),
        ("flees at half hp", {"flees_at": 3}),
        ("on horseback; two guns", {"modifiers": ["mounted", "two guns"]}),
        ("sides with the Dunn Gang", {"side": "Dunn Gang"}),
        ("on the Law's side", {"side": "Law"}),
        ("player character", {"player": True, "side": "The Party"}),
        ("a bystander", {"bystander": True}),
        ("in the Express car with a shotgun", {"place": "Express car"}),
        ("lies hidden, doesn't move", {"hidden": True, "stays": True}),
        ("shows up in round 3, runs at 3 hp", {"arrives": 3, "flees_at": 3}),
        ("Arrives: Round 2", {"arrives": 2}),
        ("she/her, round 3", {"pronouns": "she/her", "arrives": 3}),
        ("hidden\nWants: a rifle", {"hidden": True, "note": "Wants: a rifle"}),
        ("rifle, $140", {"dollars": 140}),
        ("dollars 140", {"dollars": 140}),
        ("rifle. Carries $1,200.", {"dollars": 1200}),
        ("rifle\nMoney: $15", {"dollars": 15}),
        ("cash 15", {"dollars": 15}),
        ("rifle\nReward: $500", {"note": "Reward: $500"}),
        ("$2.50", {"note": "$2.50"}),
        ("rifle. Wanted, $500.", {"note": "Wanted; $500"}),
        ("shotgun ($12)", {"note": "shotgun: $12"}),
        ("gun drawn", {"drawn": True}),
        ("rifle\nHidden on the Roof. Stays.", {"hidden": True, "place": "Roof", "stays": True}),
        ("notes: hidden, stays", {"hidden": True, "stays": True}),
    ],
)
def test_plain_words_set_the_part(words, part):
    assert part_of(words) == (part, set())


@pytest.mark.parametrize(
    ("words", "key", "value"),
    [
        ("on the roof", "place", "Roof"),
        ("outside the Jail", "place", "Outside the Jail"),
        ("waits for the signal", "waits", True),
        ("hidden upstairs", "hidden", True),
        ("arrives later", "arrives", 2),
        ("flees when hurt", "flees_at", 2),
    ],
)
def test_a_part_that_is_a_guess_is_marked(words, key, value):
    part, marked = part_of(words)
    assert (part[key], marked) == (value, {key})


@pytest.mark.parametrize(
    "words", ["not hidden", "never flees", "on the run", "in a red sash", "hidden gold"]
)
def test_other_words_are_only_a_note(words):
    assert part_of(words) == ({"note": words}, set())


def test_a_name_is_no_part():
    assert (
        one("Hidden Valley Kid: 4hp, hidden derringer (d4)").keys().isdisjoint({"hidden", "note"})
    )


def test_a_part_that_the_game_lacks_is_a_note():
    assert one("Rider: 3hp, mounted")["note"] == "mounted"


def test_only_a_horse_can_be_ridden():
    people = fighters("Bay mare: 8hp\nMule: 6hp, bystander\nTeller: 2hp, unarmed")
    assert [each.get("mount") for each in people] == [True, True, None]


def test_two_guns_are_a_pair_unless_another_is_listed():
    assert arms(one("Kid: hp 4, Colt, two guns", "arizona")) == ["Colt d6"] * 2
    assert len(arms(one("Kid: hp 4, Colt, derringer, two guns", "arizona"))) == 2


def test_one_who_has_only_a_part_is_somebody():
    assert [each["name"] for each in fighters(NOTES, "arizona")][-2:] == ["Mrs. Pell", "Belle Dunn"]


@pytest.mark.parametrize(
    ("line", "name", "gun"),
    [
        ("4 guards with carbines, hp 4, on the Roof", "Guard 1", "carbine"),
        ("2 townsmen with rifles", "Townsman 1", "rifle"),
        ("Sheriff Boone, veteran, Winchester, behind the trough", "Sheriff Boone", "Winchester"),
        ("Deputy Reyes (green) - shotgun", "Deputy Reyes", "shotgun"),
        ("Marshal Hayes: level 3, rifle, mounted", "Marshal Hayes", "rifle"),
        ("Old Joe - F2, Sharps, on the ridge", "Old Joe", "Sharps"),
        ("Sniper: rifle, hidden until he fires", "Sniper", "rifle"),
        ("Barkeep hp 4 shotgun under the bar", "Barkeep", "shotgun"),
        ("Cobb hp 5 shotgun waits in the Jail", "Cobb", "shotgun"),
    ],
)
def test_a_jotted_line_is_somebody_and_no_part_of_the_one_above(line, name, gun):
    shaw, first, *_ = fighters(f"Shaw: HD 3, Colt\n{line}", "arizona")
    assert shaw == one("Shaw: HD 3, Colt", "arizona")
    assert (first["name"], first["weapon"]["name"]) == (name, gun)


def test_a_heading_is_nobody_and_nor_is_a_label():
    text = "Mrs. Jones, bystander\nAl: hp 4\nGuards (hidden):\nBo: hp 4\nBack Room: a rifle"
    people = [(each["name"], each.get("side")) for each in fighters(text, "arizona")]
    assert people == [("Mrs. Jones", None), ("Al", None), ("Bo", "Guards")]


def test_a_part_needs_no_comma():
    hayes = one("Hayes hp 12 revolver hidden", "arizona")
    assert hayes["hidden"]
    assert "hidden" in hayes["assumed"]


@pytest.mark.parametrize("heading", ["{}:\n", "{}:\n\n", "\n{}\n", "\n**{}**\n\n", "## {}\n"])
def test_a_heading_speaks_for_those_beneath_it(heading):
    lists = {
        "Lawmen": "Ada: hp 6\nBob: hp 5, side: Town\n",
        "The Dalton gang (hidden)": "Cy: hp 4\n",
        "In the Saloon": "Di: hp 4\n",
        "The Dunn gang": "Ed: hp 4\n",
        "Others": "Flo: hp 4\n",
    }
    people = fighters("".join(heading.format(k) + v for k, v in lists.items()), "arizona")
    assert [{k: v for k, v in each.items() if k not in FIGURES} for each in people[:4]] == [
        {"side": "Lawmen"},
        {"side": "Town"},
        {"side": "The Dalton gang", "hidden": True},
        {"place": "Saloon"},
    ]
    assert [each.get("side") for each in people[4:]] == ["The Dunn gang", None]
    assert "side" in people[0]["assumed"]


@pytest.mark.parametrize("above", ["# Red Rocks\n", "Red Rocks\n\n", "NPCs:\n", "Wolves\nHD 2\n"])
def test_a_title_is_no_side(above):
    assert "side" not in fighters(f"{above}Ada: hp 6", "arizona")[-1]


@pytest.mark.parametrize("label", ["Hidden", "Secrets", "Players", "In the morning"])
def test_a_label_over_words_says_nothing_of_the_next_man(label):
    ada, bob = fighters(f"Ada: hp 6\n{label}:\na key in her boot\nBob: hp 5", "arizona")
    assert ada["note"].startswith(label)
    assert set(bob) <= set(FIGURES)


def test_new_places_are_drawn_clear_of_each_other():
    places = missing_places([None, "Bank roof", "Livery", "Creek"])
    places += missing_places(["Tracks", "Jail", "jail"], places)
    for a, b in combinations(places, 2):
        assert any(abs(a.at[n] - b.at[n]) > (size_of(a)[n] + size_of(b)[n]) / 2 for n in (0, 1))


def printed():
    reading = read_people(NOTES, *game("arizona"))
    return tomllib.loads(as_scene(reading, SheetSchema(*game("arizona"))))


@pytest.mark.parametrize("keys", [printed, lambda: {"fighter": [{"stats": NOTES}]}])
def test_her_notes_make_the_scene_and_its_places(keys):
    fight = sixgun.load_scene({"rules": "arizona", **keys()}).start
    assert list(fight.places) == ["Street", "Office", "Roof", "Counter"]
    places = [each.place for each in fight.fighters.values()]
    assert places == ["Office", "Office", "Office", "Roof", "Counter", "Street"]
    assert [name for name, each in fight.fighters.items() if each.hidden] == ["Old Tom"]


def test_a_scene_with_a_distance_keeps_it():
    lines = [{"stats": "Ike: hp 4, on the Roof"}, {"name": "Bob"}]
    scene = sixgun.load_scene({"rules": "arizona", "distance": 30, "fighter": lines})
    assert (scene.start.distance, scene.start.places) == (30, {})
