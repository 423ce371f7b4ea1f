from sixgun.rules.common.choices import PASS, Choice
from sixgun.rules.common.fighter import Status
from tests.rules.table import NAMES, arizona

ALL_WAIT = dict.fromkeys(NAMES, Choice(PASS))
GANG = {"side": "Gang"}


def bereaved(*gang):
    """Ada against a gang that has lost Boone."""
    return arizona({}, GANG, *gang, house={"morale": True}).set("Boone", status=Status.DEAD)


def test_at_its_first_loss_a_side_yields_on_2d6_over_7():
    table = bereaved(GANG, GANG).play(ALL_WAIT, Ada=[1], Cole=[1, 4, 4], Dell=[1])
    assert table.statuses == ["standing", "dead", "yielded", "yielded"]


def test_it_holds_on_its_morale_exactly_and_rolls_again_only_at_half_losses():
    table = bereaved(GANG | {"morale": 9}, GANG)
    table.play(ALL_WAIT, Ada=[1], Cole=[1, 4, 5], Dell=[1])
    table.play(ALL_WAIT, Ada=[1], Cole=[1], Dell=[1]).set("Cole", status=Status.DEAD)
    assert table.play(ALL_WAIT, Ada=[1], Dell=[1, 4, 5])["Dell"].status == "yielded"


def test_a_loss_that_is_both_the_first_and_half_is_rolled_for_twice():
    table = bereaved(GANG).play(ALL_WAIT, Ada=[1], Cole=[1, 1, 1, 6, 6])
    assert table["Cole"].status == "yielded"


def test_a_hidden_fighter_neither_rolls_nor_yields():
    table = bereaved(GANG | {"hidden": True}, GANG)
    table.play(ALL_WAIT, Ada=[1], Cole=[1], Dell=[1, 6, 6])
    assert table.statuses[2:] == ["standing", "yielded"]
