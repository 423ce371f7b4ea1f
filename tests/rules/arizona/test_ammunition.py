from sixgun.rules.common.choices import PASS, Choice
from tests.rules.table import MISS, arizona

ONE_SHOT = {"weapon": "buffalo rifle"}


def turn(table, *faces):
    return table.play({"Boone": Choice(PASS)}, Ada=[6, *faces], Boone=[1])


def test_an_empty_gun_takes_a_turn_to_reload_in_the_ordinary_stance():
    table = turn(turn(arizona(ONE_SHOT | {"stance": "careful"}, {}), MISS))
    assert "Ada | reload |" in table.story
    assert turn(table, MISS)["Ada"].shots == 2


def test_a_turn_reloads_only_so_many_rounds():
    table = arizona({}, {})
    table.fight.put(table["Ada"].with_spent(0, 6))
    assert turn(table)["Ada"].weapon.spent == 3


def test_a_loaded_backup_comes_before_reloading():
    table = turn(turn(arizona(ONE_SHOT | {"backup": ["derringer"]}, {}), MISS), MISS)
    assert table["Ada"].held.name == "derringer"


def test_reloading_comes_before_closing_in_with_a_backup():
    table = turn(turn(arizona(ONE_SHOT | {"backup": ["knife"]}, {}), MISS))
    assert "Ada reloads the buffalo rifle." in table.story


def test_with_ammunition_off_no_gun_runs_empty():
    table = arizona(ONE_SHOT, {}, house={"ammunition": False})
    assert turn(turn(table, MISS), MISS)["Ada"].shots == 2


def test_between_scenes_guns_are_reloaded_and_put_away():
    table = turn(arizona({}, {}), MISS)
    ada = table.rules.holster(table["Ada"])
    assert (ada.weapon.spent, ada.held) == (0, None)
