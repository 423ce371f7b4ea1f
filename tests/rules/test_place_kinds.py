"""What places are drawn as, and lines of sight that are closed one at a time."""

import itertools
import random

import pytest

from sixgun import load_scene
from sixgun.core.errors import SixgunError
from sixgun.rules.common import place_changes
from sixgun.rules.common.place_kinds import kind_of, size_of
from sixgun.rules.common.places import Place, Spot, sees


def fight_among(*places):
    fighters = [{"name": "Ada"}, {"name": "Boone"}]
    return load_scene({"rules": "arizona", "fighter": fighters, "place": list(places)}).fight()


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Hotel roof", "roof"),
        ("Roof of the hotel", "roof"),
        ("Behind the counter", "counter"),
        ("Rocks by the creek", "rocks"),
        ("EXPRESS CAR", "rail car"),
        ("Barbary Coast", "open"),
    ],
)
def test_a_kind_is_guessed_from_the_name(name, kind):
    assert kind_of(Place(name)) == kind


def test_a_kind_and_a_size_that_are_given_outrank_the_guess_and_are_written_back():
    given = {"name": "Bank", "at": [0, 0], "cover": 0, "kind": "water", "size": [30, 4]}
    place = fight_among(given).places["Bank"]
    assert (kind_of(place), size_of(place)) == ("water", (30, 4))
    assert place_changes.write_place(place) == given
    with pytest.raises(SixgunError, match="wagon"):
        fight_among({"name": "Bank", "kind": "wagom"})


def test_opening_or_closing_a_line_of_sight_changes_no_other():
    dice = random.Random(1)
    fight = fight_among(
        *({"name": n, "at": [0, 0], "sees": [] if n < "C" else None} for n in "ABCDE")
    )

    def lines():
        spots = {name: each.spot for name, each in fight.places.items()} | {"~": Spot(None, (5, 5))}
        return {(a, b): sees(spots[a], spots[b]) for a, b in itertools.permutations(spots, 2)}

    for _ in range(200):
        (one, other), seen, before = dice.sample("ABCDE", 2), dice.random() < 0.5, lines()
        place_changes.set_sight(fight, one, other, seen)
        assert lines() == before | {(one, other): seen, (other, one): seen}


def test_a_closed_line_follows_a_new_name_and_goes_with_its_place():
    fight = fight_among({"name": "Street", "cannot_see": ["roof"]}, {"name": "Roof", "at": [9, 9]})
    place_changes.rename_place(fight, "Roof", "Loft")
    assert place_changes.in_sight_of(fight, "Loft") == []
    place_changes.remove_place(fight, "Loft")
    assert fight.places["Street"].cannot_see == ()
