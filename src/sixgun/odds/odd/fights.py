"""Many fights of `odd` at once: the opening, and then one turn at a time in them all."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sixgun.odds.crowd import Crowd, Sets, refuse_rulings
from sixgun.odds.dice import Cup, DamageDice
from sixgun.odds.morale import Morale, SideMorale, shakable_sides
from sixgun.odds.odd.duel import Sums, sums_of
from sixgun.odds.odd.harm import Harms
from sixgun.odds.tables import Flags, Numbers, once_each
from sixgun.odds.tally import SHOT, TURNS_A_PASS, Tally
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.odd.attack import after_attacking, damage_dice
from sixgun.rules.odd.duel import DUEL, duelists
from sixgun.rules.odd.fight import morale_triggers, nerve, turns
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.saves import SAVE_DIE, draw
from sixgun.rules.odd.standoff import STANDOFF

NO_DRAW = -1


class OddSimulator:
    """Holds the tables, which serve every batch of fights."""

    def __init__(self, fight: OddFight) -> None:
        refuse_rulings(fight)
        self.fight, cast = fight, list(fight.fighters.values())
        self.harms = Harms(fight)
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
        return np.array([[kind(damage_dice(f, f.weapon, house), 0) for f in row] for row in rows])

    @cached_property
    def duel(self) -> Sums:
        return sums_of(self.fight)

    def simulate(self, fight: OddFight, size: int, last_round: int, cup: Cup) -> Tally:
        return Fights(self, fight, Crowd(fight, size, cup)).play(last_round)


class Fights:
    """An array of `fighters` has one for each fight, or else a single one who serves for all."""

    def __init__(self, tables: OddSimulator, fight: OddFight, crowd: Crowd) -> None:
        self.tables, self.harms, self.fight, self.crowd = tables, tables.harms, fight, crowd
        self.body: Numbers = crowd.slots([self.harms.number(each) for each in crowd.cast])
        self.has_attacked = np.zeros_like(crowd.stands)
        self.dice = tables.dice_now
        # A row of fighters for each turn of a round.
        self.order = np.array([[crowd.numbers[name]] for turn in turns(fight) for name in turn])
        self.tally = Tally(crowd.size)

    def play(self, last_round: int) -> Tally:
        fight, crowd = self.fight, self.crowd
        if fight.stage == STANDOFF:
            self._standoff()
        elif fight.stage == DUEL and all(map(fight.stands, duelists(fight))):
            self._duel()
        morale, going_on = Morale(crowd, self.tables.morale), np.arange(crowd.size)
        for nth in range(last_round - fight.round if fight.fight_on else 0):
            if not len(going_on := crowd.undecided(going_on)):
                break
            if nth or fight.stage != ORDINARY:
                self.dice = self.tables.dice_later
            self.tally.turns += (len(going_on) + TURNS_A_PASS) * len(self.order)
            if fight.house.gang_up == "each":
                for turn in self.order:
                    self._land(*self._attack(turn, going_on))
            else:
                self._gang_up(going_on)
            morale.check(going_on, lambda slots: self.harms.hp(self.body[slots]))
        self.tally.counts.update(crowd.fates())
        return self.tally

    def _gang_up(self, fights: Numbers) -> None:
        """A round in which the highest roll on each victim lands when the side's turn is over."""
        crowd = self.crowd
        highest, waiting = np.zeros_like(self.body), np.empty(0, np.int64)
        sides = crowd.side[self.order]
        last_of_side = np.diff(sides, axis=0, append=crowd.side[crowd.nobody]) != 0
        for turn, is_last in zip(self.order, last_of_side, strict=True):
            victims, damage = self._attack(turn, fights)
            highest[victims] = np.maximum(highest[victims], damage)
            waiting = np.append(waiting, victims)
            due = np.broadcast_to(is_last, crowd.size)[crowd.split(waiting)[1]]
            victims, waiting = once_each(waiting[due]), waiting[~due]
            self._land(victims, highest[victims])
            highest[victims] = 0

    def _attack(self, turn: Numbers, fights: Numbers) -> tuple[Numbers, Numbers]:
        """The slots attacked by those whose turn it is, and the damage rolled."""
        crowd = self.crowd
        fighters, fights, foes = self._able(turn, fights)
        targets = crowd.aim(fighters, fights, foes)
        if not (found := targets != crowd.nobody).all():
            fighters = np.broadcast_to(fighters, len(found))[found]
            fights, targets = fights[found], targets[found]
        return targets * crowd.size + fights, self._fire(fighters, fights)

    def _able(self, turn: Numbers, fights: Numbers) -> tuple[Numbers, Numbers, Sets]:
        """One who stands has a foe for just as long as the fight is undecided."""
        crowd = self.crowd
        if len(turn) == 1:  # whole rows of bytes are quicker to go through than chosen fights
            foes = crowd.standing & crowd.rivals[:, turn]
            able = (crowd.rows(crowd.stands)[turn[0]] & foes.any(0)).nonzero()[0]
            return turn, able, foes.take(able, axis=1)
        fighters = turn.take(fights)
        foes = crowd.foes(fighters, fights)
        able = (crowd.stands.take(fighters * crowd.size + fights) & foes.any(0)).nonzero()[0]
        return fighters.take(able), fights.take(able), foes.take(able, axis=1)

    def _fire(self, fighters: Numbers, fights: Numbers) -> Numbers:
        first, later = self.dice.take(fighters, axis=1)
        if self.tables.first_attacks_differ:
            slots = fighters * self.crowd.size + fights
            first = np.where(self.has_attacked.take(slots), later, first)
            self.has_attacked[slots] = True
        return self.tables.damage_dice.roll(first, len(fights), self.crowd.cup)

    def _land(self, victims: Numbers, damage: Numbers) -> None:
        """No victim may be given twice."""
        self._suffer(victims, self.harms.hit(self.body.take(victims), damage))

    def _suffer(self, victims: Numbers, harm: Numbers) -> None:
        crowd, harms = self.crowd, self.harms
        self.body[victims] = harms.body(harm)
        falls = (crowd.cup.below(SAVE_DIE, len(harm)) >= harms.faces(harm)).nonzero()[0]
        victims, bodies = victims.take(falls), harms.fallen(harm.take(falls))
        self.body[victims] = bodies
        crowd.dead[victims] = harms.dead(bodies)
        crowd.put_out(victims.compress(crowd.stands.take(victims)))

    def _duel(self) -> None:
        """The sums are drawn from their exact chances."""
        crowd, sums = self.crowd, self.tables.duel
        ending, total = np.divmod(crowd.cup.choose(np.concatenate(sums), crowd.size), len(sums[0]))
        for place, name in enumerate(duelists(self.fight)):
            number, lost = crowd.numbers[name], np.flatnonzero(ending != place)
            damage = np.minimum(total[lost], self.harms.lethal)
            harm = self.harms.duel_hit(np.full(len(lost), number), damage)
            self._suffer(number * crowd.size + lost, harm)
        self.tally.turns += 2 * crowd.size

    def _standoff(self) -> None:
        crowd = self.crowd
        present = np.flatnonzero(crowd.stands)
        fighters, fights = crowd.split(present)
        targets = crowd.aim(fighters, fights, crowd.foes(fighters, fights))
        draws = self.tables.draws[fighters, crowd.cup.below(SAVE_DIE, len(present))]
        holds_fire = np.array([each.hold_fire for each in crowd.cast])[fighters]
        fires_at = np.where(holds_fire | (targets == crowd.nobody), NO_DRAW, draws)
        shot: Flags = np.zeros_like(crowd.stands)
        for level in range(fires_at.max(initial=NO_DRAW), NO_DRAW, -1):
            firing = np.flatnonzero(fires_at == level)
            firing = firing[~shot[present[firing]]]
            victims = targets[firing] * crowd.size + fights[firing]
            shot[victims] = True
            self._land_in_turn(victims, self._fire(fighters[firing], fights[firing]))
        self.tally.counts.update(crowd.count(SHOT, crowd.rows(shot)))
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
        crowd = self.crowd
        best = np.full((len(crowd.sides), crowd.size), NO_DRAW)
        np.maximum.at(best.reshape(-1), crowd.side[fighters] * crowd.size + fights, draws)
        by_side = np.argsort(crowd.side[:-1], kind="stable")
        slowness = -best[crowd.side[by_side]].astype(np.int8)
        self.order = by_side[np.argsort(slowness, axis=0, kind="stable")]
