"""Fitting a prepared scene to the campaign: the party joins, and kept NPCs come as they are."""

from typing import NamedTuple, cast

from sixgun.core.text import listed, quoted
from sixgun.referee.naming import Labels
from sixgun.referee.party import kept_in, living_players, party_in, side_for
from sixgun.referee.prep.state import Keys, Shelved, sheets_in
from sixgun.referee.state import Game
from sixgun.rules.common.fighter import Fighter, Status
from sixgun.rules.common.sheet import PARTY


class Casting(NamedTuple):
    keys: Keys  # for `open_scene`
    joined: list[str]  # the player characters whom the scene does not name
    notices: list[str]


def cast_tonight(game: Game, shelved: Shelved, *, absent_too: bool = False) -> Casting:
    """The scene's keys with the campaign's people in it. `absent_too` keeps the dead and gone."""
    casting = Casting(dict(shelved["scene"]), [], [])
    known, party = known_in(game, shelved), party_in(game)
    has_players = any(each.player for each in kept_in(game).values())
    spoken_for = {each.name for each in (*known.values(), *living_players(game))}
    labels = Labels([*spoken_for, *(str(sheet["name"]) for sheet in sheets_in(shelved["scene"]))])
    part = _partys_part(game, shelved, known)
    sheets: dict[str, Keys] = {}  # by the name that the scene has for each
    for sheet in sheets_in(shelved["scene"]):
        name, now = str(sheet["name"]), known.get(str(sheet["name"]))
        dead = now and now.player and now.status == Status.DEAD
        was_kept = name in shelved["kept"] or name in game.retired
        gone = was_kept and not now and has_players and sheet.get("player")
        if (dead or gone) and not absent_too:
            why = f"{now.name} is dead" if now else f"{name} has left the campaign"
            casting.notices.append(f"{why}, and is left out.")
        elif now:
            sheets[name] = sheet | {"name": now.name, "player": now.player, "keep": now.keep}
        elif name in spoken_for:
            labels.add(label := labels.unused(name))
            sheets[name] = sheet | {"name": label}
            casting.notices.append(f"The scene's own {quoted(name)} comes as {label}.")
        else:
            sheets[name] = dict(sheet)
            if sheet.get("keep") and name in shelved["kept"]:
                casting.notices.append(f"{name} is no longer on the roster, and comes new.")
    strangers = [
        str(s["name"]) for old, s in sheets.items() if s.get("player") and old not in known
    ]
    if strangers and any(each in party for each in known.values()):
        casting.notices.append(f"Player characters who are new to the party: {listed(strangers)}.")
    if first := next((each for each in sheets.values() if each.get("player")), None):
        first.setdefault("side", part["side"])
    names = {old: sheet["name"] for old, sheet in sheets.items()}
    fighters = [each | {"target": names.get(str(each.get("target")))} for each in sheets.values()]
    casting.joined.extend(each.name for each in party if each.name not in names.values())
    joining = [
        {"name": f.name, "side": side_for(game, f), "player": True, "keep": f.keep} for f in party
    ]
    fighters += [sheet | part for sheet in joining if sheet["name"] in casting.joined]
    casting.keys["fighter"] = fighters
    duelists = [names.get(name) for name in cast(list[str], casting.keys.pop("duelists", []))]
    if duelists and all(duelists):
        casting.keys["duelists"] = duelists
    return casting


def known_in(game: Game, shelved: Shelved) -> dict[str, Fighter]:
    """The campaign's fighter for each name in the scene that means one, even if renamed since.

    A player character who takes the name of a scene's NPC does not take his part.
    """
    kept = kept_in(game)
    by_name = {each.name: each for each in kept.values()}
    found: dict[str, Fighter] = {}
    for sheet in sheets_in(shelved["scene"]):
        name = str(sheet["name"])
        now = kept.get(shelved["kept"].get(name, "")) or by_name.get(name) or kept.get(name)
        if now is None or now in found.values():
            continue
        marked = name in shelved["kept"] if now.player else sheet.get("keep")
        if marked or sheet.get("player"):
            found[name] = now
    return found


def _partys_part(game: Game, shelved: Shelved, known: dict[str, Fighter]) -> Keys:
    """The side and place that most of the scene's player characters have, for the rest to join."""
    players = {name for name, each in known.items() if each.player}
    named = [
        each
        for each in sheets_in(shelved["scene"])
        if each.get("player") or each["name"] in players
    ]
    if not named:  # a friend on "The Party" is still a friend, whatever it now calls itself
        sides = [each.get("side") for each in sheets_in(shelved["scene"])]
        return {"side": PARTY} if PARTY in sides else {}
    sides = [each.get("side") for each in named]
    first = max(named, key=lambda each: sides.count(each.get("side")))
    now = known.get(str(first["name"])) if len(named) == 1 else None
    unsaid = {"side": side_for(game, now) if now else first["name"]}
    return unsaid | {key: first[key] for key in ("side", "place") if key in first}
