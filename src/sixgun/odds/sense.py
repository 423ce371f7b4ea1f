"""What the sensible men of a batch mean to do.

Each judgement is looked up in a table of the rules' own. Only the looking round is restated.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from sixgun.odds.batch import Batch
from sixgun.odds.ground import BareGround, Map
from sixgun.odds.lookup import Column, Flags, Floats, Lookup, Numbering, Numbers
from sixgun.odds.support import Unsupported
from sixgun.odds.tactics import Pairs, Tactics, in_parts
from sixgun.rules.common import sense
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.places import ARMS_REACH
from sixgun.rules.common.sense import (
    FAR_OFF,
    LONG_FIGHT,
    RUNAWAY,
    Deed,
    Need,
    Prospect,
    Wits,
    grudge,
)

EITHER = (False, True)


class SenseTables:
    """`men` and `ranges` are numbered, and `band` gives the number of the range at some yards."""

    def __init__(
        self,
        wits: Wits,
        house: object,
        men: Sequence[Fighter],
        ranges: Sequence[float],
        covers: range,
        band: Callable[[Floats], Numbers],
    ) -> None:
        def best(man: Fighter, yards: float, cover: int) -> int:
            return prospects.number(wits.best(man, house, yards, cover, False))

        self.band, self.prospects = band, (prospects := Numbering(Prospect()))
        self.gang_up = wits.gang_up
        self.prospect = Lookup(best, men, ranges, covers)
        self.harm = Column(prospects, lambda each: each.harm)
        self.rank = Column(prospects, lambda each: each.rank, float)
        self.slot = Column(prospects, lambda each: each.slot)
        self.stride = Column(men, wits.stride, float)
        self.armed = Column(men, lambda man: bool(man.ready_slots()), bool)
        self.need = Lookup(sense.need, prospects, EITHER, EITHER)
        appeal = partial(sense.appeal, move_cost=wits.move_cost)
        self.appeal = Lookup(appeal, list(Need), prospects, covers, range(FAR_OFF + 1))
        self.deed = Lookup(sense.deed, list(Need), *[EITHER] * 4)


class Intents(NamedTuple):
    deeds: Numbers
    targets: Numbers  # slots
    weapons: Numbers  # prospects
    places: Numbers


class Senses:
    def __init__(
        self, batch: Batch, tables: SenseTables, tactics: Tactics, ground: BareGround | Map
    ) -> None:
        self.batch, self.tables, self.tactics, self.ground = batch, tables, tactics, ground
        sensible = [each for each, it in zip(batch.cast, tactics.sensible, strict=True) if it]
        if any(weapon.thrown for each in sensible for weapon in each.weapons):
            raise Unsupported("a sensible man has dynamite")
        self.cover: Numbers = batch.slots([getattr(each, "cover", 0) for each in batch.cast])
        self.grudges = (
            np.array(
                [[(grudge(a.side, b), grudge(a.name, b)) for b in batch.cast] for a in batch.cast],
                float,
            )
            .reshape(-1, 2)
            .T.copy()
        )

    def intents(self, slots: Numbers, men: Numbers) -> Intents:
        found = np.zeros((4, len(slots)), np.intp)
        for some in in_parts(len(slots), max(self.batch.nobody, len(self.batch.fight.places))):
            found[:, some] = self._intents(slots[some], men[some])
        return Intents(*found)

    def _intents(self, slots: Numbers, men: Numbers) -> Intents:
        batch, tables, ground = self.batch, self.tables, self.ground
        fighters, fights = batch.split(slots)
        stays = self.tactics.stays.take(fighters)
        pairs = Pairs(batch, slots, batch.seen(batch.foes(fighters, fights), fights))
        targets = self._marks(pairs, slots, men)
        yards = np.broadcast_to(ground.shot_range(slots, targets), len(slots))
        weapons = self._shots(men, slots, targets, yards)
        close_up = tables.prospect(men, tables.band(np.full(1, ARMS_REACH)), 0)
        has_mark, fair = batch.stands.take(targets), tables.harm(close_up) > 0

        settled = (self.cover.take(slots) > 0) | ground.sheltered(slots) | (yards <= ARMS_REACH)
        needs = tables.need(weapons, ~stays & (tables.stride(men) > 0), settled) * (has_mark & fair)
        has_shot, places, gives_way = tables.harm(weapons) > 0, np.full(len(slots), -1), False
        from_there = np.zeros_like(weapons)
        if isinstance(ground, Map):
            restless = np.flatnonzero(needs)
            to_beat = tables.harm(weapons) * (needs == Need.COVER)
            facts = (each[restless] for each in (slots, men, targets, needs, to_beat))
            held = np.zeros((len(ground.covers), len(slots)), bool)
            held[:-1] = batch.hiding.places.take(fights, axis=1)
            held[ground.was_in.take(pairs.foes), pairs.nth] = True
            places[restless], from_there[restless] = self._best_places(
                ground, held[:, restless], *facts
            )
            by_turns = np.array([sense.gives_way(batch.round, first) for first in EITHER])
            gives_way = by_turns.take(slots < targets) & ground.at_a_place(slots)
        deeds = tables.deed(needs, has_shot, places >= 0, gives_way, ground.indoors(targets))
        useless = has_mark & tables.armed(men) & ~stays & (batch.round >= LONG_FIGHT)
        deeds = np.where(has_mark & fair, deeds, useless * Deed.FLEE)
        weapons = np.select(
            [deeds == Deed.GO, deeds == Deed.CLOSE_IN], [from_there, close_up], weapons
        )
        return Intents(deeds, targets, weapons, places)

    def _marks(self, pairs: Pairs, slots: Numbers, men: Numbers) -> Numbers:
        """His own target; or else the best of the enemies beside him; or else of them all."""
        batch, tables, ground = self.batch, self.tables, self.ground
        fighters, fights = batch.split(slots)
        yards = np.broadcast_to(ground.yards(pairs.slots, pairs.foes), len(pairs.nth))
        ranges = np.where(ground.sees(pairs.slots, pairs.foes), yards, np.inf)
        ranks = tables.rank(self._shots(men.take(pairs.nth), pairs.slots, pairs.foes, ranges))
        ranks *= np.where(batch.fleeing.take(pairs.foes), RUNAWAY, 1)
        beside = (ranges <= ARMS_REACH).astype(float)
        sides, grudges = self.grudges.take(
            fighters.take(pairs.nth) * batch.nobody + pairs.numbers, 1
        )
        agreed = [sides * (ranks > 0)] if tables.gang_up else []
        best = pairs.best(beside, ranks, *agreed, -yards, grudges) * batch.size + fights
        named = self.tactics.named.take(fighters) * batch.size + fights
        if (own := batch.stands.take(named)).any():
            shots = self._shots(men, slots, named, ground.shot_range(slots, named))
            own &= ~self.tactics.stays.take(fighters) | (tables.harm(shots) > 0)
        return np.where(own, named, best)

    def _shots(self, men: Numbers, slots: Numbers, targets: Numbers, yards: Floats) -> Numbers:
        cover = np.maximum(self.cover.take(targets), self.ground.cover(slots, targets))
        return self.tables.prospect(men, self.tables.band(yards), cover)

    def _best_places(
        self,
        ground: Map,
        held: Flags,
        slots: Numbers,
        men: Numbers,
        targets: Numbers,
        needs: Numbers,
        to_beat: Numbers,
    ) -> tuple[Numbers, Numbers]:
        """Each one's place, or -1, and his shot from there."""
        tables, stride, each = self.tables, self.tables.stride(men), np.arange(len(slots))
        held[ground.was_in[slots], each] = held[ground.was_in[targets], each] = True
        moves = np.ceil(ground.yards_to_places(slots) / stride)
        near = (moves <= np.ceil(ground.yards(slots, targets) / stride)) & ~held[:-1]
        places, nth = near.nonzero()
        yards, cover = ground.seen_from(places, targets.take(nth))
        cover = np.maximum(cover, self.cover.take(targets.take(nth)))
        shots, worth = np.zeros((2, *near.shape), np.intp)
        shots[near] = found = tables.prospect(men.take(nth), tables.band(yards), cover)
        ways = np.minimum(moves[near], FAR_OFF).astype(np.intp)
        worth[near] = tables.appeal(needs.take(nth), found, ground.covers.take(places), ways)
        best = worth.argmax(0)
        return np.where(worth[best, each] > to_beat, best, -1), shots[best, each]
