"""Bringing a saved state up to the present format. It is done in memory, each time one is read."""

from copy import deepcopy
from typing import Any

from sixgun.campaign.changes import Document

Draft = dict[str, Any]


def format_of(state: Document) -> int:
    return int(state.get("format", 1))


def migrated(state: Document) -> Document:
    if not state or format_of(state) > 2:
        return state
    draft = deepcopy(dict(state))
    if format_of(state) == 1:
        _to_format_2(draft)
    _to_format_3(draft)
    return draft


def _to_format_3(state: Draft) -> None:
    """Make each remembered attack an `attack`: format 2 also kept closing in there."""
    state["format"] = 3
    for attack in (state["scene"] or {}).get("last_attacks", {}).values():
        attack["action"] = "attack"


def _to_format_2(state: Draft) -> None:
    """Give each fighter an id, which is his name, so that his dice and his seat stay his."""
    state["format"] = 2
    scene = state["scene"]
    cast = scene["fight"]["fighters"] if scene else {}
    # An extra could share a name with someone on the roster, but cannot share an id.
    ids = {name: f"{name}#kept" if name in cast else name for name in state["offstage"]}
    state["offstage"] = {ids[name]: kept for name, kept in state["offstage"].items()}
    _fighters_to_format_2(state["offstage"])
    if scene is None:
        return
    _fighters_to_format_2(cast)
    hidden = [name for name, fighter in cast.items() if fighter["hidden"]]
    scene["labels"] = {name: name for name in scene["labels"] if name not in hidden}
    scene["last_attacks"] = {
        name: choice if choice["action"] == "attack" else choice | {"stance": None}
        for name, choice in scene["last_choices"].items()
        if choice and choice["target"] and choice["action"] != "tend"
    }
    if resolution := scene["resolution"]:
        _fighters_to_format_2(resolution["start"]["fighters"])
        start = resolution["start"]
        if start["stage"] == "duel" and not start["duelists"]:  # the default has changed since
            start["duelists"] = list(start["fighters"])[:2]
            if all(name in cast for name in start["duelists"]):  # one may have been taken out
                scene["fight"]["duelists"] = start["duelists"]
        for amendment in resolution["amendments"]:
            _amendment_to_format_2(amendment)


def _amendment_to_format_2(amendment: Draft) -> None:
    changes, order = amendment["fighters"], amendment.pop("favoured")
    latecomers = {name: values for name, values in changes.items() if "name" in values}
    _fighters_to_format_2(latecomers)
    amendment["setting"] = {} if order is None else {"favoured": order}
    if not latecomers and [list(values) for values in changes.values()] != [["aimed_at"]]:
        amendment["ruling"] = f"a ruling on {next(iter(changes), 'the order of sides')}"


def _fighters_to_format_2(fighters: Draft) -> None:
    for key, fighter in fighters.items():
        fighter["id"] = key
        for weapon in (fighter["weapon"], *fighter["backup"]):
            if weapon["name"] == "fists" and "melee" in weapon:  # a punch no longer kills
                weapon["subdues"] = True
