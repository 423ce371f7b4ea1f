"""What the shots of a standoff and a duel do in `arizona`: no attack roll, but wounds as usual."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sixgun.core.dice import Dice
from sixgun.core.story import Told, line
from sixgun.core.text import listed
from sixgun.rules.arizona.attack import after_attacking
from sixgun.rules.arizona.fight import ArizonaFight
from sixgun.rules.arizona.fighter import ArizonaFighter
from sixgun.rules.arizona.gunfight import give_up_the_helpless
from sixgun.rules.arizona.hits import roll_hits
from sixgun.rules.arizona.wounds import Hit, land
from sixgun.rules.common.choices import Choices
from sixgun.rules.common.duel import DuelWon, duel
from sixgun.rules.common.events import Announced, Audience, Beat, Event, Shot
from sixgun.rules.common.standoff import Firing, standoff
from sixgun.rules.common.targets import targets_of


def play_standoff(fight: ArizonaFight, choices: Choices, dice: Dice) -> Iterator[Beat]:
    return standoff(fight, choices, dice, fire, give_the_edge)


def fire(fight: ArizonaFight, told: Beat, firing: Firing, draw: int, dice: Dice) -> Iterator[Beat]:
    """Shots fired together are judged against the hp before them."""
    hits = [_spend(fight, who, aim.weapon, targets_of(fight[who], aim)[0]) for who, aim in firing]
    roll_hits(hits, fight.house, dice)
    beat = list(told)
    for (who, _), hit in zip(firing, hits, strict=True):
        beat += [Fired(fight[who], hit.target, hit, draw), land(fight, hit)]
    yield beat


def give_the_edge(fight: ArizonaFight, best_draws: dict[str, int]) -> list[Event]:
    """The side with the best DRAW, or each such side, is quicker in the next round."""
    best = max(best_draws.values(), default=None)
    fight.edge = tuple(side for side, draw in best_draws.items() if draw == best)
    fight.edge_round = fight.round + 1
    told = give_up_the_helpless(fight)
    sides = [side for side in fight.edge if side in fight.headcount.sides_in_sight]
    if sides and fight.fight_on and fight.house.standoff_edge and not fight.decided_in_sight:
        edge = f"{fight.house.standoff_edge:+} on First Shot in round {fight.edge_round}"
        text = f"The best DRAW gives {listed(sides)} {edge}."
        told.append(Announced(text, "quiet", says="quickest", words={"sides": listed(sides)}))
    return told


def play_duel(fight: ArizonaFight, choices: Choices, dice: Dice) -> Iterator[Beat]:
    yield from duel(fight, dice, shoot)
    if helpless := give_up_the_helpless(fight):
        yield helpless


def shoot(fight: ArizonaFight, told: Beat, wins: Sequence[DuelWon], dice: Dice) -> Iterator[Beat]:
    """The winner rolls a location, and his sum is the damage."""
    hits = [
        _spend(fight, win.shooter.id, fight[win.shooter.id].in_hand, win.target.id, win.damage)
        for win in wins
    ]
    roll_hits(hits, fight.house, dice)
    beat = list(told)
    for win, hit in zip(wins, hits, strict=True):
        win.location = hit.location or ""
        beat += [win, land(fight, hit)]
    yield beat


def _spend(fight: ArizonaFight, who: str, slot: int | None, target: str, damage: int = 0) -> Hit:
    """A shot needs no attack roll, and spends a cartridge."""
    shooter = fight.put(after_attacking(fight[who], slot or 0, fight.house))
    return Hit(fight[target], damage, shooter=shooter, weapon=shooter.weapons[slot or 0])


@dataclass
class Fired(Shot):
    shooter: ArizonaFighter
    target: ArizonaFighter
    hit: Hit
    draw: int

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.sees(self.shooter):
            melee = self.hit.weapon and self.hit.weapon.melee
            verb = "strikes" if melee else "fires"
            text = f"DRAW {self.draw}: {self.shooter.name} {verb} at {to.name(self.target)}."
        elif to.sees(self.target):
            text = f"A shot comes from somewhere at {self.target.name}."
        else:
            return
        yield line(text, "plain", self.cue(to, self.hit.weapon, self.hit.damage), part="hit")
        yield self.mark(to, self.hit.damage, self.hit.location)
