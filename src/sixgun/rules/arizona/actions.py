"""The actions that only `arizona` has, or that it plays in its own way."""

from collections.abc import Iterator

from sixgun.core.text import counted
from sixgun.rules.arizona import distance, modifiers
from sixgun.rules.arizona.declare import CLOSE_IN, RELOAD
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter, ArizonaWeapon
from sixgun.rules.arizona.house import House
from sixgun.rules.arizona.turn import TimedAction, Turn
from sixgun.rules.common.actions import Attacking, register
from sixgun.rules.common.choices import ATTACK, GO, Choice, Option
from sixgun.rules.common.events import Did, Event
from sixgun.rules.common.fighter import Weapon
from sixgun.rules.common.place_changes import advanced, put_at
from sixgun.rules.common.places import ARMS_REACH
from sixgun.rules.common.targets import elsewhere, others

FISTS = "fists"


class TimedAttack(TimedAction, Attacking[ArizonaFight, ArizonaFighter]):
    def play(self, turn: Turn) -> None:
        turn.attack()


@register
class MakeAttack(TimedAttack):
    name = ATTACK

    def offers(self, fight: ArizonaFight, fighter: ArizonaFighter) -> Iterator[Option]:
        targets = others(fight, fighter)
        for slot in fighter.ready_slots():
            if in_reach := tuple(fight.within(fighter, targets, fighter.weapons[slot].reach)):
                yield Option(ATTACK, slot, in_reach)

    def readying(
        self, fight: ArizonaFight, fighter: ArizonaFighter, choice: Choice
    ) -> Choice | None:
        """He reloads the gun if it is empty, and the other too if he was firing two."""
        slot = choice.weapon or 0
        declared = modifiers.with_declared(fighter, choice.modifiers, fight.house)
        if fighter.weapons[slot].empty:
            return Choice(RELOAD, slot)
        if any(each.guns > 1 for each in declared.modifiers):
            other = modifiers.other_gun(fighter, slot)
            if other is not None and fighter.weapons[other].empty:
                return Choice(RELOAD, other)
        return None


@register
class Reload(TimedAction):
    name = RELOAD
    in_the_calm = True

    def offers(self, fight: ArizonaFight, fighter: ArizonaFighter) -> Iterator[Option]:
        return (Option(RELOAD, slot) for slot in fighter.usable() if fighter.weapons[slot].spent)

    def do(self, fight: ArizonaFight, fighter: ArizonaFighter, choice: Choice) -> list[Event]:
        loaded = fight.put(fighter.with_spent(choice.weapon or 0, 0))
        return [
            Did(loaded, f"reloads the {fighter.weapons[choice.weapon or 0].name}.", says="reloads")
        ]

    def play(self, turn: Turn) -> None:
        weapon = turn.weapon
        turn.fighter = turn.fighter.with_spent(turn.slot or 0, weapon.spent - weapon.reloads)
        turn.did(f"reloads the {weapon.name}.", "reloads")


@register
class CloseIn(TimedAction):
    name = CLOSE_IN
    phrase = "close in on {target}"
    hostile = moves = repeats_unasked = True

    def offers(self, fight: ArizonaFight, fighter: ArizonaFighter) -> Iterator[Option]:
        if fighter.move_now and (targets := others(fight, fighter)):
            carried: list[int | None] = [*fighter.usable()] or [None]
            yield from (Option(CLOSE_IN, slot, targets) for slot in carried)

    def play(self, turn: Turn) -> None:
        fight, fighter = turn.fight, turn.fighter
        target = fight[turn.choice.target or ""]
        mutual = turn.is_also(target, CLOSE_IN, fighter.id)
        if spot := mutual and distance.meeting(fight, fighter, target):
            turn.fighter, target = fighter.moved_to(spot), target.moved_to(spot)
            turn.met = target
        else:
            turn.fighter = distance.close_in(fight, fighter, target)
        yards = max(fight.yards(turn.fighter, target), distance.least_gap(fight))
        turn.did(f"closes to {counted(yards, 'yard')} from {{}}.", "closes", target)
        if self.may_strike(turn.declared.weapon) and turn.reaches(target):
            turn.attack()

    def may_strike(self, weapon: Weapon | None) -> bool:
        return isinstance(weapon, ArizonaWeapon) and weapon.melee


@register
class Go(TimedAction):
    name = GO
    phrase = "go to {place}"
    moves = in_the_calm = True

    def do(self, fight: ArizonaFight, fighter: ArizonaFighter, choice: Choice) -> list[Event]:
        put_at(fight, fighter.id, choice.place or "")
        return [Did(fighter, f"goes to {choice.place}.", says="goes", place=choice.place)]

    def offers(self, fight: ArizonaFight, fighter: ArizonaFighter) -> Iterator[Option]:
        if fighter.move_now and (places := elsewhere(fight, fighter)):
            yield Option(GO, places=places)

    def play(self, turn: Turn) -> None:
        fight = turn.fight
        place = fight.places.get(turn.choice.place or "")
        if place is None:
            turn.lose("has nowhere to go: that place is no longer on the map.")
            return
        turn.fighter = advanced(fight, turn.fighter, place, turn.fighter.stride)
        if turn.fighter.heading:
            left = counted(fight.yards(turn.fighter, turn.fighter.moved_to(place.spot)), "yard")
            turn.did(f"heads for {place.name}, with {left} to go.", "heads_for", place=place.name)
        else:
            turn.did(f"reaches {place.name}.", "reaches", place=place.name)

    def repeats(self, fighter: ArizonaFighter, choice: Choice) -> bool:
        """Until he is there, or is stopped."""
        return fighter.heading == choice.place


@register
class BackAway(TimedAction):
    name = "back away"
    moves = repeats_if_asked = True

    def offers(self, fight: ArizonaFight, fighter: ArizonaFighter) -> Iterator[Option]:
        if fighter.move_now:
            yield Option(self.name)

    def play(self, turn: Turn) -> None:
        fight, fighter = turn.fight, turn.fighter
        enemy = next((fight[e] for e in fight.nearest(fighter, fight.enemies(fighter.side))), None)
        both = enemy is not None and turn.is_also(enemy, self.name, None)
        turn.fighter = distance.back_away(fight, fighter, enemy, both)
        turn.did(f"backs away {counted(fighter.stride, 'yard')}.", "backs_away")


@register
class Punch(TimedAttack):
    """For someone who has no fists on his sheet."""

    name = "punch"

    def offers(self, fight: ArizonaFight, fighter: ArizonaFighter) -> Iterator[Option]:
        free_hand = fighter.sound_arms > bool(fighter.captive)
        able = free_hand and FISTS in fight.house.weapons and FISTS not in fighter.weapon_names
        if able and (near := tuple(fight.within(fighter, others(fight, fighter), ARMS_REACH))):
            yield Option(self.name, targets=near)

    def weapon(self, house: House, fighter: ArizonaFighter, choice: Choice | Option) -> Weapon:
        return ArizonaWeapon(FISTS, **house.weapons[FISTS])
