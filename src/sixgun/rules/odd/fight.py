"""A round of the ordinary fight: sides take turns, and every attack hits."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sixgun.core.dice import Dice
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import ATTACK, Choice, Choices
from sixgun.rules.common.events import Beat, Did, Event, came_to_nothing, found_nobody
from sixgun.rules.common.morale import HALF_LOST, check_morale, half_lost
from sixgun.rules.common.orders import begin_round, joining, rouse, standing_order
from sixgun.rules.common.saves import save
from sixgun.rules.common.tactics import by_tactics, pick, pick_target
from sixgun.rules.odd.actions import go
from sixgun.rules.odd.attack import Attacked, attack_together
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.harm import TookTheWorst, land


def fight_round(fight: OddFight, choices: Choices, dice: Dice) -> Iterator[Beat]:
    begun = begin_round(fight)
    # The referee may play on with one side left, and then there is no fight to stop.
    contested, contested_in_sight = not fight.decided, not fight.decided_in_sight
    order = turns(fight)
    yield begun
    for turn in order:
        acting = [who for who in turn if fight[who].takes_turn]
        if (contested and fight.decided) or (contested_in_sight and fight.decided_in_sight):
            acting = [who for who in acting if acts_after_the_end(fight, who, choices.get(who))]
            if spared := [fight[who] for who in acting if _gives_up(fight, who, choices)]:
                yield [Did(each, "has no need to give up: the fight is won.") for each in spared]
                acting = [who for who in acting if fight[who] not in spared]
        yield from take_turn(fight, acting, choices, dice)
    if fight.house.morale:
        yield from check_morale(fight, dice, morale_triggers, nerve)


def turns(fight: OddFight) -> list[list[str]]:
    """Who acts when: one by one, or a side at once if only its highest rolls count."""
    members = fight.sides()
    sides = [[each.id for each in members[side]] for side in fight.turn_order()]
    if fight.house.gang_up == "highest":
        return sides
    return [[who] for side in sides for who in side]


def acts_after_the_end(fight: OddFight, who: str, chosen: Choice | None) -> bool:
    """The shooting stops the moment one side is left in sight, but for a fight with the hidden."""
    fighter = fight[who]
    if chosen and action_of(fight, chosen).outlasts_the_fight:
        return True
    hunts = not chosen and fight.stands(fighter.target) and fight[fighter.target or ""].hidden
    return not fight.decided and (fighter.hidden or hunts)


def _gives_up(fight: OddFight, who: str, choices: Choices) -> bool:
    """Not while someone unseen is still firing: there is then good reason to."""
    gives_up = who in choices and action_of(fight, choices[who]).gives_up
    return gives_up and not (fight[who].hidden or fight.under_unseen_fire)


def take_turn(
    fight: OddFight, acting: Sequence[str], choices: Choices, dice: Dice
) -> Iterator[Beat]:
    fight.acted += tuple(acting)
    told: list[Event] = []
    attacking = []
    for who in acting:
        choice = choices.get(who) or standing_order(fight[who])
        if choice and not (action := action_of(fight, choice)).attacks:
            told += action.do(fight, fight[who], choice)
            continue
        if choice and choice.place in fight.places:
            told.append(go(fight, who, fight.places[choice.place].spot))
        if aimed := take_aim(fight, who, choice, dice, told):
            attacking.append((who, aimed))
    attacks = attack_together(fight, attacking, dice)
    counting = highest_on_each(attacks)
    told += attacks
    shots_at = Counter(attack.target.id for attack in attacks)
    told += [TookTheWorst(each.target) for each in counting if shots_at[each.target.id] > 1]
    roused = rouse(fight, (attack.target for attack in attacks))
    yield from land(fight, told, [attack.hit for attack in counting], dice)
    if joined := joining(fight, roused):
        yield joined


def take_aim(
    fight: OddFight, who: str, chosen: Choice | None, dice: Dice, told: list[Event]
) -> Choice | None:
    """His attack, at a target picked now if need be; or none, with the reason added to `told`."""
    fighter = fight[who]
    if chosen and fight.stands(chosen.target):
        target = chosen.target
    elif chosen and fight.places:
        # One chosen earlier who has fallen costs no attack, but nobody is moved unasked.
        seen = fight.attackable(fighter, fight.enemies(fighter.side))
        target = pick(dice, fighter, by_tactics(fight, fighter, seen))
    else:
        target = pick_target(fight, fighter, dice)
    if not (fighter.weapons and (target or fighter.aimed_at)):
        told.append(found_nobody(fighter))
        return None
    if target and not fight.sees(fighter, fight[target]):
        if chosen is None:
            told.append(go(fight, who, fight.spot(fight[target])))
        elif not fighter.aimed_at:
            why = "does not attack: {} is out of sight."
            told.append(came_to_nothing(fighter, why, fight[target], "out_of_sight"))
            return None
    return Choice(ATTACK, chosen.weapon if chosen else 0, target)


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
