"""Foundry VTT saves some figures as blanks or defaults, and works out the real ones in play."""

from bisect import bisect

from sixgun.reading.formats.data import Data
from sixgun.reading.formats.records import cell
from sixgun.reading.people.figures import score
from sixgun.reading.people.labels import ARMOURS

DEX_STEPS = (4, 6, 9, 13, 16, 18)  # in Old-School Essentials each betters AC by one, from -3


def as_played(actor: dict[str, Data]) -> None:
    """Put the figures that Foundry plays by in place of those that it saved."""
    hp, ac, items = actor.get("hp"), actor.get("ac"), actor["items"]
    if actor["type"] != "character" and isinstance(hp, dict) and hp.get("hd"):
        actor |= {"hd": hp["hd"], "level": ""}
    if actor["type"] == "character" and isinstance(ac, dict) and isinstance(items, list):
        # An item's own `type` is "armor", and the one inside its section says "shield".
        inner = (each.get("system", each.get("data")) for each in items if isinstance(each, dict))
        things = (each for each in inner if isinstance(each, dict))
        worn = [each for each in things if each.get("equipped") == "true" and "ac" in each]
        if worn or not _figure(actor, "ac"):
            dex = bisect(DEX_STEPS, _figure(actor, "dex") or 10) - 3
            actor |= {"ac": str(_armoured(worn) - dex - _figure(ac, "mod")), "aac": ""}
    if cell(actor, "morale") == "0":
        del actor["morale"]
    unused = [key for key in ("cha", "wil") if cell(actor, key) == "10"]
    if unused and "cha" in actor and "wil" in actor:  # Bastionland has CHA in place of WIL
        del actor[unused[0]]


def _armoured(worn: list[dict[str, Data]]) -> int:
    """A suit gives an AC, and a shield gives how much it betters that."""
    suits = [_figure(each, "ac") for each in worn if each.get("type") != "shield"]
    shields = [_figure(each, "ac") for each in worn if each.get("type") == "shield"]
    return [*suits, ARMOURS["none"]][0] - sum(shields[:1])


def _figure(record: dict[str, Data], key: str) -> int:
    return (score(cell(record, key)) or (0,))[0]
