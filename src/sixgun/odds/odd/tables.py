"""The attacks and hits of `odd`, as tables."""

from typing import NamedTuple

import numpy as np

from sixgun.core.notation import Damage
from sixgun.odds.dice import DamageDice, bar
from sixgun.odds.lookup import Column, Lookup, Numbering, Numbers
from sixgun.odds.sense import SenseTables
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.places import ARMS_REACH, OUT_OF_SIGHT
from sixgun.rules.common.saves import SAVE_DIE, passes
from sixgun.rules.odd.attack import after_attacking, damage_dice
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.harm import Hit, must_save, take_hit
from sixgun.rules.odd.openings import duel_hit
from sixgun.rules.odd.sense import WITS

STATUSES = list(Status)
RANGES = (ARMS_REACH, 1e9, OUT_OF_SIGHT)


class Body(NamedTuple):
    """All of a fighter that a hit reads or changes."""

    hp: int
    strength: int
    armour: int
    status: Status


class Harm(NamedTuple):
    """What a hit leaves of him. The next in the list is what it leaves if he falls."""

    body: int
    holds: float = 0  # the chance that he stays up


class HitTables:
    """`hit` and `duel_hit` give the number of a `Harm`, whose parts are then looked up."""

    def __init__(self, fight: OddFight) -> None:
        cast = list(fight.fighters.values())
        self._model, self._house = cast[0], fight.house
        self.lethal = max(1, *(each.hp + each.strength + each.armour for each in cast))
        rolled = [
            *fight.house.attacks.values(),
            *(weapon.damage for each in cast for weapon in each.weapons),
        ]
        self.most = max(1, min(self.lethal, max(map(_highest, rolled))))

        self.bodies = Numbering[Body]()
        self._harms: list[Harm] = []
        self.hp = Column(self.bodies, lambda body: body.hp)
        self.dead = Column(self.bodies, lambda body: body.status == Status.DEAD, bool)
        self.status = Column(self.bodies, lambda body: STATUSES.index(body.status))

        self.hit = Lookup(self._hit, self.bodies, range(self.most + 1))
        self.duel_hit = Lookup(self._duel_hit, cast, range(self.lethal + 1))
        self.holds = Column(self._harms, lambda harm: harm.holds, float)
        self.bar = Column(self._harms, lambda harm: bar(harm.holds), np.uint32)
        self.after = Column(self._harms, lambda harm: harm.body, np.uint16)

    def number(self, fighter: OddFighter) -> int:
        body = Body(fighter.hp, fighter.strength, fighter.armour, fighter.status)
        return self.bodies.number(body)

    def _hit(self, body: Body, damage: int) -> int:
        return self._harm(self._model.but(**body._asdict()), Hit("", damage, ""))

    def _duel_hit(self, fighter: OddFighter, damage: int) -> int:
        return self._harm(fighter, duel_hit("", damage, "", self._house))

    def _harm(self, before: OddFighter, hit: Hit) -> int:
        after = fallen = take_hit(before, hit)
        faces = SAVE_DIE if after.standing else 0
        if must_save(before, after):
            faces = sum(passes(face, after.strength) for face in range(1, SAVE_DIE + 1))
            fallen = after.but(status=Status.DOWN)
        self._harms += Harm(self.number(after), faces / SAVE_DIE), Harm(self.number(fallen))
        return len(self._harms) - 2


class OddTables:
    """Every lookup that a round needs, shared by all the batches of one scene."""

    def __init__(self, fight: OddFight) -> None:
        cast, self._house = list(fight.fighters.values()), fight.house
        self.hits = HitTables(fight)
        self.damage_dice = DamageDice(self.hits.most)
        self.most_weapons = max(1, *(len(each.weapons) for each in cast))
        self.weapons_now = np.array([self._weapon(each) for each in cast])
        self.weapons_later = np.array([self._weapon(each.after_the_round()) for each in cast])
        self.first_attacks_differ = np.diff(self.weapons_later, axis=2).any()
        self.melee = np.zeros((len(cast), self.most_weapons), bool)
        for row, each in zip(self.melee, cast, strict=True):
            row[: len(each.weapons)] = [weapon.hand_to_hand for weapon in each.weapons]
        covers = range(1 + max((each.cover for each in fight.places.values()), default=0))
        self.sense = SenseTables(
            WITS, fight.house, cast, RANGES, covers, np.array(RANGES).searchsorted
        )
        self._arms = [each.weapons for each in cast]

    def serve(self, variant: OddFight) -> bool:
        return [each.weapons for each in variant.fighters.values()] == self._arms

    def _weapon(self, fighter: OddFighter) -> Numbers:
        """Each weapon's dice: for his first attack or any other, in the open or at cover."""
        kinds = np.zeros((self.most_weapons, 2, 2), np.intp)
        for slot, again, cover in np.ndindex(len(fighter.weapons), 2, 2):
            attacker = after_attacking(fighter) if again else fighter
            dice = damage_dice(attacker, fighter.weapons[slot], self._house, cover)
            kinds[slot, again, cover] = self.damage_dice.kind(dice, 0)
        return kinds


def _highest(damage: Damage) -> int:
    return damage.total(damage.dice)
