"""Which of a scene's figures can be had exactly."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sixgun.odds.figures import DuelChances
from sixgun.odds.odd.duel import sums_of
from sixgun.odds.odd.pair import pair_fates, pair_of
from sixgun.odds.odd.standoff import known_aims, shot_chances
from sixgun.odds.support import Unsupported
from sixgun.odds.tally import SHOT, Fate
from sixgun.rules.common.duel import duelists
from sixgun.rules.common.fight import DUEL, STANDOFF
from sixgun.rules.odd.fighter import OddFight


class Exact(NamedTuple):
    fates: Mapping[Fate, float]
    whole: bool  # if so, a fate that is left out cannot happen
    duel: DuelChances | None = None


def exact_figures(fight: Any, last_round: int) -> Exact:
    """For a fight that goes on, and uses nothing but what `known` lists."""
    if not isinstance(fight, OddFight):
        return Exact({}, whole=False)
    sums = sums_of(fight) if fight.stage == DUEL else None
    duel = sums.chances(*(fight[who].name for who in duelists(fight))) if sums else None
    shot: dict[Fate, float] = {}
    if fight.stage == STANDOFF and (aims := known_aims(fight)) is not None:
        shot = {(SHOT, name): p for name, p in shot_chances(fight, aims).items()}
    if pair := pair_of(fight, last_round):
        with suppress(Unsupported):
            return Exact(shot | pair_fates(fight, pair, sums, last_round), True, duel)
    return Exact(shot, False, duel)
