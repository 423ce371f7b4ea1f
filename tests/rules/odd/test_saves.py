import pytest

from sixgun.rules.common.saves import draw, passes


def test_a_save_passes_at_or_under_the_score():
    assert [face for face in range(1, 21) if passes(face, 12)] == list(range(1, 13))


def test_a_1_always_passes_and_a_20_always_fails():
    assert passes(1, 0)
    assert not passes(20, 20)


@pytest.mark.parametrize(("face", "dex", "drawn"), [(4, 10, 6), (10, 10, 0), (1, 0, 0)])
def test_draw_is_dex_less_the_roll_and_never_below_0(face, dex, drawn):
    assert draw(face, dex) == drawn


def test_a_failed_save_has_no_draw():
    assert draw(11, 10) is None
