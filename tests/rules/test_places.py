import pytest

from sixgun import SixgunError
from sixgun.rules.common import place_changes
from sixgun.rules.common.choices import ATTACK, GO, Choice
from sixgun.rules.common.tactics import likely_targets
from tests.rules.table import MISS, arizona, odd, scene

TOWN = [
    {"name": "Street", "at": [0, 0]},
    {"name": "Roof", "at": [30, 10], "cover": 3},
    {"name": "Lobby", "at": [0, 12], "cover": 1, "sees": ["Street", "Vault"]},
    {"name": "Vault", "at": [0, 16], "sees": []},
    {"name": "Ridge", "at": [-60, 0]},
]
KNIFE = {"weapon": "knife"}


def at(place, **keys):
    return {"place": place, **keys}


def sight(table, one="Ada", other="Boone"):
    return tuple(table.rules.sight(table.fight, table[one], table[other]))


def allowed(table, choice):
    return any(each.allows(choice) for each in table.rules.options(table.fight, table["Ada"]))


@pytest.mark.parametrize(
    ("one", "other", "seen", "yards", "cover"),
    [
        ("Street", "Roof", True, 32, 3),
        ("Roof", "Roof", True, 2, 0),
        ("Vault", "Vault", True, 2, 0),
        ("Street", "Lobby", True, 12, 1),
        ("Vault", "Lobby", True, 4, 1),
        ("Roof", "Lobby", False, 30, 1),
        ("Street", "Vault", False, 16, 0),
    ],
)
def test_sight_distance_and_cover(one, other, seen, yards, cover):
    assert sight(arizona(at(one), at(other), place=TOWN)) == (seen, yards, cover)


def test_open_ground_sees_no_enclosed_place_and_half_a_yard_rounds_up():
    table = arizona({}, at("Lobby"), place=TOWN)
    place_changes.put_at(table.fight, "Ada", (0, 1.5))
    assert sight(table) == (False, 11, 1)


def test_the_better_of_the_places_cover_and_his_own_counts():
    assert sight(arizona({}, at("Roof", cover=1), place=TOWN))[2] == 3
    assert sight(arizona({}, at("Roof", cover=4), place=TOWN))[2] == 4


def test_in_a_standoff_everyone_sees_everyone_and_has_no_cover():
    table = odd(at("Vault"), at("Roof", hp=9), place=TOWN, opening="standoff")
    assert table.play(Ada=[1, 6], Boone=[20])["Boone"].hp == 3


def test_tactics_pick_among_those_whom_he_can_attack_or_else_the_nearest():
    table = arizona(at("Roof"), at("Vault"), at("Lobby"), {}, place=TOWN)
    assert likely_targets(table.fight, table["Ada"]) == ["Dell"]
    table.set("Dell", place="Ridge")  # seen, but beyond a revolver
    assert likely_targets(table.fight, table["Ada"]) == ["Cole"]


def test_nearest_tactics_take_the_first_among_equals():
    table = odd({}, at("Roof"), at("Lobby"), at("Lobby"), place=TOWN, tactics="nearest")
    assert likely_targets(table.fight, table["Ada"]) == ["Cole"]


def test_in_odd_cover_impairs_and_brings_an_enhanced_attack_down_to_the_weapon():
    boone = at("Roof", hp=20, bystander=True)
    for attack, dice in (("normal", "impaired, d4"), ("enhanced", "rifle, d8")):
        ada = {"weapon": "rifle", "attack": attack, "target": "Boone"}
        assert dice in odd(ada, boone, place=TOWN).play(Ada=[2]).story


def test_in_odd_going_is_free_and_comes_before_the_attack():
    table = odd({}, at("Vault", hp=9, bystander=True), place=TOWN)
    assert not allowed(table, Choice(ATTACK, 0, "Boone"))
    assert not allowed(table, Choice(ATTACK, 0, "Boone", place="Roof"))
    choice = Choice(ATTACK, 0, "Boone", place="Lobby")
    assert allowed(table, choice)
    table.play({"Ada": choice}, Ada=[6])
    assert (table["Ada"].place, table["Boone"].hp) == ("Lobby", 3)


def test_in_odd_a_chosen_shot_is_not_fired_at_one_who_has_gone_out_of_sight():
    choices = {"Ada": Choice(GO, place="Vault"), "Boone": Choice(ATTACK, 0, "Ada")}
    table = odd({}, {}, place=TOWN).play(choices)
    assert "Boone does not attack: Ada is out of sight." in table.story


def test_left_on_the_way_he_keeps_going_until_he_arrives():
    table = arizona({}, {"bystander": True}, place=TOWN)
    assert table.rules.way_to(table.fight, table["Ada"], "Ridge") == "60 yards, 3 rounds"
    table.play({"Ada": Choice(GO, place="Ridge")}, Ada=[3])
    assert (table["Ada"].place, table["Ada"].at) == (None, (-24, 0))
    ada = table.play(Ada=[3]).play(Ada=[3])["Ada"]
    assert (ada.place, ada.at, ada.heading) == ("Ridge", None, None)


def test_another_choice_ends_his_journey():
    table = arizona({}, {"bystander": True}, place=TOWN)
    table.play({"Ada": Choice(GO, place="Ridge")}, Ada=[3]).play({"Ada": Choice("pass")}, Ada=[3])
    assert table["Ada"].heading is None


@pytest.mark.parametrize(("yards", "place", "dice"), [(26, "Far", [MISS]), (27, None, [])])
def test_closing_in_within_the_move_and_two_yards_arrives_and_strikes(yards, place, dice):
    places = [TOWN[0], {"name": "Far", "at": [yards, 0]}]
    table = arizona(KNIFE | {"target": "Boone"}, at("Far", bystander=True), place=places)
    assert table.play(Ada=[3, *dice])["Ada"].place == place


def test_two_who_close_in_at_once_meet_where_their_moves_divide_the_line():
    places = [TOWN[0], {"name": "Far", "at": [36, 0]}]
    table = arizona(KNIFE, KNIFE | at("Far", move=6), place=places)
    table.play(Ada=[3, MISS], Boone=[3, MISS])
    assert table["Ada"].at == table["Boone"].at == (24, 0)


def test_one_who_moves_in_a_tie_heads_for_where_his_target_stood():
    table = arizona(KNIFE, KNIFE | at("Lobby"), place=TOWN)
    table.play({"Boone": Choice(GO, place="Vault", stance="run")}, Ada=[3, MISS], Boone=[4])
    assert (table["Ada"].place, table["Boone"].place) == ("Lobby", "Vault")


def test_a_shot_is_not_fired_at_one_who_is_out_of_sight_when_the_turn_comes():
    table = arizona({}, at("Lobby"), place=TOWN)
    table.play({"Boone": Choice(GO, place="Vault")}, Ada=[1], Boone=[6])
    assert "Ada does not attack: Boone is out of sight." in table.story


def test_backing_away_goes_straight_away_from_the_nearest_enemy():
    table = arizona(
        {}, at("Ridge", stays=True, **KNIFE), at("Lobby", stays=True, **KNIFE), place=TOWN
    )
    assert table.play({"Ada": Choice("back away")}, Ada=[3])["Ada"].at == (0, -24)


def test_a_targets_range_and_chance_can_be_seen_before_choosing():
    table = arizona({}, at("Roof"), at("Vault"), place=TOWN)

    def aim(target, stance):
        return tuple(table.rules.aim(table.fight, table["Ada"], Choice(ATTACK, 0, target, stance)))

    assert aim("Boone", "careful") == (True, "long", 0.5)  # 11 + 2 - 3 cover makes 10
    assert aim("Cole", "careful") == (False, None, None)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"place": [{"name": "Bar", "sees": ["Bra"]}]}, 'place "Bar": sees: unknown place "Bra"'),
        ({"place": [{"name": "Bar"}, {"name": "bar"}]}, "two places have this name"),
        ({"place": TOWN, "distance": 20}, "a distance or places, not both"),
        ({"place": [{"name": f"Lot {n}"} for n in range(51)]}, "51 places are too many"),
        ({"place": [{"name": "Bar", "at": [1]}]}, "at: must be a list of 2 values"),
        ({"place": [{"at": [1, 2]}]}, "place 1: needs a name"),
        ({"place": {"name": "Bar"}}, "in double brackets"),
    ],
)
def test_a_bad_place_says_what_would_do(keys, message):
    with pytest.raises(SixgunError, match=message):
        scene("arizona", {}, {}, **keys)


@pytest.mark.parametrize(("places", "hint"), [(TOWN, 'Did you mean "Roof"'), ([], r"\[\[place")])
def test_a_fighters_place_must_be_in_the_scene(places, hint):
    with pytest.raises(SixgunError, match=f'fighter "Ada": place: .*{hint}'):
        scene("odd", at("Rooof"), {}, place=places)


def test_a_renamed_place_keeps_its_people_its_sight_and_those_on_their_way():
    table = arizona(at("Vault"), at("Lobby"), place=TOWN).set("Boone", heading="Vault")
    place_changes.rename_place(table.fight, "vault", "Strongroom")
    assert (table["Ada"].place, table["Boone"].heading) == ("Strongroom", "Strongroom")
    assert sight(table) == (True, 4, 1)


def test_those_at_a_removed_place_stand_on_open_ground_and_a_copy_keeps_the_place():
    table = arizona({}, at("Roof"), place=TOWN)
    before = table.fight.copy()
    place_changes.remove_place(table.fight, "Roof")
    assert (table["Boone"].place, sight(table)) == (None, (True, 32, 0))
    assert before.cover(before["Ada"], before["Boone"]) == 3


def test_a_changed_place_keeps_its_other_keys_and_is_measured_again():
    table = arizona({}, at("Roof"), place=TOWN)
    assert table.fight.attackable(table["Ada"], ["Boone"]) == ["Boone"]
    place_changes.set_place(table.fight, {"name": "roof", "at": [90, 0]})
    assert (sight(table), table.fight.attackable(table["Ada"], ["Boone"])) == ((True, 90, 3), [])


def test_everyone_is_at_the_first_place_that_is_added():
    table = arizona({}, {})
    place_changes.set_place(table.fight, {"name": "Street"})
    assert table["Ada"].place == "Street"


def test_stopping_one_sight_line_leaves_the_others():
    fight = arizona({}, {}, place=TOWN).fight
    place_changes.set_sight(fight, "Street", "Roof", False)
    place_changes.set_sight(fight, "Roof", "Vault", True)
    assert place_changes.in_sight_of(fight, "Street") == ["Lobby", "Ridge"]
    assert place_changes.in_sight_of(fight, "Roof") == ["Vault", "Ridge"]
