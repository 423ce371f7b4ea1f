"""The words for places, and for sending people about."""

import re

from sixgun.cli.printing import print_table
from sixgun.cli.terminal.session import TerminalSession
from sixgun.cli.terminal.words import Words
from sixgun.core.errors import SixgunError
from sixgun.core.text import fold
from sixgun.referee.commands import Order, PutAt, RemovePlace, SetPlace

_KEY = re.compile(
    r"(?i)(?:^|\s)(at(?= +[-+0-9])|cover(?= +[0-9])|sees|rename"
    r"|(?:open|exit|hidden|seen|remove)$)\s*"
)
_POINT = re.compile(r"([-+]?[0-9]{1,6})[ ,]+([-+]?[0-9]{1,6})")
PLACE_HINT = (
    "at X Y (yards), cover N, sees PLACES (encloses it), open, exit, hidden, seen, "
    "rename NEW, or remove"
)


def _places(session: TerminalSession) -> list[str]:
    return [place["name"] for place in session.scene["places"]]


def show_map(session: TerminalSession, words: Words) -> None:
    cards = session.view["fighters"]
    rows = [
        (
            place["name"] + "".join(f" ({key})" for key in ("exit", "hidden") if place.get(key)),
            "{:g}, {:g}".format(*place["at"]),
            str(place["cover"] or ""),
            "" if place["sees"] is None else ", ".join(place["in_sight"]) or "nothing",
            ", ".join(card["name"] for card in cards if card["place"] == place["name"]),
        )
        for place in session.scene["places"]
    ]
    for card in cards:
        if card["at"] and not card["place"]:
            rows.append(("open ground", "{:.0f}, {:.0f}".format(*card["at"]), "", "", card["name"]))
    print_table(("Place", "At", "Cover", "Sees only", "Who"), rows)


def place(session: TerminalSession, words: Words) -> None:
    places = _places(session)
    typed, *parts = _KEY.split(words.text("Which place? A new name adds one.", "", places))
    parts = parts or _KEY.split(words.text(f"What of {typed}?", PLACE_HINT))[1:]
    if not (typed and parts):
        raise SixgunError(f"Give the place's name, and then {PLACE_HINT}.")
    given = {
        key.lower(): value.strip(" ,") for key, value in zip(parts[::2], parts[1::2], strict=True)
    }
    # To give a position is to name a place in full: "Bank" is then not the "Bank roof".
    name = typed if "at" in given else words.known_or_new(typed, places, "place")
    if "remove" in given:
        session.do(RemovePlace(name=name))
        return
    keys: dict[str, object] = {"name": name, "to": given.get("rename"), "cover": given.get("cover")}
    if "at" in given:
        keys["at"] = given["at"].replace(",", " ").split()
    elif fold(name) not in map(fold, places) and places:
        raise SixgunError(f"Say where {name} is, in yards: place {name} at 30 10")
    if "sees" in given:
        seen = given["sees"] if given["sees"] != "nothing" else ""
        keys["sees"] = words.listed_in(seen, places, "place")
    if "exit" in given:
        keys["exit"] = True
    if given.keys() & {"hidden", "seen"}:
        keys["hidden"] = "hidden" in given
    if "open" in given:
        keys["sees"] = None
    session.do(SetPlace.model_validate(keys))


def put(session: TerminalSession, words: Words) -> None:
    where = words.after("at|to|on|in")
    who = session.people(words, "Who is to be put somewhere?")
    if point := _POINT.fullmatch(where.left):
        session.do(PutAt(fighters=who, at=[float(each) for each in point.groups()]))
    else:
        session.do(PutAt(fighters=who, place=where.one_of(_places(session), "Where?", "place")))


def send(session: TerminalSession, words: Words) -> None:
    where = words.after("at|to|on|against")
    who, places = session.people(words, "Who is to be sent?", due=True), _places(session)
    goals = [*places, *(name for name in session.names() if name not in who)]
    goal = where.one_of(goals, "Against whom, or to where?", "name or place")
    order = Order(fighters=who, place=goal) if goal in places else Order(fighters=who, target=goal)
    session.do(order)
