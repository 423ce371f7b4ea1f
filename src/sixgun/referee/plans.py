"""What each fighter is going to do, as far as anyone has said."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from zlib import crc32

from sixgun.referee.state import SavedScene
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import ATTACK, OTHER, Choice, Option
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.flight import nearest_exit
from sixgun.rules.common.ruleset import Rules
from sixgun.rules.common.tactics import by_tactics, is_sensible, likely_targets


class Planner:
    """One fighter, before the dice of a standoff or a round are rolled."""

    def __init__(
        self, rules: Rules, scene: SavedScene, fighter: Fighter, *, secrets: bool = True
    ) -> None:
        """Without `secrets`, no hidden place is among his options."""
        self.secrets = secrets
        self.rules, self.scene, self.fight, self.fighter = rules, scene, scene.fight, fighter

    @cached_property
    def options(self) -> list[Option]:
        """An NPC who has yet to arrive can be given his first turn's orders beforehand."""
        fighter = self.fighter
        if self.fight.calm and fighter.exposed and not fighter.standing:
            return [Option(OTHER)]  # he can do nothing, but may have much to say
        if fighter.arrives and not (fighter.player or self.scene.sealed or self.fight.calm):
            fighter = fighter.but(arrives=None)
        options = self.rules.options(self.fight, fighter)
        hidden = set() if self.secrets else {p.name for p in self.fight.places.values() if p.hidden}
        if not hidden:
            return options
        known = ((o, tuple(name for name in o.places if name not in hidden)) for o in options)
        return [replace(o, places=places) for o, places in known if places or not o.needs_place]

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
        if self.scene.ended or self.fight.calm or not self.scene.open_to(self.fighter.id):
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
        if fighter.bystander or fighter.waits or self.fight.calm:
            return None
        must_flee = order is not None and action_of(self.fight, order).gives_up
        if last and self._still_serves(last) and not (must_flee and not fighter.fleeing):
            return last
        attack = self.scene.last_attacks.get(fighter.id)
        return self._back_to(attack, last) if attack and not order else None

    @property
    def asked_again(self) -> Choice | None:
        """What "same as last round" means: some things are done again only when he is told to."""
        last = self.scene.last_choices.get(self.fighter.id)
        asked = last is not None and action_of(self.fight, last).repeats_if_asked
        return self.possible(last) if asked else self.same_again

    @property
    def given_up(self) -> list[str]:
        """The modifiers of his last attack that he must do without as he repeats it."""
        last, plan = self.scene.last_attacks.get(self.fighter.id), self.plan
        if self.chosen or not (last and plan and action_of(self.fight, plan).attacks):
            return []
        had = {each.name for each in self.fighter.modifier_notes()}
        return [name for name in last.modifiers if name not in (*plan.modifiers, *had)]

    def _still_serves(self, last: Choice) -> bool:
        """Whether a choice that was not hostile is one to make again."""
        action = action_of(self.fight, last)
        offered = not action.hostile and self.possible(last) is not None
        return offered and action.repeats(self.fighter, last)

    def _back_to(self, attack: Choice, last: Choice | None) -> Choice | None:
        """Go on with an attack: as it was, by closing in, at another target or by other means."""
        action = action_of(self.fight, last) if last else None
        closing = action and action.hostile and not action.attacks
        return (
            self.readying(attack)
            or self.attack_on(attack.target, attack)
            or (self.possible(last) if closing and last and last.target == attack.target else None)
            or self.attack_on(self._another_target(attack), attack)
            or self._with_another_weapon(attack)
        )

    def readying(self, attack: Choice) -> Choice | None:
        """What he must do before he can make this attack, such as to reload."""
        if attack.weapon is None or attack.weapon >= len(self.fighter.weapons):
            return None
        first = action_of(self.fight, attack).readying(self.fight, self.fighter, attack)
        offered = self._like(first) if first else ()
        return next(
            (Choice(o.action, o.weapon, stance=self.usual_stance(o)) for o in offered), None
        )

    def attack_on(self, target: str | None, like: Choice) -> Choice | None:
        """With that weapon, and with as much of that stance and those modifiers as is possible."""
        wished = replace(like, target=target, place=None)
        plain = replace(wished, modifiers=(), location=None)
        stances = (self.usual_stance(each) for each in self._like(like))
        return self.possible(wished, plain, *(replace(plain, stance=each) for each in stances))

    def _like(self, choice: Choice) -> Iterator[Option]:
        return (o for o in self.options if (o.action, o.weapon) == (choice.action, choice.weapon))

    def _another_target(self, attack: Choice) -> str | None:
        """The pick is settled before the round, so that it is shown and not made in silence."""
        fight, fighter = self.fight, self.fighter
        offered = {key for option in self._like(attack) for key in option.targets}
        enemies = [key for key in fight.enemies(fighter.side) if key in offered]
        seen = [key for key in enemies if fight.sees(fighter, fight[key])]
        if fighter.target in seen:
            return fighter.target
        likely = by_tactics(fight, fighter, seen)
        # A hash stands in for a die, so that every view of this round shows the same pick.
        pick = crc32(f"{fighter.name}|{fight.round}".encode())
        return likely[pick % len(likely)] if likely else None

    def _with_another_weapon(self, attack: Choice) -> Choice | None:
        """One who has lost the use of his weapon keeps his target. A punch is no such loss."""
        lost = attack.action == ATTACK and attack.weapon not in self.fighter.ready_slots()
        if not (lost and self.fight.stands(attack.target)):
            return None
        usual = self.possible(self.rules.usual_choice(self.fight, self.fighter, attack.target))
        return usual if usual and action_of(self.fight, usual).attacks else None

    @property
    def attack_in_mind(self) -> Choice | None:
        """The weapon and stance that he has chosen for this round, or else last attacked with."""
        chosen = self.chosen
        attacks = chosen is not None and action_of(self.fight, chosen).attacks
        return chosen if attacks else self.scene.last_attacks.get(self.fighter.id)

    def against(self, target: str) -> Choice | None:
        """The best that he can do about this target: attack, or else reload or close in."""
        attack = self.attack_in_mind
        as_before = self.attack_on(target, attack) if attack else None
        usual = self.rules.usual_choice(self.fight, self.fighter.but(hold_fire=False), target)
        if self.fight.stage == ORDINARY and is_sensible(self.fight, self.fighter):
            best = self.rules.foreseen(self.fight, self.fighter.but(target=target, stays=True))
            usual = best if best and best.target == target else usual
        return as_before or self.possible(usual)

    @property
    def suggested(self) -> Choice:
        """What to offer as already chosen. It depends on nobody who is unseen."""
        rules, fight, fighter = self.rules, self.fight, self.fighter
        if fighter.target and fighter.target in fight.fighters and fight[fighter.target].unseen:
            fighter = fighter.but(target=None)
        if fight.calm:
            return self.chosen or Choice(OTHER)
        order = rules.standing_order(fight, fighter) if fight.stage == ORDINARY else None
        targets = likely_targets(fight, fighter)
        usual = rules.usual_choice(fight, fighter, targets[0]) if targets else None
        ready = self.plan or self.possible(order)
        if not ready and usual and not action_of(fight, usual).attacks:
            ready = self._way_to_a_shot(fighter)
        return ready or self.possible(usual) or rules.usual_choice(fight, fighter, None)

    def _way_to_a_shot(self, fighter: Fighter) -> Choice | None:
        """The place that a sensible man would make for, going by those whom everyone sees."""
        if self.fight.stage != ORDINARY or not is_sensible(self.fight, fighter):
            return None
        seen = {k: f for k, f in self.fight.fighters.items() if not f.unseen or k == fighter.id}
        best = self.rules.sensible_choice(replace(self.fight, fighters=seen), fighter)
        return self.possible(best) if best.place else None

    def usual_stance(self, option: Option) -> str | None:
        """The stance that he would take for this action, or else the one he takes to do nothing."""
        if not option.stances:
            return None
        rules, fight, fighter = self.rules, self.fight, self.fighter
        if option.targets:
            usual = rules.usual_choice(fight, fighter, option.targets[0])
            if usual.action == option.action:
                return usual.stance
        # Going to a place, and making for an exit, are done as a standing order would do them.
        on_his_way = fighter.but(heading=next(iter(option.places), None), flees_at=None)
        on_his_way = on_his_way.but(
            fleeing=not option.places and bool(nearest_exit(fight, fighter))
        )
        order = rules.standing_order(fight, on_his_way)
        if order and order.action == option.action:
            return order.stance
        return rules.usual_choice(fight, fighter, None).stance
