"""The odds are the same where NumPy's own integers have 32 bits, as in a browser's Python."""

import sys

import numpy as np
import pytest

import sixgun
import sixgun.odds.estimator
from sixgun.reading.examples import examples
from tests.odds.scenes import odd


class NarrowNumPy:
    """NumPy, but what it makes has 64 bits only if it is asked for them, or is given them."""

    intp = np.int32

    def __getattr__(self, name):
        real = getattr(np, name)
        if not callable(real) or isinstance(real, type | np.ufunc):
            return real

        def narrowed(*given, **named):
            made = real(*given, **named)
            wide = any(map(is_wide, [*given, *named.values()])) and name not in PLACES
            return made.astype(np.int32) if is_wide(made) and not wide else made

        return narrowed


PLACES = ("searchsorted", "flatnonzero", "argsort", "bincount")  # these give places in an array


def is_wide(value):
    return value is np.int64 or (isinstance(value, np.ndarray) and value.dtype == np.int64)


GIANTS = [{"hp": 9999, "str": 20, "dex": 20, "weapon": {"damage": "9d1000"}}] * 2
SCENES = {name: sixgun.load_scene(name) for name in examples()}
SCENES["giants"] = odd(*GIANTS, {}, opening="duel", fight_on=True, house={"morale": True})


@pytest.mark.parametrize("name", SCENES)
def test_the_same_seed_gives_the_same_odds_on_32_bits(name, monkeypatch):
    expected = sixgun.chances(SCENES[name], trials=500, seed=1)
    for module_name, module in list(sys.modules.items()):
        if module_name.startswith("sixgun.odds") and hasattr(module, "np"):
            monkeypatch.setattr(module, "np", NarrowNumPy())
    monkeypatch.setattr(sixgun.odds.lookup, "UNFILLED", np.iinfo(np.int32).min)
    assert sixgun.chances(SCENES[name], trials=500, seed=1) == expected
