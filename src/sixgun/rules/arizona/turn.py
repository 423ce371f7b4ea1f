"""One fighter's turn: he moves, reloads or attacks, as declared."""

from collections.abc import Mapping

from sixgun.core.dice import Dice
from sixgun.core.text import counted
from sixgun.rules.arizona import distance
from sixgun.rules.arizona.attack import after_attacking, aim_attack
from sixgun.rules.arizona.declare import CLOSE_IN, RELOAD, Declared
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.first_shot import Timed, too_slow
from sixgun.rules.arizona.house import ORDINARY_STANCE
from sixgun.rules.arizona.limbs import ARMS
from sixgun.rules.common.choices import ATTACK, BACK_AWAY, GO, Choice, targets_of
from sixgun.rules.common.events import Did, Event, came_to_nothing
from sixgun.rules.common.tactics import by_tactics, pick


def reloaded(fighter: ArizonaFighter, slot: int) -> ArizonaFighter:
    weapon = fighter.weapons[slot]
    return fighter.with_spent(slot, weapon.spent - weapon.reloads)


def is_out(fighter: ArizonaFighter, timed: Timed) -> bool:
    """Whether he has fallen since First Shot, or the referee has said that he takes no part."""
    return not (fighter.takes_turn if timed.fighter.counts else fighter.standing)


def can_act(fighter: ArizonaFighter, declared: Declared) -> bool:
    return fighter.standing and fighter.has_use_of(declared.arms)


class Turn:
    """Reads the fight and leaves it as it is, since those who tie all act on the same state.

    `plans` are everyone's, and `tied` the choices of those who act in this same instant. What
    the turn makes of the fighter is left in `fighter`, and what happened in `events`.
    """

    def __init__(
        self,
        fight: ArizonaFight,
        timed: Timed,
        plans: Mapping[str, Declared],
        tied: Mapping[str, Choice],
        dice: Dice,
    ) -> None:
        self.fight, self.plans, self.tied, self.dice = fight, plans, tied, dice
        self.fighter = fight[timed.fighter.id]
        self.declared, self.choice = timed.declared, timed.declared.choice
        self.events: list[Event] = []
        self.peaceful = False  # an action that both games share is still to be taken
        self.lost = False  # nothing came of it
        self._met: ArizonaFighter | None = None  # one who came to meet him, where they now are
        self._take(timed)

    def _take(self, timed: Timed) -> None:
        fighter, choice, total = self.fighter, self.choice, timed.total
        if is_out(fighter, timed):
            self.lost = True
            self.events.append(
                Did(fighter, "is out of the fight before the turn comes.", tone="quiet")
            )
            return
        if not can_act(fighter, self.declared):
            self._lose("loses the turn: the arm that it needed is crippled.")
            return
        if choice.weapon is not None:
            self.fighter = fighter.holding(choice.weapon)
        if too_slow(total, self.fight.house):
            self._lose(f"is too slow, at {total}, to do more than get ready.")
        elif choice.action == ATTACK:
            self._attack()
        elif choice.action == RELOAD:
            self._reload()
        elif choice.action == CLOSE_IN:
            self._close_in()
        elif choice.action == BACK_AWAY:
            self._back_away()
        elif choice.action == GO:
            self._go()
        else:
            self.peaceful = True

    def _reload(self) -> None:
        self.fighter = reloaded(self.fighter, self.choice.weapon or 0)
        self._did(f"reloads the {self._weapon.name}.", "reloads.")

    def _go(self) -> None:
        fight = self.fight
        place = fight.places.get(self.choice.place or "")
        if place is None:
            self._lose("has nowhere to go: that place is no longer on the map.")
            return
        self.fighter = distance.go(fight, self.fighter, place)
        if self.fighter.heading:
            left = counted(fight.yards(self.fighter, self.fighter.moved_to(place.spot)), "yard")
            self._did(f"heads for {place.name}, with {left} to go.", f"heads for {place.name}.")
        else:
            self._did(f"reaches {place.name}.")

    def _back_away(self) -> None:
        fight, fighter = self.fight, self.fighter
        enemy = next((fight[e] for e in fight.nearest(fighter, fight.enemies(fighter.side))), None)
        both = enemy is not None and self._is_also(enemy, BACK_AWAY, None)
        self.fighter = distance.back_away(fight, fighter, enemy, both)
        self._did(f"backs away {counted(distance.stride(fighter), 'yard')}.", "backs away.")

    def _close_in(self) -> None:
        fight, fighter = self.fight, self.fighter
        target = fight[self.choice.target or ""]
        mutual = self._is_also(target, CLOSE_IN, fighter.id)
        if spot := mutual and distance.meeting(fight, fighter, target):
            self.fighter, target = fighter.moved_to(spot), target.moved_to(spot)
            self._met = target
        else:
            self.fighter = distance.close_in(fight, fighter, target)
        yards = max(fight.yards(self.fighter, target), distance.least_gap(fight))
        self._did(f"closes to {counted(yards, 'yard')} from {{}}.", "closes on {}.", target)
        if self.declared.weapon and self._weapon.melee and self._reaches(target):
            self._attack()

    def _is_also(self, other: ArizonaFighter, action: str, target: str | None) -> bool:
        """Whether the other does this in the same instant."""
        choice = self.tied.get(other.id)
        return choice is not None and (choice.action, choice.target) == (action, target)

    def _attack(self) -> None:
        target, second = self._target(), self.declared.second
        if target is None:
            return
        if self._weapon.empty:
            self._lose(f"pulls the trigger, but the {self._weapon.name} is empty.")
            return
        self._fire(self.choice.weapon or 0, target)
        if second is not None and self.fighter.has_use_of(ARMS):
            gun = self.fighter.weapons[second]
            if not gun.empty and self.fight.shot_range(self.fighter, target) <= gun.reach:
                self._fire(second, target)

    def _fire(self, slot: int, target: ArizonaFighter) -> None:
        fight, fighter, plan = self.fight, self.fighter, self.plans.get(target.id)
        guard = plan.stance if plan else fight.house.stances[ORDINARY_STANCE]
        attack = aim_attack(fight, fighter, fighter.weapons[slot], self.declared, target, guard)
        attack.second = slot == self.declared.second
        self.events.append(attack)
        self.fighter = after_attacking(fighter, slot, fight.house)

    def _target(self) -> ArizonaFighter | None:
        """Whom the attack goes to; or nobody, with the reason told."""
        fight, fighter = self.fight, self.fighter
        target = fight[targets_of(fighter, self.choice)[0]]
        if self._met and self._met.id == target.id:
            target = self._met
        if not (fight.stands(target.id) or fighter.aimed_at):
            enemies = fight.enemies(fighter.side) if fight.house.retarget else []
            likely = by_tactics(fight, fighter, fight.within(fighter, enemies, self._weapon.reach))
            another = pick(self.dice, fighter, likely, "new target")
            if another is None:
                self._lose("does not attack: {} is already out of the fight.", target)
                return None
            target = fight[another]
        if not self._reaches(target):
            beyond = "reach" if fight.sees(fighter, target) else "sight"
            self._lose(f"does not attack: {{}} is out of {beyond}.", target)
            return None
        return target

    @property
    def _weapon(self) -> ArizonaWeapon:
        return self.fighter.weapons[self.choice.weapon or 0]

    def _reaches(self, target: ArizonaFighter) -> bool:
        return self.fight.shot_range(self.fighter, target) <= self._weapon.reach

    def _did(
        self, what: str, aloud: str | None = None, other: ArizonaFighter | None = None
    ) -> None:
        self.events.append(Did(self.fighter, what, other, aloud=aloud))

    def _lose(self, why: str, other: ArizonaFighter | None = None) -> None:
        self.lost = not self.events
        self.events.append(came_to_nothing(self.fighter, why, other))
