"""One fighter's turn: he closes in, reloads or attacks, as declared."""

from collections.abc import Mapping

from sixgun.core.dice import Dice
from sixgun.core.text import counted
from sixgun.rules.arizona.attack import Attack, after_attacking, attack_terms, defence_terms, needed
from sixgun.rules.arizona.declare import BACK_AWAY, CLOSE_IN, RELOAD, Declared
from sixgun.rules.arizona.distance import apart, back_away, close_in, shot_range, stride
from sixgun.rules.arizona.fighter import ArizonaFight, ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.first_shot import Place, too_slow
from sixgun.rules.arizona.house import ORDINARY_STANCE
from sixgun.rules.common.choices import ATTACK
from sixgun.rules.common.events import Did, Event
from sixgun.rules.common.tactics import by_tactics, pick


def reloaded(fighter: ArizonaFighter, place: int) -> ArizonaFighter:
    weapon = fighter.weapons[place]
    return fighter.with_spent(place, weapon.spent - weapon.reloads)


class Turn:
    """Reads the fight and leaves it as it is, since those who tie all act on the same state.

    What the turn makes of the fighter is left in `fighter`, and what happened in `events`.
    """

    def __init__(
        self, fight: ArizonaFight, place: Place, plans: Mapping[str, Declared], dice: Dice
    ) -> None:
        self.fight, self.plans, self.dice = fight, plans, dice
        self.fighter = fight[place.fighter.id]
        self.declared, self.choice = place.declared, place.declared.choice
        self.events: list[Event] = []
        self.peaceful = False  # an action that both games share is still to be taken
        self.lost = False  # nothing came of it
        self._take(place.total)

    def _take(self, total: int) -> None:
        fighter, choice = self.fighter, self.choice
        if not fighter.standing:
            self._say("is out of the fight before the turn comes.")
            return
        if not fighter.has_use_of(self.declared.arms):
            self._say("loses the turn: the arm that it needed is crippled.")
            return
        if choice.weapon is not None:
            self.fighter = fighter.but(in_hand=choice.weapon)
        if too_slow(total, self.fight.house):
            self._say(f"is too slow, at {total}, to do more than get ready.")
        elif choice.action == ATTACK:
            self._attack()
        elif choice.action == RELOAD:
            self._reload()
        elif choice.action == CLOSE_IN:
            self._close_in()
        elif choice.action == BACK_AWAY:
            self.fighter = back_away(self.fighter)
            self.events.append(Did(fighter, f"backs away {counted(stride(fighter), 'yard')}."))
        else:
            self.peaceful = True

    def _reload(self) -> None:
        self.fighter = reloaded(self.fighter, self.choice.weapon or 0)
        self.events.append(Did(self.fighter, f"reloads the {self._weapon.name}."))

    def _close_in(self) -> None:
        target = self.fight[self.choice.target or ""]
        self.fighter = close_in(self.fighter, target, self.fight.distance)
        yards = apart(self.fighter, target, self.fight.distance)
        self.events.append(
            Did(self.fighter, f"closes to {counted(yards, 'yard')} from {{}}.", target)
        )
        if self.declared.weapon and self._weapon.melee and self._reaches(target):
            self._attack()

    def _attack(self) -> None:
        fighter, weapon, house = self.fighter, self._weapon, self.fight.house
        target = self._target()
        if target is None:
            return
        if weapon.empty:
            self._say(f"pulls the trigger, but the {weapon.name} is empty.")
            return
        yards = shot_range(fighter, target, self.fight.distance)
        plan = self.plans.get(target.id)
        facing = (fighter, target, plan.stance if plan else house.stances[ORDINARY_STANCE], house)
        terms = attack_terms(fighter, weapon, self.declared, target.cover, yards, house)
        attack = Attack(fighter, target, weapon, self.declared.stance, terms, needed(*facing))
        attack.defence = defence_terms(*facing)
        self.events.append(attack)
        self.fighter = after_attacking(fighter, self.choice.weapon or 0, house)

    def _target(self) -> ArizonaFighter | None:
        """Whom the attack goes to; or nobody, with the reason told."""
        fight, moved = self.fight, self.fighter.aimed_at
        target = fight[moved[0] if moved else self.choice.target or ""]
        if not target.standing and not moved:
            enemies = fight.enemies(self.fighter.side) if fight.house.retarget else []
            in_reach = [who for who in enemies if self._reaches(fight[who])]
            another = pick(
                self.dice, self.fighter, by_tactics(fight, self.fighter, in_reach), "new target"
            )
            if another is None:
                self._say("does not attack: {} is already out of the fight.", target)
                return None
            target = fight[another]
        if not self._reaches(target):
            self._say("does not attack: {} is out of reach.", target)
            return None
        return target

    @property
    def _weapon(self) -> ArizonaWeapon:
        return self.fighter.weapons[self.choice.weapon or 0]

    def _reaches(self, target: ArizonaFighter) -> bool:
        return shot_range(self.fighter, target, self.fight.distance) <= self._weapon.reach

    def _say(self, what: str, other: ArizonaFighter | None = None) -> None:
        self.lost = not self.events
        self.events.append(Did(self.fighter, what, other, "quiet"))
