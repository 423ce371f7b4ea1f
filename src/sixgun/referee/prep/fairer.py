"""Make it fairer, as the pages show it: each offer comes with the edits that would make it."""

from typing_extensions import TypedDict

from sixgun.odds.changes import Tweak
from sixgun.odds.figures import Difficulty
from sixgun.referee.prep.state import Keys
from sixgun.rules.common.scene import Scene


class FairerOffer(TypedDict):
    words: str
    wins: float
    death: float
    commands: list[Keys]  # for `edit_shelved`; none for the scene as it is


class Fairer(TypedDict):
    summary: str
    method: str
    offers: list[FairerOffer]


def make_it_fairer(scene: Scene, aim: Difficulty) -> Fairer:
    """The scene as it is, and then the offers. It takes seconds, and is a job for a worker."""
    from sixgun.odds.fairer import Balancer  # only a worker loads NumPy

    *_, found = Balancer(scene, aim, seed=0).offers()
    offers: list[FairerOffer] = [
        {
            "words": each.words,
            "wins": each.wins.p,
            "death": each.death.p,
            "commands": edits_for(each.change) if each.change else [],
        }
        for each in (found.now, *found.offers)
    ]
    return {"summary": found.summary, "method": found.method, "offers": offers}


def edits_for(change: Tweak) -> list[Keys]:
    if change.adds:
        return [{"do": "add_fighters", "fighters": [change.adds]}]
    if change.removes:
        return [{"do": "retire", "fighter": change.removes}]
    return [{"do": "set_values", "fighter": who, "values": v} for who, v in change.sets.items()]
