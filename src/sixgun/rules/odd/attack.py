"""An attack: there is no roll to hit, only damage."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sixgun.core.dice import Dice, handful, roll_handfuls
from sixgun.core.notation import Damage
from sixgun.core.story import Told, line
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.events import Audience, Did, Shot, damage_sum
from sixgun.rules.common.fighter import Weapon, weapon_tags
from sixgun.rules.common.targets import targets_of
from sixgun.rules.odd.fighter import ENHANCED, IMPAIRED, NORMAL, OddFight, OddFighter
from sixgun.rules.odd.harm import Hit
from sixgun.rules.odd.house import House


def manner(fighter: OddFighter, cover: int = 0) -> str:
    """Any cover impairs an attack, or brings an enhanced one down to the weapon's own dice."""
    how = fighter.this_attack or fighter.attack
    if not cover or fighter.this_attack == NORMAL:  # the referee has said that it does not
        return how
    return NORMAL if how == ENHANCED else IMPAIRED


def damage_dice(fighter: OddFighter, weapon: Weapon, house: House, cover: int = 0) -> Damage:
    """An impaired or enhanced attack rolls its own die, whatever the weapon."""
    return house.attacks.get(manner(fighter, cover), weapon.damage)


def after_attacking(fighter: OddFighter) -> OddFighter:
    attack = NORMAL if fighter.attack == ENHANCED else fighter.attack
    return fighter.but(shots=fighter.shots + 1, attack=attack)


@dataclass
class Attacked(Shot):
    shooter: OddFighter
    target: OddFighter
    weapon: Weapon
    manner: str
    dice: Damage
    faces: Sequence[int]
    draw: int | None = None
    strayed: bool = False  # into a hostage, who is now its target

    @property
    def hit(self) -> Hit:
        return Hit(self.target.id, max(0, self.dice.total(self.faces)), self.shooter.id)

    def tell(self, to: Audience) -> Iterator[Told]:
        shooter, target, damage = self.shooter, self.target, self.hit.damage
        if self.strayed:
            yield from Did(target, "is in the way.", says="in_the_way").tell(to)
        gun = "gun" in weapon_tags(self.weapon)
        if to.sees(shooter):
            when = "" if self.draw is None else f"DRAW {self.draw}: "
            how = "" if self.manner == NORMAL else f"{self.manner}, "
            rolled = f"{how}{damage_sum(self.dice, self.faces)}"
            arms = f"{self.weapon.name}, {rolled}" if to.knows(shooter) else self.weapon.name
            verb = "fires at" if gun and self.draw is not None else "attacks"
            text = f"{when}{shooter.name} {verb} {to.name(target)} ({arms}): {damage} damage."
        elif to.sees(target):
            what = "shot" if gun else "blow"
            text = f"A {what} from somewhere finds {target.name}: {damage} damage."
        else:
            return
        yield line(text, "plain", self.cue(to, self.weapon, damage, [self.manner]), part="hit")
        yield self.mark(to, damage)


def attack_together(
    fight: OddFight, attacks: Sequence[tuple[str, Choice]], dice: Dice, draw: int | None = None
) -> list[Attacked]:
    """Roll the damage of attacks made at one moment. A blast rolls apart for each target."""
    shots, handfuls = [], []
    for who, choice in attacks:
        shooter, rolls = fight[who], 0
        weapon = action_of(fight, choice).weapon(fight.house, shooter, choice) or shooter.weapons[0]
        for target in (fight[each] for each in targets_of(shooter, choice)):
            cover = fight.cover(shooter, target)
            damage = damage_dice(shooter, weapon, fight.house, cover)
            shots.append((shooter, target, weapon, manner(shooter, cover), damage))
            handfuls.append(handful(who, damage.dice, "damage", rolls, target=target.id))
            rolls += len(damage.dice)
    rolled = roll_handfuls(dice, handfuls)
    for who, _ in attacks:
        fight.put(after_attacking(fight[who]))
    made = [Attacked(*shot, faces, draw) for shot, faces in zip(shots, rolled, strict=True)]
    for attack in made:
        if attack.target.captive and sum(attack.faces) == 1:  # on a 1 the hostage takes it
            hostage = fight.shield_of(attack.target)
            attack.target, attack.strayed = hostage or attack.target, hostage is not None
    return made
