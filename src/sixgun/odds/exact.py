"""Which of a scene's figures can be had exactly."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from sixgun.odds.duel import sums_of
from sixgun.odds.figures import DuelChances
from sixgun.odds.odd.pair import pair_fates
from sixgun.odds.standoff import known_aims, shot_chances
from sixgun.odds.support import Unsupported
from sixgun.odds.tally import SHOT, Fate
from sixgun.rules.common.duel import duelists
from sixgun.rules.common.fight import DUEL, STANDOFF, AnyFight
from sixgun.rules.odd.fighter import OddFight


class Exact(NamedTuple):
    fates: Mapping[Fate, float]
    whole: bool  # if so, a fate that is left out cannot happen
    duel: DuelChances | None = None


def exact_figures(fight: AnyFight, last_round: int) -> Exact:
    """For a fight that goes on, and uses nothing but what `known` lists for its game."""
    sums, duel, shot = None, None, dict[Fate, float]()
    if fight.stage == DUEL and len(pair := duelists(fight)) == 2:
        sums = sums_of(fight)
        duel = sums.chances(*(fight[who].name for who in pair))
    if fight.stage == STANDOFF and (aims := known_aims(fight)) is not None:
        shot = {(SHOT, name): p for name, p in shot_chances(fight, aims).items()}
    if isinstance(fight, OddFight):
        with suppress(Unsupported):
            return Exact(shot | pair_fates(fight, sums, last_round), True, duel)
    return Exact(shot, False, duel)
