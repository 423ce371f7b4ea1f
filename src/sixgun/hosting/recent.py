"""A view as a page needs it: without the story in full, and with only the tale's latest rounds."""

from sixgun.campaign.encoding import to_json
from sixgun.core.tale import TaleLine
from sixgun.referee.views.shapes import GameView

# In bytes for each fighter in sight. The tale's is about four rounds.
ROOM_FOR_VIEW, ROOM_FOR_TALE = 2400, 1000
FEWEST_FIGHTERS = 8


def recent(view: GameView, tales: dict[object, list[TaleLine]] | None = None) -> GameView:
    """Cut a view down, to about the same size however long the scene has gone on.

    Give the same `tales` for all of one step's views, and a tale that they share is cut once.
    """
    bare: GameView = {**view, "story": [], "tale": []}
    fighters = max(FEWEST_FIGHTERS, len(view["fighters"]))
    room = min(ROOM_FOR_TALE * fighters, ROOM_FOR_VIEW * fighters - len(to_json(bare)))
    tales, key = {} if tales is None else tales, (id(view["tale"]), room)
    if key not in tales:
        tales[key] = _latest_rounds(view["tale"], room)
    return {**bare, "tale": tales[key]}


def _latest_rounds(tale: list[TaleLine], room: int) -> list[TaleLine]:
    """As many whole rounds as fit, and the last whatever its size."""
    start = len(tale)
    for nth in reversed(range(len(tale))):
        if nth == 0 or tale[nth]["tone"] == "heading":
            room -= len(to_json(tale[nth:start]))
            if room < 0 and start < len(tale):
                break
            start = nth
    return tale[start:]
