import pytest

from sixgun import SixgunError
from sixgun.core.notation import Damage


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("1D6", "d6"),
        ("d6 + 1", "d6+1"),
        (" 2 d 4 − 1 ", "2d4-1"),
        ("d6+d6", "d6+d6"),
        ("d8 (if it goes off)", "d8"),
        ("d8 damage", "d8"),
        ("100d1000", "100d1000"),
    ],
)
def test_dice_as_people_write_them(written, read):
    assert str(Damage.parse(written)) == read


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("", "is not dice"),
        ("six", "is not dice"),
        ("d6-d4", "is not dice"),
        ("d6 d8", "is not dice"),
        ("d" + "9" * 5000, "is not dice"),
        ("4", "no die to roll"),
        ("0d6", "no die to roll"),
        ("d0", "no die to roll"),
        ("101d6", "too many dice: the most is 100"),
        ("60d6+60d6", "too many dice: the most is 100"),
        ("999999999d6", "too many dice"),
        ("d1001", "too many sides: the most is 1,000"),
        ("d6+1001", "adds too much"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_dice_or_is_past_a_limit_is_refused(written, why):
    with pytest.raises(SixgunError, match=why):
        Damage.parse(written)
