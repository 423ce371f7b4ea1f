"""What each fighter is going to do, as far as anyone has said."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from zlib import crc32

from sixgun.referee.state import SavedScene
from sixgun.rules.common.choices import ATTACK, FLEE, GO, OTHER, SURRENDER, TEND, Choice, Option
from sixgun.rules.common.fight import ORDINARY, AnyFight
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
        made = filter(None, choices)
        return next((each for each in made if any(o.allows(each) for o in self.options)), None)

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
        stopped = last and last.action == GO and fighter.heading != last.place
        gave_up = last and last.action in (FLEE, SURRENDER)  # and yet he is in the fight
        if last and not (is_hostile(last) or stopped or gave_up) and self.possible(last):
            return last
        attack = self.scene.last_attacks.get(fighter.id)
        if attack is None or order:
            return None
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
        seen: Sequence[str] = [key for key in enemies if fight.sees(fighter, fight[key])]
        among = [fighter.target] if fighter.target in seen else by_tactics(fight, fighter, seen)
        return (
            among[crc32(f"{fighter.name}|{fight.round}".encode()) % len(among)] if among else None
        )

    def _reloading(self, weapon: int | None) -> Choice | None:
        """What can be done with a weapon that cannot attack, other than at someone."""
        if weapon is None or weapon in self.fighter.ready_slots():
            return None
        options = (each for each in self.options if each.weapon == weapon and not each.targets)
        return next((Choice(o.action, weapon, stance=self.usual_stance(o)) for o in options), None)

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
        usual = (rules.usual_choice(fight, fighter, t) for t in likely_targets(fight, fighter)[:1])
        return self.plan or self.possible(order, *usual) or rules.usual_choice(fight, fighter, None)

    def usual_stance(self, option: Option) -> str | None:
        """The stance that he would take for this action, or else the one he takes to do nothing."""
        if not option.stances:
            return None
        rules, fight, fighter = self.rules, self.fight, self.fighter
        usual = [rules.usual_choice(fight, fighter, each) for each in option.targets[:1]]
        on_the_way = (fighter.but(heading=each, flees_at=None) for each in option.places[:1])
        usual += filter(None, (rules.standing_order(fight, each) for each in on_the_way))
        idle = rules.usual_choice(fight, fighter, None)
        return next((each for each in usual if each.action == option.action), idle).stance


def is_hostile(choice: Choice) -> bool:
    """An attack, or closing in for one."""
    return choice.target is not None and choice.action != TEND


def is_closing(choice: Choice) -> bool:
    return is_hostile(choice) and choice.action != ATTACK


def is_enemy(target: Fighter, *, of: Fighter) -> bool:
    return target.counts and target.side != of.side


def change_target(scene: SavedScene, key: str, old: str, new: str) -> None:
    """In what a fighter is to repeat."""
    for repeated in (scene.last_choices, scene.last_attacks):
        if (last := repeated.get(key)) and last.target == old:
            repeated[key] = replace(last, target=new)


def make_peace(scene: SavedScene, before: AnyFight) -> None:
    """Nobody goes on attacking one who has ceased to be his enemy. He keeps weapon and stance."""
    for key, attack in scene.last_attacks.items():
        if attack.target and {key, attack.target} <= before.fighters.keys():
            was, now = (is_enemy(f[attack.target], of=f[key]) for f in (before, scene.fight))
            if was and not now:
                scene.last_attacks[key] = replace(attack, target=None)


def remember(scene: SavedScene, plans: dict[str, Choice | None], *, repeat: bool) -> None:
    """Keep this round's plans for the next. A target that a standoff never revealed is not."""
    for key, plan in plans.items():
        if plan and is_hostile(plan) and not scene.sealed:
            # Closing in is done at a run, which is no stance to go on shooting in.
            stance = plan.stance if plan.action == ATTACK else None
            scene.last_attacks[key] = replace(plan, stance=stance)
        elif not plan and (key in scene.choices or not repeat):
            scene.last_attacks.pop(key, None)
    scene.last_choices, scene.choices = {} if scene.sealed else plans, {}


def in_words(choice: Choice, fighter: Fighter, fight: AnyFight) -> str:
    """`attack Cole, revolver, hip`."""
    weapon = None if choice.weapon is None else fighter.weapons[choice.weapon].name
    parts = (_deed(choice, fight), weapon, choice.stance, *choice.modifiers, choice.location)
    return ", ".join(filter(None, parts))


def in_brief(choice: Choice, fight: AnyFight) -> str:
    """`attack Cole`, `close in on Cole`, `go to Street`."""
    return _deed(choice, fight, " on" if is_closing(choice) else "")


def _deed(choice: Choice, fight: AnyFight, on: str = "") -> str:
    what = choice.note if choice.action == OTHER and choice.note else choice.action
    if choice.target:
        what += f"{on} {fight[choice.target].name}"
    if choice.place:
        return f"go to {choice.place}" + ("" if choice.action == GO else f", and {what}")
    return what
