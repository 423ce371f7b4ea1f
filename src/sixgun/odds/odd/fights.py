"""Many fights of `odd` at once: the opening, and then one fighter's turn at a time in them all."""

from functools import cached_property

import numpy as np

from sixgun.odds.crowd import Crowd, refuse_rulings
from sixgun.odds.dice import Cup, DamageDice
from sixgun.odds.morale import Morale, SideMorale, shakable_sides
from sixgun.odds.odd.duel import Sums, duel_sums
from sixgun.odds.odd.harm import STATUSES, Harms
from sixgun.odds.tables import Column, Flags, Numbers, Register, Table, once_each
from sixgun.odds.tally import SHOT, Tally
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.fighter import Status
from sixgun.rules.odd.attack import after_attacking, damage_dice
from sixgun.rules.odd.duel import DUEL, duelists
from sixgun.rules.odd.fight import morale_triggers, nerve, turns
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.saves import SAVE_DIE, draw
from sixgun.rules.odd.standoff import STANDOFF

NO_DRAW = -1
DEAD = STATUSES.index(Status.DEAD)


class OddSimulator:
    """Holds the tables, which serve every batch of fights."""

    def __init__(self, fight: OddFight) -> None:
        refuse_rulings(fight)
        self.fight, house = fight, fight.house
        self.harms = Harms(fight)
        self.damage_dice = DamageDice(self.harms.most)
        self.shooters = shooters = Register(*fight.fighters.values())
        self.damage = Column(
            shooters, lambda each: self.damage_dice.kind(damage_dice(each, each.weapon, house), 0)
        )
        self.attacked = Table(self._attacked, shooters)
        self.next_round = Table(lambda each: shooters.number(each.after_the_round()), shooters)
        self.morale = [
            SideMorale(fight, members, morale_triggers, nerve) for members in shakable_sides(fight)
        ]

    def _attacked(self, shooter: OddFighter) -> int:
        return self.shooters.number(after_attacking(shooter).but(shots=shooter.shots))

    @cached_property
    def duel(self) -> Sums:
        first, second = (self.fight[name].dex for name in duelists(self.fight))
        return duel_sums(first, second, self.fight.house)

    def simulate(self, fight: OddFight, size: int, last_round: int, cup: Cup) -> Tally:
        return Fights(self, fight, Crowd(fight, size, cup)).play(last_round)


class Fights:
    def __init__(self, tables: OddSimulator, fight: OddFight, crowd: Crowd) -> None:
        self.tables, self.harms, self.fight, self.crowd = tables, tables.harms, fight, crowd
        self.body: Numbers = crowd.slots([self.harms.number(each) for each in crowd.cast])
        self.shooter: Numbers = crowd.slots([tables.shooters.number(each) for each in crowd.cast])
        # Who takes the first turn, the second, and so on: a column for each fight.
        order = [[crowd.numbers[name]] for turn in turns(fight) for name in turn]
        self.order: Numbers = np.repeat(order, crowd.size, axis=1)
        self.tally = Tally(crowd.size)

    def play(self, last_round: int) -> Tally:
        fight, crowd = self.fight, self.crowd
        if fight.stage == STANDOFF:
            self._standoff()
        elif fight.stage == DUEL and all(map(fight.stands, duelists(fight))):
            self._duel()
        morale, going_on = Morale(crowd, self.tables.morale), np.arange(crowd.size)
        for nth in range(last_round - fight.round if fight.fight_on else 0):
            if nth == (fight.stage == ORDINARY):  # the first resolution is over
                self.shooter = self.tables.next_round(self.shooter)
            if not len(going_on := crowd.undecided(going_on)):
                break
            self._round(going_on)
            morale.check(going_on, lambda slots: self.harms.hp(self.body[slots]))
        self.tally.counts.update(crowd.fates())
        return self.tally

    def _round(self, fights: Numbers) -> None:
        crowd = self.crowd
        self.tally.turns += len(fights) * len(self.order)
        if self.fight.house.gang_up == "each":
            for turn in self.order:
                self._land(*self._attack(turn, fights))
            return
        highest, waiting = np.zeros_like(self.body), np.empty(0, np.int64)
        for turn, following in zip(self.order, [*self.order[1:], None], strict=True):
            victims, damage = self._attack(turn, fights)
            highest[victims] = np.maximum(highest[victims], damage)
            waiting = np.append(waiting, victims)
            at = crowd.split(waiting)[1]
            side_done = crowd.side[turn[at]] != (
                -1 if following is None else crowd.side[following[at]]
            )
            victims, waiting = once_each(waiting[side_done]), waiting[~side_done]
            self._land(victims, highest[victims])
            highest[victims] = 0

    def _attack(self, turn: Numbers, fights: Numbers) -> tuple[Numbers, Numbers]:
        """The slots attacked by those whose turn it is, and the damage rolled."""
        crowd = self.crowd
        fighters = turn.take(fights)
        slots, foes = fighters * crowd.size + fights, crowd.foes(fighters, fights)
        # One who stands has a foe for just as long as the fight is undecided.
        acting = (crowd.stands.take(slots) & foes.any(0)).nonzero()[0]
        fights, slots = fights.take(acting), slots.take(acting)
        targets = crowd.aim(fighters.take(acting), fights, foes.take(acting, axis=1))
        victims = targets * crowd.size + fights
        if not (found := targets != crowd.nobody).all():
            victims, slots = victims[found], slots[found]
        return victims, self._fire(slots)

    def _fire(self, slots: Numbers) -> Numbers:
        tables, shooters = self.tables, self.shooter.take(slots)
        self.shooter[slots] = tables.attacked(shooters)
        return tables.damage_dice.roll(tables.damage(shooters), self.crowd.cup)

    def _land(self, victims: Numbers, damage: Numbers) -> None:
        """No victim may be given twice."""
        self._suffer(victims, self.harms.hit(self.body.take(victims), damage))

    def _suffer(self, victims: Numbers, harm: Numbers) -> None:
        crowd, harms = self.crowd, self.harms
        self.body[victims] = harms.body(harm)
        falls = (crowd.cup.below(SAVE_DIE, len(harm)) >= harms.faces(harm)).nonzero()[0]
        victims, bodies = victims.take(falls), harms.fallen(harm.take(falls))
        self.body[victims] = bodies
        crowd.dead[victims] = harms.status(bodies) == DEAD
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
        draws = _draw_table(crowd)[fighters, crowd.cup.below(SAVE_DIE, len(present))]
        holds_fire = np.array([each.hold_fire for each in crowd.cast])[fighters]
        fires_at = np.where(holds_fire | (targets == crowd.nobody), NO_DRAW, draws)
        shot: Flags = np.zeros_like(crowd.stands)
        for level in range(fires_at.max(initial=NO_DRAW), NO_DRAW, -1):
            firing = np.flatnonzero(fires_at == level)
            firing = firing[~shot[present[firing]]]
            victims = targets[firing] * crowd.size + fights[firing]
            shot[victims] = True
            self._land_in_turn(victims, self._fire(present[firing]))
        self.tally.counts.update(crowd.count(SHOT, crowd.rows(shot)))
        self.tally.turns += len(present)

        best = np.full((len(crowd.sides), crowd.size), NO_DRAW)
        np.maximum.at(best.reshape(-1), crowd.side[fighters] * crowd.size + fights, draws)
        by_side = np.argsort(crowd.side[:-1], kind="stable")
        slowness = -best[crowd.side[by_side]].astype(np.int8)
        self.order = by_side[np.argsort(slowness, axis=0, kind="stable")]

    def _land_in_turn(self, victims: Numbers, damage: Numbers) -> None:
        """Each one's first hit, then each one's second, and so on."""
        while len(victims):
            first = np.unique(victims, return_index=True)[1]
            self._land(victims[first], damage[first])
            victims, damage = np.delete(victims, first), np.delete(damage, first)


def _draw_table(crowd: Crowd) -> Numbers:
    draws = [[draw(face + 1, each.dex) for face in range(SAVE_DIE)] for each in crowd.cast]
    return np.array([[NO_DRAW if drawn is None else drawn for drawn in row] for row in draws])
