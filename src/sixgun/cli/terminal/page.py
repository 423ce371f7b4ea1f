"""What is on one screen: the story as far as its viewer has read it, and who is in the scene."""

from collections.abc import Sequence

from sixgun.cli.printing import print_table, print_with_sums, say
from sixgun.core.story import Told
from sixgun.core.tale import Tale
from sixgun.core.text import counted
from sixgun.referee.desk import Desk
from sixgun.referee.step import Viewer
from sixgun.referee.views.fighter_shapes import FighterView
from sixgun.referee.views.shapes import GameView, Plan, RefereeView
from sixgun.rules.common.phrasing import phrasebook

MOST_NAMED = 16  # a larger crowd is only counted above a prompt


class Page:
    def __init__(self, desk: Desk, viewer: Viewer) -> None:
        self.desk, self.viewer = desk, viewer
        self._scene: tuple[int, str] | None = None
        self._heard: list[list[Told]] = []
        self._view: tuple[int, GameView] | None = None

    @property
    def view(self) -> GameView:
        version = self.desk.version
        if self._view is None or self._view[0] != version:
            self._view = (version, self.desk.view(self.viewer))
        return self._view[1]

    def catch_up(self) -> bool:
        """Print what has happened since the last time, and say whether anything had."""
        scene, passages = self._which_scene(), self.desk.chapter(self.viewer)
        heard, self._heard = self._heard, passages
        if scene != self._scene:
            self._scene = scene
            self._set_the_scene(self.view, passages)
            return True
        same = 0
        while same < min(len(heard), len(passages)) and heard[same] == passages[same]:
            same += 1
        return self._print(passages, same)

    def skip_ahead(self) -> None:
        self._scene, self._heard = self._which_scene(), self.desk.chapter(self.viewer)

    def _which_scene(self) -> tuple[int, str] | None:
        scene = self.view["scene"]
        return (scene["number"], scene["title"]) if scene else None

    def _print(self, passages: Sequence[list[Told]], heard: int) -> bool:
        """Print all passages but the first `heard`, and say whether there were any."""
        # The scene's title is printed when it is set, and not again when it begins.
        heard += any(_tone(told) == "title" for told in passages[heard : heard + 1])
        if news := heard < len(passages):
            print_with_sums(Tale(phrasebook(self.desk.rules.folder)), passages, heard)
        return news

    def _set_the_scene(self, view: GameView, passages: Sequence[list[Told]]) -> None:
        if view["scene"] is None:
            return
        say()
        say(view["scene"]["title"], "bold underline")
        if about := view.get("referee", RefereeView()).get("settings", {}).get("about"):
            say(str(about), "dim")
        headings = [nth for nth, told in enumerate(passages) if _tone(told) == "heading"]
        self._print(passages, headings[-1] if headings else 0)
        if view["scene"]["phase"] != "ended":
            say()
            print_cast(view)


def _tone(passage: Sequence[Told]) -> str:
    return passage[0]["tone"] if passage[0]["kind"] == "line" else ""


def print_cast(view: GameView) -> None:
    referee = view.get("referee", RefereeView())
    # Not even the referee's screen shows sealed targets, since the players handle it too.
    plans = {} if view["scene"] and view["scene"]["sealed"] else referee.get("plans", {})
    away = referee.get("offstage", [])
    rows = [
        (
            card["name"],
            _side(card),
            _whereabouts(card),
            ", ".join(filter(None, (card["state"], card["condition"], *_conditions(card)))),
            ", ".join(_notes(card, plans, away=card in away)),
        )
        for card in [*view["fighters"], *away]
    ]
    print_table(("Name", "Side", "Place", "Condition", "Notes"), rows)


def _side(card: FighterView) -> str:
    """His side's name, or nothing if he is a side alone."""
    return "" if card["side"] == card["name"] else card["side"]


def _whereabouts(card: FighterView) -> str:
    if card["going_to"]:
        return f"going to {card['going_to']}"
    return card["place"] or ("open ground" if card["at"] else "")


def _conditions(card: FighterView) -> list[str]:
    return [
        each["text"] + (f" ({counted(each['rounds'], 'round')})" if each["rounds"] else "")
        for each in card["conditions"]
        if each["text"] not in card["condition"].split(", ")
    ]


def _notes(card: FighterView, plans: dict[str, Plan], *, away: bool) -> list[str]:
    flags = {"player": "player", "hidden": "hidden", "real_dice": "real dice"}
    notes = [word for key, word in flags.items() if card.get(key)]
    ties = {"watches": card["watching"], "holds": card["holds"], "rides": card["rides"]}
    notes += [f"{verb} {whom}" for verb, whom in ties.items() if whom]
    if card["part"] == "arrives":
        notes.append(f"arrives in round {card.get('arrives')}")
    elif card["part"] != "fights":
        notes.append(card["part"])
    notes += card.get("orders", [])
    if away:
        notes.append("not here")
    elif (plan := plans.get(card["name"])) and (words := plan["words"] or plan["brief"]):
        notes.append(words)
    return notes


def standings(view: GameView) -> list[str]:
    """Who is still in it, in a line for each side."""
    sides: dict[str, list[FighterView]] = {}
    for card in view["fighters"]:
        if card["status"] == "standing" and card["part"] == "fights":
            sides.setdefault(_side(card), []).append(card)
    crowd = sum(map(len, sides.values())) > MOST_NAMED
    return [
        f"{side or 'Standing'}: {len(cards) if crowd else ', '.join(map(_in_brief, cards))}"
        for side, cards in sides.items()
    ][:MOST_NAMED]


def _in_brief(card: FighterView) -> str:
    if "hp" not in card:
        unhurt = card["condition"] == "unhurt"
        return str(card["name"]) if unhurt else f"{card['name']} ({card['condition']})"
    notes = [f"{limb} crippled" for limb in card["crippled"]]
    if card.get("hidden"):
        notes.append("hidden")
    return f"{card['name']} {card['hp']}/{card['max_hp']}" + "".join(f" ({n})" for n in notes)
