"""The `sensible` tactics in `arizona`: what a weapon promises, and what he then declares."""

from sixgun.rules.arizona.attack import ATTACK_DIE, BLAST_AC, HITS_AC_ZERO, attack_terms, level_term
from sixgun.rules.arizona.declare import CLOSE_IN, RELOAD, declare, if_able
from sixgun.rules.arizona.distance import range_band
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter
from sixgun.rules.arizona.house import ORDINARY_STANCE, RANGE_BANDS, RUN, House
from sixgun.rules.arizona.sums import added
from sixgun.rules.common.choices import ATTACK, FLEE, GO, PASS, Choice
from sixgun.rules.common.places import ARMS_REACH
from sixgun.rules.common.sense import Deed, Intent, Prospect, Sense, Wits

CAREFUL, EVADE = "careful", "evade"
HARD_SHOT = 12  # he takes careful aim if no more faces of the die than these would hit


def prospect(man: ArizonaFighter, slot: int, house: House, yards: float, cover: int) -> Prospect:
    """He cannot know another's AC, and takes it for the usual."""
    weapon = man.weapons[slot]
    if yards > weapon.reach or not man.can_use(weapon) or (weapon.empty and not weapon.reloads):
        return Prospect()

    def faces_that_hit(stance: str) -> int:
        declared = declare(man, Choice(ATTACK, slot, stance=stance), house)
        bonus = added(
            attack_terms(man, weapon, declared, 0 if weapon.blast else cover, yards, house)
        )
        needs = HITS_AC_ZERO - BLAST_AC + level_term(man, house)[1]
        return max(0, min(ATTACK_DIE, ATTACK_DIE + 1 + bonus - needs))

    stance = if_able(man, man.stance, house)
    faces = faces_that_hit(stance)
    has_time = yards > ARMS_REACH and house.low_totals == "last"
    if stance == ORDINARY_STANCE and faces <= HARD_SHOT and has_time:
        careful = if_able(man, CAREFUL, house)
        if (better := faces_that_hit(careful)) > faces:
            stance, faces = careful, better
    harm = round(100 * max(1, weapon.damage.mean) * faces / ATTACK_DIE)
    wasteful = not weapon.melee and range_band(weapon, yards) == RANGE_BANDS[-1]
    return Prospect(harm, slot, not weapon.empty, stance, wasteful and yards > ARMS_REACH)


WITS = Wits(prospect, lambda man: man.stride, move_cost=0.2)


def sensible_choice(fight: ArizonaFight, man: ArizonaFighter, round_: int) -> Choice:
    return as_choice(man, Sense(fight, man, WITS, round_).intent(), fight.house)


def as_choice(man: ArizonaFighter, intent: Intent, house: House) -> Choice:
    """He moves at a run, and keeps his head down while he reloads."""
    weapon, running = intent.weapon, if_able(man, RUN, house)
    match intent.deed:
        case Deed.ATTACK if weapon.loaded:
            return Choice(ATTACK, weapon.slot, intent.target, weapon.stance)
        case Deed.ATTACK:
            ducking = EVADE if house.low_totals == "last" else ORDINARY_STANCE
            return Choice(RELOAD, weapon.slot, stance=if_able(man, ducking, house))
        case Deed.GO:
            return Choice(GO, stance=running, place=intent.place)
        case Deed.CLOSE_IN:
            return Choice(CLOSE_IN, weapon.slot, intent.target, running)
        case Deed.FLEE:
            return Choice(FLEE, stance=running)
    return Choice(PASS, stance=ORDINARY_STANCE)
