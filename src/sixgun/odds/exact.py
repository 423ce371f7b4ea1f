"""Which of a scene's figures can be had exactly."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sixgun.odds.figures import Chance, DuelChances
from sixgun.odds.odd.duel import duel_sums
from sixgun.odds.odd.pair import pair_fates, pair_of
from sixgun.odds.odd.standoff import known_aims, shot_chances
from sixgun.odds.tally import SHOT, BeyondTables, Fate, fates
from sixgun.rules.common.fight import Fight
from sixgun.rules.odd.duel import DUEL, duelists
from sixgun.rules.odd.fighter import OddFight
from sixgun.rules.odd.house import House
from sixgun.rules.odd.standoff import STANDOFF


class Exact(NamedTuple):
    fates: Mapping[Fate, float]
    whole: bool  # if so, a fate that is left out cannot happen
    duel: DuelChances | None = None


def exact_figures(fight: Fight[Any, Any], last_round: int) -> Exact:
    if not fight.goes_on(last_round):
        return Exact(dict.fromkeys(fates(fight), 1), whole=True)
    if not isinstance(fight.house, House):
        return Exact({}, whole=False)
    duel = _duel(fight) if fight.stage == DUEL else None
    known: dict[Fate, float] = {}
    if fight.stage == STANDOFF and (aims := known_aims(fight)) is not None:
        known = {(SHOT, name): p for name, p in shot_chances(fight, aims).items()}
    if pair := pair_of(fight, last_round):
        with suppress(BeyondTables):
            return Exact(known | pair_fates(fight, pair, last_round), True, duel)
    return Exact(known, False, duel)


def _duel(fight: OddFight) -> DuelChances:
    first, second = names = duelists(fight)
    if not all(map(fight.stands, names)):
        never = Chance(0.0)
        return DuelChances(dict.fromkeys(names, never), never, never, {first: {}, second: {}})
    return duel_sums(fight[first].dex, fight[second].dex, fight.house).chances(first, second)
