"""A shot at a thing, such as a lamp or a rope, at an AC that the referee names."""

from collections.abc import Iterator
from dataclasses import dataclass

from sixgun.core.dice import Dice, Roll
from sixgun.core.errors import SixgunError
from sixgun.core.story import Told, line
from sixgun.rules.arizona.attack import ATTACK_DIE, Attack, after_attacking, aim_attack
from sixgun.rules.arizona.declare import declare
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter
from sixgun.rules.arizona.house import ORDINARY_STANCE
from sixgun.rules.arizona.sums import worked_out
from sixgun.rules.common.choices import ATTACK, Choice
from sixgun.rules.common.events import Audience, Event


def gun_for(fighter: ArizonaFighter) -> int:
    """The slot of the weapon in his hand if it is ready, or else of the first that is."""
    ready = fighter.ready_slots()
    if not ready:
        raise SixgunError(f"{fighter.name} has no weapon ready to do it with.")
    return min(ready, key=lambda slot: slot != fighter.in_hand)


def shoot_at(fight: ArizonaFight, who: str, stance: str | None, ac: int, dice: Dice) -> "TrickShot":
    """The thing stands where he does, and the AC says all there is of range and cover."""
    house, slot = fight.house, gun_for(fight[who])
    shooter = fight[who].holding(slot)
    weapon = shooter.weapons[slot].but(blast=False)
    declared = declare(shooter, Choice(ATTACK, slot, stance=stance), house)
    thing = shooter.but(ac=ac, cover=0, captive=None, modifiers=())
    attack = aim_attack(
        fight, shooter.but(range=0), weapon, declared, thing, house.stances[ORDINARY_STANCE]
    )
    attack.terms = [term for term in attack.terms if not term[0].endswith(" range")]
    (attack.face,) = dice.roll([Roll(who, ATTACK_DIE, "attack on a thing")])
    fight.put(after_attacking(shooter, slot, house))
    return TrickShot(attack, ac)


@dataclass
class TrickShot(Event):
    attack: Attack
    ac: int

    def tell(self, to: Audience) -> Iterator[Told]:
        attack, shooter = self.attack, self.attack.shooter
        if to.sees(shooter):
            sums = f": {worked_out(attack.face, attack.terms)}, needs {attack.needs}"
            text = f"{shooter.name} tries for AC {self.ac}{sums if to.knows(shooter) else ''}."
            cue = to.cue("trick", [shooter], tags=["hit" if attack.hits else "miss"])
            yield line(f"{text} {'Hit!' if attack.hits else 'Miss.'}", "plain", cue)
