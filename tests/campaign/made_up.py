"""An action that Sixgun does not have, to show that registering one is all that it takes."""

import pytest

from sixgun.rules.common.actions import BOTH_GAMES, REGISTRY, AnyAction
from sixgun.rules.common.choices import Option
from sixgun.rules.common.events import Did
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.targets import others


class StareDown(AnyAction):
    """Each stare costs the other 1 hp, and at 1 hp he gives up."""

    name = "stare"
    phrase = "stare {target} down"

    def offers(self, fight, fighter):
        if targets := others(fight, fighter):
            yield Option(self.name, targets=targets)

    def do(self, fight, fighter, choice):
        other = fight[choice.target]
        cowed = other.but(hp=other.hp - 1) if other.hp > 1 else other.but(status=Status.YIELDED)
        return [Did(fighter, "stares at {}.", fight.put(cowed))]

    def repeats(self, fighter, choice):
        return True


@pytest.fixture
def staring(monkeypatch):
    monkeypatch.setitem(REGISTRY[BOTH_GAMES], StareDown.name, StareDown())
