from sixgun.rules.common.choices import PASS, Choice
from sixgun.rules.common.fighter import Status
from tests.rules.table import NAMES, odd

ALL_WAIT = dict.fromkeys(NAMES, Choice(PASS))
GANG = {"side": "Gang"}


def bereaved(*gang, morale=True):
    """Ada against a gang that has lost Boone."""
    return odd({}, GANG, *gang, house={"morale": morale}).set("Boone", status=Status.DEAD)


def test_at_half_losses_the_first_standing_saves_against_wil_or_the_side_yields():
    assert bereaved(GANG | {"wil": 7}).play(ALL_WAIT, Cole=[8])["Cole"].status == "yielded"


def test_a_side_that_holds_is_not_tried_again():
    table = bereaved(GANG).play(ALL_WAIT, Cole=[10]).play(ALL_WAIT)
    assert table["Cole"].standing


def test_fewer_than_half_lost_calls_for_no_save():
    assert "Morale" not in bereaved(GANG, GANG).play(ALL_WAIT).story


def test_a_lone_fighter_saves_at_0_hp():
    table = odd({}, {"hp": 0}, house={"morale": True}).play(ALL_WAIT, Boone=[11])
    assert table.fight.winner == "Ada"


def test_a_side_with_a_player_never_checks():
    assert "Morale" not in bereaved(GANG | {"player": True}).play(ALL_WAIT).story


def test_morale_is_off_unless_the_house_turns_it_on():
    assert "Morale" not in bereaved(GANG, morale=False).play(ALL_WAIT).story


def test_the_last_side_standing_has_won_and_does_not_check():
    table = odd({"hp": 0}, {"hp": 0}, house={"morale": True}).play(ALL_WAIT, Ada=[20])
    assert table.fight.winner == "Boone"
