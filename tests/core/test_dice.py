from collections import Counter

import pytest

from sixgun.core.dice import DiceWanted, Roll, TableDice, shown

ROLLS = [Roll(name, 1000, "damage") for name in ("Ada", "Boone", "Cole")]


def test_a_face_does_not_depend_on_what_else_was_rolled():
    assert TableDice("1").roll(ROLLS)[::-1] == TableDice("1").roll(ROLLS[::-1])
    assert TableDice("1").roll(ROLLS) != TableDice("2").roll(ROLLS)


def test_every_face_is_as_likely_as_the_next():
    faces = TableDice("1").roll([Roll("Ada", 6, "damage", nth) for nth in range(6000)])
    assert Counter(faces) == pytest.approx(dict.fromkeys(range(1, 7), 1000), abs=90)


def test_real_dice_rolled_at_one_moment_are_asked_for_together():
    with pytest.raises(DiceWanted) as wanted:
        TableDice("1", by_hand=["Ada", "Cole"]).roll(ROLLS)
    assert [roll.roller for roll in wanted.value.rolls] == ["Ada", "Cole"]


def test_queued_faces_come_first_and_are_marked_as_real():
    ada, boone, _ = TableDice("1", queued={"Ada": [7]}).roll(ROLLS)
    assert (shown(ada), shown(boone)) == ("7*", str(boone))
