"""The standoff and the duel in a batch of fights. Each game says what a shot does."""

from collections.abc import Callable

import numpy as np

from sixgun.odds.batch import Batch
from sixgun.odds.duel import is_on, sums_of
from sixgun.odds.lookup import Numbers
from sixgun.odds.tactics import Tactics
from sixgun.odds.tally import SHOT
from sixgun.rules.common.duel import duelists
from sixgun.rules.common.saves import SAVE_DIE, draw
from sixgun.rules.common.standoff import usual_aim

NO_DRAW = -1


def standoff(batch: Batch, tactics: Tactics, fire: Callable[[Numbers, Numbers], None]) -> Numbers:
    """`fire` takes the shooters and victims of one DRAW. Gives each side's best DRAW."""
    present = batch.in_fight()
    fighters, fights = batch.split(present)
    targets = tactics.aim_anywhere(fighters, fights, batch.foes(fighters, fights))
    by_face = [[draw(face + 1, each.dex) for face in range(SAVE_DIE)] for each in batch.cast]
    draws = np.array([[NO_DRAW if each is None else each for each in row] for row in by_face])
    draws = draws[fighters, batch.dice.below(SAVE_DIE, present, "DEX save")]
    willing = np.array([bool(usual_aim(each, "anyone").target) for each in batch.cast])
    fires_at = np.where(willing[fighters] & (targets != batch.nobody), draws, NO_DRAW)

    shot = np.zeros_like(batch.stands)
    for level in range(fires_at.max(initial=NO_DRAW), NO_DRAW, -1):
        firing = np.flatnonzero(fires_at == level)
        firing = firing[~shot[present[firing]]]
        victims = targets[firing] * batch.size + fights[firing]
        shot[victims] = True
        batch.rouse(victims)
        fire(present[firing], victims)
    batch.count(SHOT, shot)
    batch.tally.turns += len(present)

    best = np.full((len(batch.sides), batch.size), NO_DRAW)
    draws[batch.hidden[present]] = NO_DRAW
    np.maximum.at(best.reshape(-1), batch.side[fighters] * batch.size + fights, draws)
    return best


def duel(batch: Batch, shoot: Callable[[Numbers, Numbers, Numbers], None]) -> None:
    """`shoot` takes the winners, their victims and their sums, drawn from the exact chances."""
    if not is_on(batch.fight):
        return
    sums, pair = sums_of(batch.fight), [batch.numbers[who] for who in duelists(batch.fight)]
    endings = batch.dice.choose(np.concatenate(sums), np.arange(batch.size), "duel")
    ending, total = np.divmod(endings, len(sums[0]))
    winner, fights = np.nonzero(np.array([ending != 1, ending != 0]) & (total > 0))
    shooters, victims = (np.array([pair, pair[::-1]])[:, winner]) * batch.size + fights
    batch.rouse(victims)
    shoot(shooters, victims, total[fights])
    batch.tally.turns += 2 * batch.size
