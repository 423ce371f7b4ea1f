"""Laying out a scene's places and putting people at them, in a file or in play.

A fight's `places` are replaced and never changed, since its copies share them.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import (
    Field,
    Flag,
    Maybe,
    Number,
    Several,
    Text,
    ValueDict,
    Word,
    read_fields,
    write_fields,
)
from sixgun.core.naming import exactly
from sixgun.core.text import fold, quoted
from sixgun.rules.common.fight import AnyFight, F
from sixgun.rules.common.place_kinds import KINDS
from sixgun.rules.common.places import Place, Spot, sees, towards, yards
from sixgun.rules.common.sheet import CONDITIONS, COVER, MOST_YARDS, NAME, NOTE

MOST_PLACES = 50

POINT = Several(Number(-MOST_YARDS, MOST_YARDS, whole=False), 2, least=2)
PLACE_FIELDS = (
    NAME,
    Field("at", POINT, "At, yards"),
    COVER,
    Field("sees", Maybe(Several(Text(), MOST_PLACES)), "Enclosed, and sees"),
    Field("exit", Flag(), "A way out"),
    Field("hidden", Flag(), "Hidden"),
    Field("cannot_see", Several(Text(), MOST_PLACES), "Cannot see"),
    Field("kind", Maybe(Word(*KINDS)), "Drawn as"),
    Field("size", Maybe(Several(Number(1, MOST_YARDS, whole=False), 2, least=2)), "Size, yards"),
    CONDITIONS,
    NOTE,
)


def read_place(raw: object) -> ValueDict:
    given = read_fields(PLACE_FIELDS, raw)
    if "name" not in given:
        raise SixgunError('needs a name, such as name = "Street".').plainly("needs a name.")
    return given


def write_place(place: Place) -> ValueDict:
    """As a scene file would have it."""
    given = {key: value for key, value in vars(place).items() if value is not None}
    for unless_empty in ("cannot_see", "conditions", "exit", "hidden"):
        if not given[unless_empty]:
            del given[unless_empty]
    return write_fields(PLACE_FIELDS, given)


def laid_out(places: Sequence[Place]) -> dict[str, Place]:
    """The places by name, checked against each other."""
    if len(places) > MOST_PLACES:
        raise SixgunError(f"{len(places):,} places are too many: the most is {MOST_PLACES}.")
    names = [place.name for place in places]
    checked: dict[str, Place] = {}
    for place in places:
        with blame(f"place {quoted(place.name)}"):
            if fold(place.name) in map(fold, checked):
                raise SixgunError("two places have this name. Give each a name of its own.")
            with blame("sees", "Sees"):
                seen = place.sees and tuple(dict.fromkeys(named(n, names) for n in place.sees))
            with blame("cannot_see", "Cannot see"):
                unseen = tuple(dict.fromkeys(named(n, names) for n in place.cannot_see))
        checked[place.name] = replace(place, sees=seen, cannot_see=unseen)
    return checked


def named(name: str, names: Collection[str]) -> str:
    """The place whose name this is, in any letter case."""
    if not names:
        error = SixgunError(f"there is no {quoted(name)}: add it to the scene with [[place]].")
        raise error.plainly(f"there is no {quoted(name)}: add it to the map first.")
    return exactly(name, names, "place")


def placed(fight: AnyFight, fighter: F) -> F:
    """The fighter at the place that his sheet names, or else at the first."""
    if fighter.place:
        with blame(f"fighter {quoted(fighter.name)}"), blame("place", "Place"):
            fighter = fighter.but(place=named(fighter.place, fight.places))
    elif fight.places:
        fighter = fighter.moved_to(fight.spot(fighter))
    in_hiding = fighter.place and fight.places[fighter.place].hidden
    if in_hiding and not (fighter.hidden or fighter.player):
        return fighter.but(hidden=True, concealed=True)
    return fighter


def advanced(fight: AnyFight, fighter: F, place: Place, most: float) -> F:
    """The fighter so many yards along the straight line. Left on the way, he is heading there."""
    if yards(fight.spot(fighter), place.spot) <= most:
        return fighter.moved_to(place.spot).but(heading=None)
    if most:
        fighter = fighter.moved_to(Spot(None, towards(fight.spot(fighter), place.spot, most)))
    return fighter.but(heading=place.name)


def put_at(fight: AnyFight, who: str, where: str | Sequence[float]) -> None:
    """At a place by its name, or at a point of open ground. He is no longer on his way."""
    if isinstance(where, str):
        spot = fight.places[named(where, fight.places)].spot
    elif not fight.places:
        raise SixgunError("This scene has no places, and so no ground between them. Add one.")
    else:
        with blame("at", "At"):
            x, y = POINT.read(where)
        spot = Spot(None, (x, y))
    fight.put(fight[who].moved_to(spot).but(heading=None))


def set_place(fight: AnyFight, raw: object) -> Place:
    """Add a place, or change the given keys of the one with that name."""
    given = read_place(raw)
    name = given.pop("name")
    old = next((each for each in fight.places.values() if fold(each.name) == fold(name)), None)
    place = replace(old or Place(name), **given)
    fight.places = laid_out([*{**fight.places, place.name: place}.values()])
    for fighter in list(fight.fighters.values()):
        fight.put(placed(fight, fighter))
    return fight.places[place.name]


def rename_place(fight: AnyFight, old: str, new: str) -> None:
    old = named(old, fight.places)
    with blame("name", "Name"):
        new = Text().read(new)

    def renamed(name: str) -> str:
        return new if name == old else name

    def following(place: Place) -> Place:
        seen, unseen = place.sees and (*map(renamed, place.sees),), map(renamed, place.cannot_see)
        return replace(place, name=renamed(place.name), sees=seen, cannot_see=(*unseen,))

    fight.places = laid_out([*map(following, fight.places.values())])
    for each in list(fight.fighters.values()):
        place, heading = (name and renamed(name) for name in (each.place, each.heading))
        watch = each.watching
        watch = replace(watch, place=new) if watch and watch.place == old else watch
        fight.put(each.but(place=place, heading=heading, watching=watch))


def remove_place(fight: AnyFight, name: str) -> None:
    """Whoever was there stands on open ground at the same point, while any place is left."""
    gone = fight.places[named(name, fight.places)]
    left = [_forgetting(each, gone.name) for each in fight.places.values() if each is not gone]
    for each in list(fight.fighters.values()):
        if not left:
            each = each.but(place=None, at=None)
        elif fight.spot(each).place is gone:
            each = each.moved_to(Spot(None, gone.at))
        fight.put(each.but(heading=None) if each.heading == gone.name else each)
    fight.places = laid_out(left)


def set_sight(fight: AnyFight, one: str, other: str, seen: bool) -> None:
    """Let two places see each other, or stop them. No other line of sight changes."""
    here, there = (fight.places[named(name, fight.places)] for name in (one, other))
    if here is there:
        raise SixgunError("Those who are at one place always see each other. Name two places.")
    if sees(here.spot, there.spot) == seen:
        return
    here, there = _forgetting(here, there.name), _forgetting(there, here.name)
    if here.sees is None and there.sees is not None:
        here, there = there, here
    if seen and here.sees is not None:
        here = replace(here, sees=(*here.sees, there.name))
    elif not seen and here.sees is None:
        here = replace(here, cannot_see=(*here.cannot_see, there.name))
    fight.places = {**fight.places, here.name: here, there.name: there}


def in_sight_of(fight: AnyFight, name: str) -> list[str]:
    """The other places that can be seen from this one."""
    here = fight.places[name]
    others = (each for each in fight.places.values() if each is not here)
    return [each.name for each in others if sees(here.spot, each.spot)]


def _forgetting(place: Place, name: str) -> Place:
    """The place with nothing said, either way, of its sight of the one with this name."""
    seen = place.sees and tuple(each for each in place.sees if each != name)
    return replace(place, sees=seen, cannot_see=tuple(n for n in place.cannot_see if n != name))
