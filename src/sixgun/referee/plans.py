"""What each fighter is going to do, as far as anyone has said."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from zlib import crc32

from sixgun.referee.repeating import is_closing, is_hostile
from sixgun.referee.state import SavedScene
from sixgun.rules.common.choices import ATTACK, BACK_AWAY, FLEE, GO, SURRENDER, Choice, Option
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.tactics import by_tactics, likely_targets


class Planner:
    """One fighter, before the dice of a standoff or a round are rolled."""

    def __init__(self, rules: Rules, scene: SavedScene, fighter: Fighter) -> None:
        self.rules, self.scene, self.fight, self.fighter = rules, scene, scene.fight, fighter

    @cached_property
    def options(self) -> list[Option]:
        return self.rules.options(self.fight, self.fighter)

    def possible(self, *choices: Choice | None) -> Choice | None:
        """The first that can be made now. The one check behind both "may I?" and "do it"."""
        for choice in choices:
            if choice and any(option.allows(choice) for option in self.options):
                return choice
        return None

    @property
    def chosen(self) -> Choice | None:
        return self.possible(self.scene.choices.get(self.fighter.id))

    @property
    def lapsed(self) -> Choice | None:
        """What he chose, if it can no longer be done."""
        return None if self.chosen else self.scene.choices.get(self.fighter.id)

    @property
    def has_to_choose(self) -> bool:
        if self.scene.ended or self.scene.under_way:
            return False
        if not self.rules.has_a_choice(self.fight, self.fighter):
            return False
        return self.fighter.id not in self.scene.choices or self.lapsed is not None

    @property
    def plan(self) -> Choice | None:
        """His choice, or else what follows from the last. Without one, he is left to himself."""
        return self.chosen if self.fighter.id in self.scene.choices else self.same_again

    @property
    def same_again(self) -> Choice | None:
        """Last round's choice, until its purpose is served. Then he goes back to his attack."""
        fighter, last = self.fighter, self.scene.last_choices.get(self.fighter.id)
        order = self.rules.standing_order(self.fight, fighter)
        if fighter.bystander or fighter.waits or (order and order.action == FLEE):
            return None
        if last and self._still_serves(last):
            return last
        attack = self.scene.last_attacks.get(fighter.id)
        return self._back_to(attack, last) if attack and not order else None

    @property
    def asked_again(self) -> Choice | None:
        """What "same as last round" means: he backs away further only when he is told to."""
        last = self.scene.last_choices.get(self.fighter.id)
        return self.possible(last) if last and last.action == BACK_AWAY else self.same_again

    def _still_serves(self, last: Choice) -> bool:
        """Whether a choice that was no attack is one to make again."""
        if is_hostile(last) or last.action in (BACK_AWAY, FLEE, SURRENDER):  # one turn does these
            return False
        if last.action == GO and self.fighter.heading != last.place:  # he is there, or was stopped
            return False
        return self.possible(last) is not None

    def _back_to(self, attack: Choice, last: Choice | None) -> Choice | None:
        """The same attack; or else he goes on closing in, finds another target, or reloads."""
        closing = last if last and last.target == attack.target and is_closing(last) else None
        return (
            self.attack_on(attack.target, attack)
            or self.possible(closing)
            or self.attack_on(self._another_target(attack.weapon), attack)
            or self._reloading(attack.weapon)
        )

    def attack_on(self, target: str | None, like: Choice) -> Choice | None:
        """With that weapon, and with as much of that stance and those modifiers as is possible."""
        wished = replace(like, action=ATTACK, target=target, place=None)
        plain = replace(wished, modifiers=(), location=None)
        stances = (self.usual_stance(each) for each in self._attacks(like.weapon))
        return self.possible(wished, plain, *(replace(plain, stance=each) for each in stances))

    def _attacks(self, weapon: int | None) -> Iterator[Option]:
        return (each for each in self.options if (each.action, each.weapon) == (ATTACK, weapon))

    def _another_target(self, weapon: int | None) -> str | None:
        """The pick is settled before the round, so that it is shown and not made in silence."""
        fight, fighter = self.fight, self.fighter
        offered = {key for option in self._attacks(weapon) for key in option.targets}
        enemies = [key for key in fight.enemies(fighter.side) if key in offered]
        seen = [key for key in enemies if fight.sees(fighter, fight[key])]
        if fighter.target in seen:
            return fighter.target
        likely = by_tactics(fight, fighter, seen)
        # A hash stands in for a die, so that every view of this round shows the same pick.
        pick = crc32(f"{fighter.name}|{fight.round}".encode())
        return likely[pick % len(likely)] if likely else None

    def _reloading(self, weapon: int | None) -> Choice | None:
        """What can be done with a weapon that cannot attack, other than at someone."""
        if weapon is None or weapon in self.fighter.ready_slots():
            return None
        for option in self.options:
            if option.weapon == weapon and not option.targets:
                return Choice(option.action, weapon, stance=self.usual_stance(option))
        return None

    def against(self, target: str) -> Choice | None:
        """The best that he can do about this target: attack, or else reload or close in."""
        attack = self.scene.last_attacks.get(self.fighter.id)
        as_before = self.attack_on(target, attack) if attack else None
        usual = self.rules.usual_choice(self.fight, self.fighter.but(hold_fire=False), target)
        return as_before or self.possible(usual)

    @property
    def suggested(self) -> Choice:
        """What to offer as already chosen. It depends on nobody who is unseen."""
        rules, fight, fighter = self.rules, self.fight, self.fighter
        if fighter.target and fighter.target in fight.fighters and fight[fighter.target].unseen:
            fighter = fighter.but(target=None)
        order = rules.standing_order(fight, fighter) if fight.stage == ORDINARY else None
        targets = likely_targets(fight, fighter)
        usual = rules.usual_choice(fight, fighter, targets[0]) if targets else None
        return self.plan or self.possible(order, usual) or rules.usual_choice(fight, fighter, None)

    def usual_stance(self, option: Option) -> str | None:
        """The stance that he would take for this action, or else the one he takes to do nothing."""
        if not option.stances:
            return None
        rules, fight, fighter = self.rules, self.fight, self.fighter
        if option.targets:
            usual = rules.usual_choice(fight, fighter, option.targets[0])
            if usual.action == option.action:
                return usual.stance
        if option.places:
            on_his_way = fighter.but(heading=option.places[0], flees_at=None)
            order = rules.standing_order(fight, on_his_way)
            if order and order.action == option.action:
                return order.stance
        return rules.usual_choice(fight, fighter, None).stance
