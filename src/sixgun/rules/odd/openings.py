"""What the shots of a standoff and a duel do in `odd`, and the order of the fight that follows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sixgun.core.dice import Dice
from sixgun.core.story import Told, line
from sixgun.rules.common.choices import Choices
from sixgun.rules.common.duel import DuelWon, duel
from sixgun.rules.common.events import Audience, Beat, Event
from sixgun.rules.common.standoff import Firing, standoff
from sixgun.rules.odd.attack import attack_together
from sixgun.rules.odd.fighter import OddFight
from sixgun.rules.odd.harm import Hit, land
from sixgun.rules.odd.house import House


def play_standoff(fight: OddFight, choices: Choices, dice: Dice) -> Iterator[Beat]:
    return standoff(fight, choices, dice, fire, favour_the_quick)


def fire(fight: OddFight, told: Beat, firing: Firing, draw: int, dice: Dice) -> Iterator[Beat]:
    attacks = attack_together(fight, firing, dice, draw)
    return land(fight, [*told, *attacks], [attack.hit for attack in attacks], dice)


def favour_the_quick(fight: OddFight, best_draws: dict[str, int]) -> list[Event]:
    """Sides take their turns in the order of their best DRAW. Those with none come last."""
    fight.favoured = tuple(best_draws)
    return [OrderSet(fight.copy())] if fight.fight_on else []


def play_duel(fight: OddFight, choices: Choices, dice: Dice) -> Iterator[Beat]:
    return duel(fight, dice, shoot)


def shoot(fight: OddFight, told: Beat, wins: Sequence[DuelWon], dice: Dice) -> Iterator[Beat]:
    for win in wins:
        fight.put(fight[win.shooter.id].but(shots=win.shooter.shots + 1))
    hits = [duel_hit(win.target.id, win.damage, win.shooter.id, fight.house) for win in wins]
    return land(fight, [*told, *wins], hits, dice)


def duel_hit(target: str, damage: int, shooter: str, house: House) -> Hit:
    return Hit(target, damage, shooter, house.duel_armour, skips_hp=house.duel_damage == "str")


@dataclass
class OrderSet(Event):
    fight: OddFight

    def tell(self, to: Audience) -> Iterator[Told]:
        seen = {each.side for each in self.fight.standing() if to.sees(each)}
        sides = [side for side in self.fight.turn_order() if side in seen]
        if len(sides) > 1:
            text = f"The fight goes on, by best DRAW: {', then '.join(sides)}."
            yield line(text, "quiet", to.cue("quickest", sides=sides[0]))
