"""A round of the ordinary fight: sides take turns, and every attack hits."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from sixgun.core.dice import Dice
from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import ATTACK, Choice, Choices
from sixgun.rules.common.events import Beat, Did, Event, Noted, came_to_nothing
from sixgun.rules.common.interruptions import Pause, interrupted, on_entering
from sixgun.rules.common.morale import HALF_LOST, check_morale, half_lost
from sixgun.rules.common.orders import begin_round, joining, rouse, standing_order
from sixgun.rules.common.saves import save
from sixgun.rules.common.sense import Deed, Sense
from sixgun.rules.common.tactics import by_tactics, is_sensible, likely_targets, pick, pick_target
from sixgun.rules.common.targets import targets_of
from sixgun.rules.common.watching import HeldShots, set_off_by_entering, were_waiting
from sixgun.rules.odd.actions import go
from sixgun.rules.odd.attack import Attacked, attack_together
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.harm import TookTheWorst, land
from sixgun.rules.odd.sense import WITS, as_choice


def fight_round(fight: OddFight, choices: Choices, dice: Dice) -> Iterator[Beat]:
    due = {each.id: None for each in fight.fighters.values() if each.arrives}
    begun = begin_round(fight)
    for who in [who for who in fight.headcount.watchers if who in choices]:
        fight.put(fight[who].having_chosen(choices[who]))
    # The referee may play on with one side left, and then there is no fight to stop.
    contested, contested_in_sight = not fight.decided, not fight.decided_in_sight
    order, armed = turns(fight), dict(fight.fighters)
    asked = asked_in_mid_round(fight)
    fire = partial(fire_on_watch, fight, dice)
    yield begun
    yield from on_entering(fight, due, fire)
    for turn in order:
        if players := [who for who in asked.pop(armed[turn[0]].side, ()) if fight[who].takes_turn]:
            yield Pause("choose", *players)
        acting = [who for who in turn if fight[who].takes_turn]
        if (contested and fight.decided) or (contested_in_sight and fight.decided_in_sight):
            acting = [who for who in acting if acts_after_the_end(fight, who, choices.get(who))]
            if spared := [fight[who] for who in acting if _gives_up(fight, who, choices)]:
                yield [Did(each, "has no need to give up: the fight is won.") for each in spared]
                acting = [who for who in acting if fight[who] not in spared]
        if acting:
            about_to = partial(_about_to, fight, acting, choices)
            act = partial(take_turn, fight, acting, choices, armed, dice)
            yield from interrupted(fight, about_to, act, fire)
    if fight.house.morale:
        yield from check_morale(fight, dice, morale_triggers, nerve)


def asked_in_mid_round(fight: OddFight) -> dict[str, list[str]]:
    """The player characters of each side whose turn comes after that of someone in sight."""
    members = fight.sides()
    acting = [
        [each for each in members[side] if each.takes_turn and not each.hidden]
        for side in fight.turn_order()
    ]
    later = list(filter(None, acting))[1:]
    return {side[0].side: [each.id for each in side if each.player] for side in later}


def _about_to(fight: OddFight, acting: Sequence[str], choices: Choices) -> dict[str, Choice]:
    """Left to himself he is about to attack, if there is anyone, though he has not picked whom."""
    able = (fight[who] for who in acting if fight[who].takes_turn)
    plans = {f.id: choices.get(f.id) or standing_order(f) or _any_attack(fight, f) for f in able}
    return {who: plan for who, plan in plans.items() if plan}


def _any_attack(fight: OddFight, fighter: OddFighter) -> Choice | None:
    if not (fight.headcount.watchers and fighter.ready_slots() and likely_targets(fight, fighter)):
        return None
    intent = is_sensible(fight, fighter) and Sense(fight, fighter, WITS, fight.round).intent()
    return None if intent and intent.deed == Deed.WAIT else Choice(ATTACK)


def fire_on_watch(fight: OddFight, dice: Dice, shots: HeldShots) -> Iterator[Beat]:
    for who, _ in shots:
        fight.put(fight[who].but(fired_out_of_turn=True))
    return strike(fight, were_waiting(fight, shots), shots, dice)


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
    fight: OddFight,
    acting: Sequence[str],
    choices: Choices,
    armed: Mapping[str, OddFighter],
    dice: Dice,
) -> Iterator[Beat]:
    """`armed` has each as the round began, since a friend may have taken a weapon from him."""
    told: list[Event] = []
    attacking = []
    were_at = {who: fight[who].place for who in acting}
    for who in (who for who in acting if fight[who].takes_turn):
        fight.acted += (who,)
        choice = choices.get(who) or standing_order(fight[who])
        if choice and fight[who].fleeing:
            fight.put(fight[who].having_chosen(choice).but(heading=None))
        if choice and choice.weapon is not None:
            choice = replace(choice, weapon=fight[who].slot_now(armed[who], choice.weapon))
        choice = choice or use_sense(fight, who, told)
        if choice and not (action := action_of(fight, choice)).attacks:
            told += action.do(fight, fight[who], choice)
            continue
        via, nth = fight.places.get(choice.place or "") if choice else None, len(told)
        if via:
            told.append(go(fight, who, via.spot))
        if aimed := take_aim(fight, who, choice, dice, told):
            attacking.append((who, aimed))
        if via and via.hidden and fight[who].place != via.name:
            del told[nth]  # he only passed through, so it is still a secret
    if attacking and fight.headcount.watchers and (shots := set_off_by_entering(fight, were_at)):
        yield told
        yield from fire_on_watch(fight, dice, shots)
        told, attacking = [], [(who, aimed) for who, aimed in attacking if fight[who].standing]
    yield from strike(fight, told, attacking, dice)


def use_sense(fight: OddFight, who: str, told: list[Event]) -> Choice | None:
    """What a sensible man does, if he has anyone to think of. He may step into the open."""
    fighter = fight[who]
    if not (is_sensible(fight, fighter) and fighter.weapon and likely_targets(fight, fighter)):
        return None
    intent = Sense(fight, fighter, WITS, fight.round).intent()
    if intent.deed == Deed.CLOSE_IN and (target := fight[intent.target or ""]).place is None:
        told.append(go(fight, who, fight.spot(target)))
    return as_choice(fight, intent)


def strike(
    fight: OddFight, told: list[Event], attacking: Sequence[tuple[str, Choice]], dice: Dice
) -> Iterator[Beat]:
    """Roll and land attacks that are made at one moment, after what is told first."""
    attacks = attack_together(fight, attacking, dice)
    counting = highest_on_each(attacks) if fight.house.gang_up == "highest" else attacks
    told += attacks
    shots_at = Counter(attack.target.id for attack in attacks)
    if counting is not attacks:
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
    aim = Choice(chosen.action if chosen else ATTACK, chosen.weapon if chosen else None, target)
    if aim.action == ATTACK and aim.weapon is None:
        aim = replace(aim, weapon=next(iter(fighter.ready_slots()), None))
    weapon = action_of(fight, aim).weapon(fight.house, fighter, aim)
    if not (weapon and (target or fighter.aimed_at)):
        # Players are not told: the fight's going on would give away whoever is hidden.
        told.append(Noted(f"{fighter.name} sees nobody to attack.", aloud=""))
        return None
    if target and not fight.sees(fighter, fight[target]):
        if chosen is None:
            told.append(go(fight, who, fight.spot(fight[target])))
        elif not fighter.aimed_at:
            why = "does not attack: {} is out of sight."
            told.append(came_to_nothing(fighter, why, fight[target], "out_of_sight"))
            return None
    there = fight.spot(fight[targets_of(fighter, aim)[0]])
    if fight.places and weapon.hand_to_hand and fight.spot(fight[who]) != there:
        told.append(go(fight, who, there))
    return aim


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
