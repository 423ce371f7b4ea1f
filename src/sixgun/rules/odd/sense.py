"""The `sensible` tactics in `odd`: what a weapon promises, and what he then does."""

from sixgun.rules.common.choices import ATTACK, FLEE, PASS, Choice
from sixgun.rules.common.sense import Deed, Intent, Prospect, Wits
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.house import House

DASH = 24  # going is free, but he runs no more yards than these for the sake of cover


def prospect(man: OddFighter, slot: int, house: House, yards: float, cover: int) -> Prospect:
    """Cover brings any weapon down to one die, and he then still prefers the better."""
    if yards > man.reach_of(slot) or slot not in man.ready_slots():
        return Prospect()
    own = max(1, man.weapons[slot].damage.mean)
    harm = 100 * min(own, house.attacks["impaired"].mean) + own if cover else 100 * own
    return Prospect(max(1, round(harm)), slot)


WITS = Wits(
    prospect, lambda man: DASH, move_cost=0.05, gang_up=True
)  # no attack is wasted on the fallen


def as_choice(fight: OddFight, intent: Intent) -> Choice:
    """Wherever he goes, he attacks from there in the same turn."""
    if intent.deed in (Deed.WAIT, Deed.FLEE):
        return Choice(FLEE if intent.deed == Deed.FLEE else PASS)
    place = fight[intent.target or ""].place if intent.deed == Deed.CLOSE_IN else intent.place
    return Choice(ATTACK, intent.weapon.slot, intent.target, place=place)
