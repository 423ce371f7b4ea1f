"""Who is hidden in each fight of a batch, and which places are."""

from collections.abc import Callable

import numpy as np

from sixgun.odds.lookup import Flags, Numbers
from sixgun.odds.support import Unsupported
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.fighter import Fighter


class Hiding:
    """`men` has a flag for each slot of the batch, and `places` a row for each place."""

    def __init__(self, fight: AnyFight, size: int, slots: Callable[[list[bool]], Flags]) -> None:
        cast = list(fight.fighters.values())
        self.men = slots([each.hidden for each in cast])
        self._fired = slots([each.shots > 0 for each in cast])
        self._concealed = np.array([[each.concealed] for each in cast])
        self.places = np.zeros((len(fight.places), size), bool)
        self._inmates: dict[int, Flags] = {}
        for number, place in enumerate(fight.places.values()):
            if place.hidden:
                if place.exit or not all(_keeps_it_dark(fight, each, place.name) for each in cast):
                    raise Unsupported("someone may come to or leave a hidden place")
                self.places[number] = True
                self._inmates[number] = np.array([each.place == place.name for each in cast])

    def fired(self, slots: Numbers) -> None:
        self._fired[slots] = True

    def reveal(self) -> None:
        """Whoever has attacked is seen; and with him his hidden place, and those whom it hid."""
        self.men &= ~self._fired
        hidden = self.men.reshape(len(self._concealed) + 1, -1)[:-1]
        for number, inmates in self._inmates.items():
            self.places[number] &= hidden[inmates].all(0)
            hidden[inmates] &= self.places[number] | ~self._concealed[inmates]


def _keeps_it_dark(fight: AnyFight, fighter: Fighter, place: str) -> bool:
    """Whether he can bring the place to light only by firing from it."""
    plan = fighter.plan
    marks = [fight.fighters.get(who or "") for who in (fighter.target, plan and plan.target)]
    if place in (fighter.heading, plan and plan.place, *(each and each.place for each in marks)):
        return False
    steps = fight.game == "odd" and any(each.hand_to_hand for each in fighter.weapons)
    leaves = steps or plan or fighter.heading or fighter.fleeing or fighter.flees_at is not None
    keeps_still = fighter.bystander or (fighter.stays and not leaves)
    return fighter.place != place or (fighter.hidden and keeps_still)
