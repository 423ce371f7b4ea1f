from sixgun.rules.common.fighter import Status
from sixgun.rules.common.ruleset import RestTaken
from tests.rules.table import odd


def rested(*rests, status=Status.STANDING):
    hurt = {"hp": 0, "max_hp": 5, "str": 4, "max_str": 12, "dex": 7, "max_dex": 9}
    table = odd(hurt, {}).set("Ada", status=status)
    ada = table["Ada"]
    for rest in rests:
        ada = table.rules.rest(ada, rest, table.fight.house)
    return ada.status, ada.hp, ada.strength, ada.dex


def test_a_short_rest_restores_hp_and_no_more():
    assert rested(RestTaken()) == ("standing", 5, 4, 7)


def test_a_week_restores_the_scores():
    assert rested(RestTaken(days=6)) == ("standing", 5, 4, 7)
    assert rested(RestTaken(days=7)) == ("standing", 5, 12, 9)


def test_days_of_rest_add_up():
    assert rested(RestTaken(days=3), RestTaken(days=4)) == ("standing", 5, 12, 9)


def test_the_down_stand_again_after_any_rest():
    assert rested(RestTaken(), status=Status.DOWN) == ("standing", 5, 4, 7)


def test_the_down_die_if_nobody_tends_them():
    assert rested(RestTaken(tended=False), status=Status.DOWN) == ("dead", 0, 4, 7)
