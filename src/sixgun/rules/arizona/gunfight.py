"""A round of a gunfight: declare, roll First Shot, and act from the highest total down."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from types import MappingProxyType

from sixgun.core.dice import Dice, handful, shown
from sixgun.rules.arizona.attack import Attack, roll_attacks
from sixgun.rules.arizona.declare import Declared, declare, standing_order, usual_choice
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter
from sixgun.rules.arizona.first_shot import FirstShotRolled, Timed, first_shot, too_slow
from sixgun.rules.arizona.modifiers import with_declared
from sixgun.rules.arizona.sense import sensible_choice
from sixgun.rules.arizona.turn import TimedAction, Turn, can_act, is_out
from sixgun.rules.arizona.wounds import land
from sixgun.rules.common.choices import GO, PASS, Choice, Choices
from sixgun.rules.common.events import ActedTogether, Beat, Did, Event
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.interruptions import interrupted, on_entering
from sixgun.rules.common.morale import HALF_LOST, check_morale, half_lost, losses
from sixgun.rules.common.orders import begin_round, joining, rouse
from sixgun.rules.common.tactics import is_sensible, pick_target
from sixgun.rules.common.watching import HeldShots, were_waiting

MORALE_DICE = (6, 6)


def gunfight_round(fight: ArizonaFight, choices: Choices, dice: Dice) -> Iterator[Beat]:
    due = {each.id: None for each in fight.fighters.values() if each.arrives}
    begun = begin_round(fight)
    plans = {}
    for fighter in [each for each in fight.fighters.values() if each.takes_turn]:
        if declared := declaration(fight, fighter, choices.get(fighter.id), dice):
            plans[fighter.id] = declared
    groups = first_shot(fight, plans, dice)
    yield [*begun, FirstShotRolled(groups)]
    fire = partial(fire_on_watch, fight, plans, dice)
    yield from on_entering(fight, due, fire)
    # Most rounds have only shots and moves, which nothing interrupts.
    plain = not fight.headcount.watchers and all(
        isinstance(each.action, TimedAction) for each in plans.values()
    )
    for group in groups:
        if plain:
            yield act_together(fight, group, plans, dice)
        else:
            act = partial(_as_beats, fight, group, plans, dice)
            yield from interrupted(fight, partial(_about_to, fight, group), act, fire)
    for who, plan in plans.items():
        if plan.sensible and plan.choice.place:  # he is under no order to get there
            fight.put(fight[who].but(heading=None))
    if helpless := give_up_the_helpless(fight, plans):
        yield helpless
    if fight.house.morale:
        yield from check_morale(fight, dice, morale_triggers, nerve)


def _as_beats(
    fight: ArizonaFight, group: Sequence[Timed], plans: Mapping[str, Declared], dice: Dice
) -> list[Beat]:
    return [act_together(fight, group, plans, dice)]


def _about_to(fight: ArizonaFight, group: Sequence[Timed]) -> dict[str, Choice]:
    return _acting(fight, [each for each in group if not too_slow(each.total, fight.house)])


def fire_on_watch(
    fight: ArizonaFight, plans: Mapping[str, Declared], dice: Dice, shots: HeldShots
) -> Iterator[Beat]:
    """Watchers fire together, each an ordinary attack, and have then had their turn."""
    group = [
        Timed(fight[who], declare(fight[who], shot, fight.house), 0, (), 1) for who, shot in shots
    ]
    beat = [*were_waiting(fight, shots), *act_together(fight, group, plans, dice)]
    for who, _ in shots:
        fight.put(fight[who].but(fired_out_of_turn=True))
    yield beat


def declaration(
    fight: ArizonaFight, fighter: ArizonaFighter, chosen: Choice | None, dice: Dice
) -> Declared | None:
    """Left to himself, one who stays and can attack nobody does nothing, and rolls nothing."""
    if choice := chosen or standing_order(fighter, fight.house):
        return commit(fight, fighter, choice)
    if sensible := is_sensible(fight, fighter):
        choice = sensible_choice(fight, fighter, fight.round)
    else:
        choice = usual_choice(fight, fighter, pick_target(fight, fighter, dice))
    if fighter.stays and choice.action == PASS:
        return None
    declared = commit(fight, fighter, choice)
    declared.sensible = sensible
    return declared


def commit(fight: ArizonaFight, fighter: ArizonaFighter, choice: Choice) -> Declared:
    """He has the modifiers that he declares all round, and is heading only where he now says."""
    heading = choice.place if choice.action == GO else None
    if choice.modifiers or heading != fighter.heading or fighter.watching or fighter.fleeing:
        fighter = with_declared(fighter.having_chosen(choice), choice.modifiers, fight.house)
        fighter = fight.put(fighter.but(heading=heading))
    return declare(fighter, choice, fight.house)


def act_together(
    fight: ArizonaFight, group: Sequence[Timed], plans: Mapping[str, Declared], dice: Dice
) -> Beat:
    """All act on the state as it was before their group, and then all their hits land."""
    tied = _acting(fight, group) if len(group) > 1 else {}
    attacks: list[Attack] = []
    turns = [Turn(fight, each, plans, tied, dice) for each in group]
    for turn in turns:
        attacks += turn.attacks
    if attacks:
        roll_attacks(attacks, fight.house, dice)
    for turn in turns:
        fight.acted += (fight.put(turn.fighter).id,)
    for turn in turns:
        if turn.shared:
            turn.events += turn.declared.action.do(fight, fight[turn.fighter.id], turn.choice)
    roused = rouse(fight, _attacked(attacks)) if attacks else []
    told: list[Event] = []
    if tied:
        told.append(ActedTogether([turn.fighter for turn in turns if not turn.lost]))
    for turn in turns:
        for event in turn.events:
            told.append(event)
            if isinstance(event, Attack) and event.wounds:
                told += [land(fight, hit) for hit in event.wounds]
    return told + joining(fight, roused) if roused else told


def _acting(fight: ArizonaFight, group: Sequence[Timed]) -> dict[str, Choice]:
    return {
        each.fighter.id: each.declared.choice
        for each in group
        if can_act(fighter := fight[each.fighter.id], each.declared) and not is_out(fighter, each)
    }


def _attacked(attacks: Sequence[Attack]) -> Iterator[ArizonaFighter]:
    """The targets, and those whom a blast is seen to hurt."""
    for attack in attacks:
        yield attack.target
        for hit in attack.wounds:
            if not hit.target.hidden:
                yield hit.target


def give_up_the_helpless(
    fight: ArizonaFight, plans: Mapping[str, Declared] = MappingProxyType({})
) -> list[Event]:
    """While the fight is undecided, all who have no weapon that they can use yield.

    Not so one who is running for it, holds a hostage, or chose to use his fists this round.
    """
    helpless = [
        each
        for each in fight.standing()
        if not (each.usable() or (fight.decided if each.hidden else fight.decided_in_sight))
        and not (each.fleeing or each.captive)
        and not (
            (plan := plans.get(each.id))
            and plan.choice.weapon is None
            and plan.action.attacks
            and each.has_a_hand
        )
    ]
    return [
        Did(
            fight.put(each.but(status=Status.YIELDED)),
            "can use no weapon, and yields.",
            says="helpless",
        )
        for each in helpless
    ]


def morale_triggers(members: Sequence[ArizonaFighter]) -> list[str]:
    first = ["first loss"] if losses(members) else []
    return first + ([HALF_LOST] if half_lost(members) else [])


def nerve(leader: ArizonaFighter, trigger: str, dice: Dice) -> tuple[bool, str]:
    faces = dice.roll(handful(leader.id, MORALE_DICE, f"morale, {trigger}"))
    rolled = f"{' + '.join(map(shown, faces))} = {sum(faces)} against {leader.morale}"
    return sum(faces) <= leader.morale, rolled
