"""A round of the ordinary fight: sides take turns, and every attack hits."""

from collections.abc import Iterator, Sequence

from sixgun.core.dice import Dice
from sixgun.rules.common.choices import ATTACK, PASS, Choice, Choices, act_peacefully
from sixgun.rules.common.events import Beat, Did, Event, found_nobody, round_begun
from sixgun.rules.common.morale import HALF_LOST, check_morale, half_lost
from sixgun.rules.common.tactics import pick_target
from sixgun.rules.odd.attack import Attacked, attack_together
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.harm import land
from sixgun.rules.odd.saves import save


def usual_attack(target: str | None) -> Choice:
    return Choice(ATTACK, 0, target) if target else Choice(PASS)


def fight_round(fight: OddFight, choices: Choices, dice: Dice) -> Iterator[Beat]:
    contested = not fight.decided  # the referee may play on with one side left, to tend the fallen
    acting = turns(fight)
    yield [round_begun(fight.round)]
    for names in acting:
        if contested and fight.decided:
            return
        yield from take_turn(fight, [name for name in names if fight.stands(name)], choices, dice)
    if fight.house.morale:
        yield from check_morale(fight, dice, morale_triggers, nerve)


def turns(fight: OddFight) -> list[list[str]]:
    """Who acts when: one by one, or a side at once if only its highest rolls count."""
    members = fight.sides()
    sides = [[each.id for each in members[side]] for side in fight.turn_order()]
    if fight.house.gang_up == "highest":
        return sides
    return [[name] for side in sides for name in side]


def take_turn(
    fight: OddFight, names: Sequence[str], choices: Choices, dice: Dice
) -> Iterator[Beat]:
    told: list[Event] = []
    attacking = []
    for name in names:
        fighter = fight[name]
        choice = choices.get(name) or Choice(ATTACK, 0)
        if choice.action != ATTACK:
            told.append(act_peacefully(fight, fighter, choice))
        elif fighter.aimed_at or fight.stands(choice.target):
            attacking.append((name, choice))
        # A target is picked on one's turn, so one chosen earlier who has fallen costs no attack.
        elif target := pick_target(fight, fighter, dice):
            attacking.append((name, Choice(ATTACK, choice.weapon, target)))
        else:
            told.append(found_nobody(fighter))
    attacks = attack_together(fight, attacking, dice)
    counting = highest_on_each(attacks)
    told += attacks
    told += [
        Did(each.target, "takes only the highest of these rolls.", tone="quiet")
        for each in counting
        if sum(other.target.id == each.target.id for other in attacks) > 1
    ]
    yield from land(fight, told, [attack.hit for attack in counting], dice)


def highest_on_each(attacks: Sequence[Attacked]) -> list[Attacked]:
    best: dict[str, Attacked] = {}
    for attack in attacks:
        if attack.hit.damage > best.setdefault(attack.target.id, attack).hit.damage:
            best[attack.target.id] = attack
    return list(best.values())


def morale_triggers(members: Sequence[OddFighter]) -> list[str]:
    if len(members) == 1:
        return ["alone at 0 HP"] if members[0].hp == 0 else []
    return [HALF_LOST] if half_lost(members) else []


def nerve(leader: OddFighter, trigger: str, dice: Dice) -> tuple[bool, str]:
    saved = save(leader, "WIL", dice, trigger)
    return saved.passed, saved.sum
