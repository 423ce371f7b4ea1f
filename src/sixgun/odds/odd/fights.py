"""Many fights of `odd` at once: the opening, and then one turn at a time in them all."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sixgun.odds.batch import Batch, Sets
from sixgun.odds.dice import BatchDice, DamageDice
from sixgun.odds.lookup import Flags, Numbers, unique
from sixgun.odds.morale import Morale, SideMorale, shakable_sides
from sixgun.odds.odd.duel import DuelSums, sums_of
from sixgun.odds.odd.tables import HitTables
from sixgun.odds.tally import SHOT, TURNS_A_PASS, Tally
from sixgun.rules.common.duel import duelists
from sixgun.rules.common.fight import DUEL, ORDINARY, STANDOFF
from sixgun.rules.common.saves import SAVE_DIE, draw
from sixgun.rules.odd.attack import after_attacking, damage_dice
from sixgun.rules.odd.fight import morale_triggers, nerve, turns
from sixgun.rules.odd.fighter import OddFight, OddFighter

NO_DRAW = -1


class OddSimulator:
    """Holds the tables, which serve every batch of fights."""

    def __init__(self, fight: OddFight) -> None:
        self.fight, cast = fight, list(fight.fighters.values())
        self.harms = HitTables(fight)
        self.damage_dice = DamageDice(self.harms.most)
        self.dice_now = self._dice(cast)
        self.dice_later = self._dice([each.after_the_round() for each in cast])
        self.first_attacks_differ = (self.dice_later[0] != self.dice_later[1]).any()
        draws = [[draw(face + 1, each.dex) for face in range(SAVE_DIE)] for each in cast]
        self.draws = np.array([[NO_DRAW if n is None else n for n in row] for row in draws])
        self.morale = [
            SideMorale(fight, members, morale_triggers, nerve) for members in shakable_sides(fight)
        ]

    def _dice(self, cast: Sequence[OddFighter]) -> Numbers:
        """What each rolls for his first attack, and what for any other."""
        house, kind = self.fight.house, self.damage_dice.kind
        rows = (cast, [after_attacking(each) for each in cast])
        return np.array(
            [[kind(damage_dice(f, f.weapons[0], house), 0) for f in row] for row in rows]
        )

    @cached_property
    def duel(self) -> DuelSums:
        return sums_of(self.fight)

    def simulate(self, fight: OddFight, size: int, last_round: int, dice: BatchDice) -> Tally:
        return Fights(self, fight, Batch(fight, size, dice)).play(last_round)


class Fights:
    """An array of `fighters` has one for each fight, or else a single one who serves for all."""

    def __init__(self, tables: OddSimulator, fight: OddFight, batch: Batch) -> None:
        self.tables, self.harms, self.fight, self.batch = tables, tables.harms, fight, batch
        self.body: Numbers = batch.slots(
            np.array([self.harms.number(each) for each in batch.cast], np.uint16)
        )
        self.has_attacked = np.zeros_like(batch.stands)
        self.weapons = tables.dice_now
        # A row of fighters for each turn of a round.
        self.order = np.array([[batch.numbers[who]] for turn in turns(fight) for who in turn])
        self.tally = Tally(batch.size)

    def play(self, last_round: int) -> Tally:
        fight, batch = self.fight, self.batch
        if fight.stage == STANDOFF:
            self._standoff()
        elif fight.stage == DUEL and all(map(fight.stands, duelists(fight))):
            self._duel()
        morale, going_on = Morale(batch, self.tables.morale), np.arange(batch.size)
        for nth in range(last_round - fight.round if fight.fight_on else 0):
            if not len(going_on := np.flatnonzero(batch.undecided())):
                break
            if nth or fight.stage != ORDINARY:
                self.weapons = self.tables.dice_later
            self.tally.turns += (len(going_on) + TURNS_A_PASS) * len(self.order)
            if fight.house.gang_up == "each":
                for turn in self.order:
                    self._land(*self._attack(turn, going_on))
            else:
                self._gang_up(going_on)
            morale.check(going_on, lambda slots: self.harms.hp(self.body[slots]))
        self.tally.counts.update(batch.fates(self.harms.dead(self.body)))
        return self.tally

    def _gang_up(self, fights: Numbers) -> None:
        """A round in which the highest roll on each victim lands when the side's turn is over."""
        batch = self.batch
        highest, waiting = np.zeros_like(self.body), np.empty(0, np.intp)
        sides = batch.side[self.order]
        last_of_side = np.diff(sides, axis=0, append=-1) != 0
        for turn, is_last in zip(self.order, last_of_side, strict=True):
            victims, damage = self._attack(turn, fights)
            highest[victims] = np.maximum(highest[victims], damage)
            waiting = np.append(waiting, victims)
            due = np.broadcast_to(is_last, batch.size)[batch.split(waiting)[1]]
            victims, waiting = unique(waiting[due]), waiting[~due]
            self._land(victims, highest[victims])
            highest[victims] = 0

    def _attack(self, turn: Numbers, fights: Numbers) -> tuple[Numbers, Numbers]:
        """The slots attacked by those whose turn it is, and the damage rolled."""
        batch = self.batch
        fighters, fights, foes = self._able(turn, fights)
        targets = batch.aim(fighters, fights, foes)
        if not (found := targets != batch.nobody).all():
            fighters = np.broadcast_to(fighters, len(found))[found]
            fights, targets = fights[found], targets[found]
        return targets * batch.size + fights, self._fire(fighters, fights)

    def _able(self, turn: Numbers, fights: Numbers) -> tuple[Numbers, Numbers, Sets]:
        """One who stands has a foe for just as long as the fight is undecided."""
        batch = self.batch
        if len(turn) == 1:  # whole rows of bytes are quicker to go through than chosen fights
            foes = batch.standing & batch.rivals[:, turn]
            able = (batch.rows(batch.stands)[turn[0]] & foes.any(0)).nonzero()[0]
            return turn, able, foes.take(able, axis=1)
        fighters = turn.take(fights)
        foes = batch.foes(fighters, fights)
        able = (batch.stands.take(fighters * batch.size + fights) & foes.any(0)).nonzero()[0]
        return fighters.take(able), fights.take(able), foes.take(able, axis=1)

    def _fire(self, fighters: Numbers, fights: Numbers) -> Numbers:
        first, later = self.weapons.take(fighters, axis=1)
        if self.tables.first_attacks_differ:
            slots = fighters * self.batch.size + fights
            first = np.where(self.has_attacked.take(slots), later, first)
            self.has_attacked[slots] = True
        return self.tables.damage_dice.roll(first, len(fights), self.batch.dice)

    def _land(self, victims: Numbers, damage: Numbers) -> None:
        """No victim may be given twice."""
        self._suffer(victims, self.harms.hit(self.body.take(victims), damage))

    def _suffer(self, victims: Numbers, harm: Numbers) -> None:
        batch, harms = self.batch, self.harms
        falls = batch.dice.fails(harms.bar(harm))
        harm += falls
        self.body[victims] = harms.after(harm)
        victims = victims.compress(falls)
        batch.put_out(victims.compress(batch.stands.take(victims)))

    def _duel(self) -> None:
        """The sums are drawn from their exact chances."""
        batch, sums = self.batch, self.tables.duel
        ending, total = np.divmod(batch.dice.choose(np.concatenate(sums), batch.size), len(sums[0]))
        for place, name in enumerate(duelists(self.fight)):
            number, lost = batch.numbers[name], np.flatnonzero(ending != place)
            damage = np.minimum(total[lost], self.harms.lethal)
            harm = self.harms.duel_hit(np.full(len(lost), number), damage)
            self._suffer(number * batch.size + lost, harm)
        self.tally.turns += 2 * batch.size

    def _standoff(self) -> None:
        batch = self.batch
        present = np.flatnonzero(batch.stands)
        fighters, fights = batch.split(present)
        targets = batch.aim(fighters, fights, batch.foes(fighters, fights))
        draws = self.tables.draws[fighters, batch.dice.below(SAVE_DIE, len(present))]
        holds_fire = np.array([each.hold_fire for each in batch.cast])[fighters]
        fires_at = np.where(holds_fire | (targets == batch.nobody), NO_DRAW, draws)
        shot: Flags = np.zeros_like(batch.stands)
        for level in range(fires_at.max(initial=NO_DRAW), NO_DRAW, -1):
            firing = np.flatnonzero(fires_at == level)
            firing = firing[~shot[present[firing]]]
            victims = targets[firing] * batch.size + fights[firing]
            shot[victims] = True
            self._land_in_turn(victims, self._fire(fighters[firing], fights[firing]))
        self.tally.counts.update(batch.count(SHOT, batch.rows(shot)))
        self.tally.turns += len(present)
        self._order_by_draw(fighters, fights, draws)

    def _land_in_turn(self, victims: Numbers, damage: Numbers) -> None:
        """Each one's first hit, then each one's second, and so on."""
        while len(victims):
            first = np.unique(victims, return_index=True)[1]
            self._land(victims[first], damage[first])
            victims, damage = np.delete(victims, first), np.delete(damage, first)

    def _order_by_draw(self, fighters: Numbers, fights: Numbers, draws: Numbers) -> None:
        """Sides go in the order of their best DRAW. Ties keep scene order."""
        batch = self.batch
        best = np.full((len(batch.sides), batch.size), NO_DRAW)
        np.maximum.at(best.reshape(-1), batch.side[fighters] * batch.size + fights, draws)
        by_side = np.argsort(batch.side[:-1], kind="stable")
        slowness = -best[batch.side[by_side]].astype(np.int8)
        self.order = by_side[np.argsort(slowness, axis=0, kind="stable")]
