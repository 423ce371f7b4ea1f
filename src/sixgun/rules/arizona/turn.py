"""One fighter's turn: whether he can still take it, and any attack that it comes to."""

from collections.abc import Mapping

from sixgun.core.dice import Dice
from sixgun.rules.arizona.attack import Attack, after_attacking, aim_attack
from sixgun.rules.arizona.declare import Declared
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.first_shot import Timed, too_slow
from sixgun.rules.arizona.house import ORDINARY_STANCE
from sixgun.rules.arizona.modifiers import other_gun
from sixgun.rules.common.actions import Action
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.events import Did, Event, came_to_nothing
from sixgun.rules.common.sense import dares
from sixgun.rules.common.tactics import by_tactics, pick
from sixgun.rules.common.targets import targets_of


def is_out(fighter: ArizonaFighter, timed: Timed) -> bool:
    """Whether he has fallen since First Shot, or the referee has said that he takes no part."""
    return not (fighter.takes_turn or (fighter.standing and not timed.fighter.counts))


def can_act(fighter: ArizonaFighter, declared: Declared) -> bool:
    return fighter.standing and (not fighter.crippled or fighter.has_use_of(declared.arms))


class TimedAction(Action[ArizonaFight, ArizonaFighter]):
    """An action that is played on a `Turn`, so that those who tie do not see each other's."""

    game = ArizonaFight.game
    has_stance = True

    def play(self, turn: "Turn") -> None:
        raise NotImplementedError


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
        self.slot = self.choice.weapon
        if self.slot is not None and self.fighter is not timed.fighter:
            self.slot = self.fighter.slot_now(timed.fighter, self.slot)  # one may have been taken
        self.events: list[Event] = []
        self.attacks: list[Attack] = []  # those among the events
        self.shared = False  # an action that both games share is still to be taken
        self.lost = False  # nothing came of it
        self.met: ArizonaFighter | None = None  # one who came to meet him, where they now are
        self._take(timed)

    def _take(self, timed: Timed) -> None:
        fighter, choice, total = self.fighter, self.choice, timed.total
        if is_out(fighter, timed):
            self.lost = True
            why = (
                "has fired already"
                if fighter.fired_out_of_turn
                else "is out of the fight before the turn comes"
            )
            self.events.append(Did(fighter, f"{why}.", tone="quiet"))
            return
        if not can_act(fighter, self.declared):
            self.lose("loses the turn: the arm that it needed is crippled.", "arm_fails")
            return
        if self.slot is not None:
            self.fighter = fighter.holding(self.slot)
        elif choice.weapon is not None:
            self.lose("loses the turn: the weapon that it needed is gone.")
            return
        if too_slow(total, self.fight.house):
            self.lose(f"is too slow, at {total}, to do more than get ready.", "too_slow")
        elif isinstance(action := self.declared.action, TimedAction):
            action.play(self)
        else:
            self.shared = True

    def is_also(self, other: ArizonaFighter, action: str, target: str | None) -> bool:
        """Whether the other does this in the same instant."""
        choice = self.tied.get(other.id)
        return choice is not None and (choice.action, choice.target) == (action, target)

    def attack(self) -> None:
        weapon = self.weapon
        target = self._target(weapon.reach)
        if target is None:
            return
        if weapon.empty:
            self.lose(f"pulls the trigger, but the {weapon.name} is empty.", "empty")
            return
        if self.declared.sensible and not dares(self.fight, self.fighter, weapon, target):
            self.lose("holds back, for fear of who else would be hurt.")
            return
        self._fire(self.slot, weapon, target)
        if self.declared.second is not None and self.slot is not None:
            second = other_gun(self.fighter, self.slot)
            gun = None if second is None else self.fighter.weapons[second]
            if gun and not gun.empty and self.fight.shot_range(self.fighter, target) <= gun.reach:
                self._fire(second, gun, target)

    def _fire(self, slot: int | None, weapon: ArizonaWeapon, target: ArizonaFighter) -> None:
        fight, fighter, plan = self.fight, self.fighter, self.plans.get(target.id)
        guard = plan.stance if plan else fight.house.stances[ORDINARY_STANCE]
        attack = aim_attack(fight, fighter, weapon, self.declared, target, guard)
        attack.second = slot != self.slot
        self.events.append(attack)
        self.attacks.append(attack)
        self.fighter = after_attacking(fighter, slot, fight.house)

    def _target(self, reach: float) -> ArizonaFighter | None:
        """Whom the attack goes to; or nobody, with the reason told."""
        fight, fighter = self.fight, self.fighter
        target = fight[targets_of(fighter, self.choice)[0]]
        if self.met and self.met.id == target.id:
            target = self.met
        if not (fight.stands(target.id) or fighter.aimed_at):
            enemies = fight.enemies(fighter.side) if fight.house.retarget else []
            likely = by_tactics(fight, fighter, fight.within(fighter, enemies, reach))
            another = pick(self.dice, fighter, likely, "new target")
            if another is None:
                self.lose("does not attack: {} is already out of the fight.", "target_gone", target)
                return None
            target = fight[another]
        if fight.shot_range(fighter, target) > reach:
            beyond = "reach" if fight.sees(fighter, target) else "sight"
            self.lose(f"does not attack: {{}} is out of {beyond}.", f"out_of_{beyond}", target)
            return None
        return target

    @property
    def weapon(self) -> ArizonaWeapon:
        """What he is using: one of his own, or else what the action gives him, such as fists."""
        weapon = self.declared.weapon if self.slot is None else self.fighter.weapons[self.slot]
        assert weapon is not None
        return weapon

    def reaches(self, target: ArizonaFighter) -> bool:
        return self.fight.shot_range(self.fighter, target) <= self.weapon.reach

    def did(
        self, what: str, says: str = "", other: ArizonaFighter | None = None, *, place: str = ""
    ) -> None:
        """`what` is for the log, and `says` is the kind of phrase that is read aloud."""
        self.events.append(Did(self.fighter, what, other, says=says, place=place))

    def lose(self, why: str, says: str = "", other: ArizonaFighter | None = None) -> None:
        self.lost = not self.events
        self.events.append(came_to_nothing(self.fighter, why, other, says))
