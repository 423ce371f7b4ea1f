"""A round of a gunfight: declare, roll First Shot, and act from the highest total down."""

from collections.abc import Iterator, Mapping, Sequence

from sixgun.core.dice import Dice, handful, shown
from sixgun.rules.arizona.attack import Attack, damage_of, location_of, roll_attacks
from sixgun.rules.arizona.declare import Declared, declare, usual_choice
from sixgun.rules.arizona.fighter import ArizonaFight, ArizonaFighter
from sixgun.rules.arizona.first_shot import FirstShotRolled, Place, first_shot
from sixgun.rules.arizona.turn import Turn
from sixgun.rules.arizona.wounds import Wounded, take_hit
from sixgun.rules.common.choices import Choices, act_peacefully
from sixgun.rules.common.events import ActedTogether, Beat, Did, Event, round_begun
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.morale import HALF_LOST, check_morale, half_lost, losses
from sixgun.rules.common.tactics import pick_target

MORALE_DICE = (6, 6)


def gunfight_round(fight: ArizonaFight, choices: Choices, dice: Dice) -> Iterator[Beat]:
    plans = {}
    for fighter in fight.standing():
        choice = choices.get(fighter.id) or usual_choice(
            fight, fighter, pick_target(fight, fighter, dice)
        )
        plans[fighter.id] = declare(fighter, choice, fight.house)
    groups = first_shot(fight, plans, dice)
    yield [round_begun(fight.round), FirstShotRolled(groups)]
    for group in groups:
        yield act_together(fight, group, plans, dice)
    if helpless := give_up_the_helpless(fight):
        yield helpless
    if fight.house.morale:
        yield from check_morale(fight, dice, morale_triggers, nerve)


def act_together(
    fight: ArizonaFight, group: Sequence[Place], plans: Mapping[str, Declared], dice: Dice
) -> Beat:
    """All act on the state as it was before their group, and then all their hits land."""
    turns = [Turn(fight, place, plans, dice) for place in group]
    attacks = [event for turn in turns for event in turn.events if isinstance(event, Attack)]
    roll_attacks(attacks, fight.house, dice)
    for turn in turns:
        fight.put(turn.fighter)
    for turn in turns:
        if turn.peaceful:
            turn.events.append(act_peacefully(fight, turn.fighter, turn.choice))
    told: list[Event] = [ActedTogether([turn.fighter for turn in turns if not turn.lost])]
    for event in (event for turn in turns for event in turn.events):
        told.append(event)
        if isinstance(event, Attack) and event.hits:
            told.append(land(fight, event))
    return told


def land(fight: ArizonaFight, attack: Attack) -> Event:
    face, house = attack.location_face, fight.house
    location = None if face is None else location_of(face, house)
    damage = damage_of(attack.weapon, attack.damage_faces)
    before = fight[attack.target.id]
    after = fight.put(take_hit(before, location, damage, attack.target.hp, house))
    return Wounded(before, after, location, damage, attack)


def give_up_the_helpless(fight: ArizonaFight) -> Beat:
    """While the fight is undecided, all who have no weapon that they can use yield."""
    helpless = [] if fight.decided else [each for each in fight.standing() if not each.usable()]
    return [
        Did(fight.put(each.but(status=Status.YIELDED)), "can use no weapon, and yields.")
        for each in helpless
    ]


def morale_triggers(members: Sequence[ArizonaFighter]) -> list[str]:
    first = ["first loss"] if losses(members) else []
    return first + ([HALF_LOST] if half_lost(members) else [])


def nerve(leader: ArizonaFighter, trigger: str, dice: Dice) -> tuple[bool, str]:
    faces = dice.roll(handful(leader.id, MORALE_DICE, f"morale, {trigger}"))
    rolled = f"{' + '.join(map(shown, faces))} = {sum(faces)} against {leader.morale}"
    return sum(faces) <= leader.morale, rolled
