"""Names and keys are compared however their accents were composed."""

import pytest

import sixgun


def test_a_target_is_found_with_its_accent_typed_apart():
    fighters = [{"name": "Ada", "target": "Jose\u0301"}, {"name": "Jos\xe9"}, {"name": "Cole"}]
    outcome = sixgun.run(sixgun.load_scene({"rules": "odd", "fighter": fighters}), 1, rounds=1)
    assert any(line.startswith("Ada attacks Jos\xe9") for line in outcome.log)


def test_a_key_under_a_heap_of_accents_is_refused_like_any_other():
    with pytest.raises(sixgun.SixgunError, match="unknown key"):
        sixgun.load_scene({"rules": "odd", "a" + "\u0301\u0316" * 100_000: 1})
