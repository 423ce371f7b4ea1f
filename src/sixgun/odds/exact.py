"""Which of a scene's figures can be had exactly."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sixgun.odds.figures import DuelChances
from sixgun.odds.odd.duel import sums_of
from sixgun.odds.odd.pair import pair_fates, pair_of
from sixgun.odds.odd.standoff import known_aims, shot_chances
from sixgun.odds.tally import SHOT, BeyondTables, Fate, fates
from sixgun.rules.odd.duel import DUEL, duelists
from sixgun.rules.odd.house import House
from sixgun.rules.odd.standoff import STANDOFF


class Exact(NamedTuple):
    fates: Mapping[Fate, float]
    whole: bool  # if so, a fate that is left out cannot happen
    duel: DuelChances | None = None


def exact_figures(fight: Any, last_round: int) -> Exact:
    if not fight.goes_on(last_round):
        return Exact(dict.fromkeys(fates(fight), 1), whole=True)
    if not isinstance(fight.house, House):
        return Exact({}, whole=False)
    sums = sums_of(fight) if fight.stage == DUEL else None
    duel = sums.chances(*duelists(fight)) if sums else None
    known: dict[Fate, float] = {}
    if fight.stage == STANDOFF and (aims := known_aims(fight)) is not None:
        known = {(SHOT, name): p for name, p in shot_chances(fight, aims).items()}
    if pair := pair_of(fight, last_round):
        with suppress(BeyondTables):
            return Exact(known | pair_fates(fight, pair, sums, last_round), True, duel)
    return Exact(known, False, duel)
