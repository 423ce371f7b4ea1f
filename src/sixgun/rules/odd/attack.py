"""An attack: there is no roll to hit, only damage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sixgun.core.dice import Dice, handful, roll_handfuls
from sixgun.core.notation import Damage
from sixgun.core.story import Told, line, mark
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.events import Audience, Shot, damage_sum
from sixgun.rules.common.fighter import Weapon
from sixgun.rules.odd.fighter import ENHANCED, NORMAL, OddFight, OddFighter
from sixgun.rules.odd.harm import Hit
from sixgun.rules.odd.house import House


def manner(fighter: OddFighter) -> str:
    return fighter.this_attack or fighter.attack


def damage_dice(fighter: OddFighter, weapon: Weapon, house: House) -> Damage:
    """An impaired or enhanced attack rolls its own die, whatever the weapon."""
    return house.attacks.get(manner(fighter), weapon.damage)


def after_attacking(fighter: OddFighter) -> OddFighter:
    attack = NORMAL if fighter.attack == ENHANCED else fighter.attack
    return fighter.but(shots=fighter.shots + 1, attack=attack)


@dataclass
class Attacked(Shot):
    shooter: OddFighter
    target: OddFighter
    weapon: Weapon
    dice: Damage
    faces: Sequence[int]
    draw: int | None = None

    @property
    def hit(self) -> Hit:
        return Hit(self.target.id, max(0, self.dice.total(self.faces)), self.shooter.id)

    def tell(self, to: Audience) -> Iterator[Told]:
        shooter, target, damage = self.shooter, self.target, self.hit.damage
        if to.sees(shooter):
            when = "" if self.draw is None else f"DRAW {self.draw}: "
            how = "" if manner(shooter) == NORMAL else f"{manner(shooter)}, "
            rolled = f"{how}{damage_sum(self.dice, self.faces)}"
            arms = f"{self.weapon.name}, {rolled}" if to.knows(shooter) else self.weapon.name
            verb = "attacks" if self.draw is None else "fires at"
            yield line(f"{when}{shooter.name} {verb} {to.name(target)} ({arms}): {damage} damage.")
        elif to.sees(target):
            yield line(f"A shot from somewhere finds {target.name}: {damage} damage.")
        else:
            return
        yield mark("shot", shooter=to.label(shooter), target=to.label(target), hit=True)


def attack_together(
    fight: OddFight, attacks: Sequence[tuple[str, Choice]], dice: Dice, draw: int | None = None
) -> list[Attacked]:
    """Roll the damage of attacks made at one moment. A blast rolls apart for each target."""
    shots, handfuls = [], []
    for who, choice in attacks:
        shooter = fight[who]
        weapon = shooter.weapons[choice.weapon or 0]
        damage = damage_dice(shooter, weapon, fight.house)
        for nth, target in enumerate(shooter.aimed_at or [choice.target or ""]):
            shots.append((shooter, fight[target], weapon, damage))
            handfuls.append(handful(who, damage.dice, "damage", nth * len(damage.dice)))
    rolled = roll_handfuls(dice, handfuls)
    for who, _ in attacks:
        fight.put(after_attacking(fight[who]))
    return [Attacked(*shot, faces, draw) for shot, faces in zip(shots, rolled, strict=True)]
