"""Many fights of `odd` at once: the opening, and then one turn at a time in them all."""

import numpy as np

from sixgun.odds import openings
from sixgun.odds.batch import Batch, in_turn
from sixgun.odds.lookup import Flags, Numbers, unique
from sixgun.odds.morale import Morale
from sixgun.odds.odd.tables import OddTables
from sixgun.odds.odd.turns import Acting, Turns
from sixgun.odds.tally import TURNS_A_PASS, Tally
from sixgun.rules.common.fight import DUEL, ORDINARY, STANDOFF
from sixgun.rules.odd.fight import morale_triggers, nerve
from sixgun.rules.odd.fighter import OddFight


class Fights:
    """The rounds of a batch. Shooters and victims are given by their slots."""

    def __init__(self, tables: OddTables, batch: Batch, fight: OddFight) -> None:
        self.tables, self.hits, self.batch, self.fight = tables, tables.hits, batch, fight
        cast = list(self.fight.fighters.values())
        # Narrowed afterwards: once an array so large is freed, glibc keeps the turns' for reuse.
        self.body: Numbers = batch.slots([*map(self.hits.number, cast)]).astype(np.uint16)
        self.has_attacked = np.zeros(len(batch.stands), bool)
        self.weapons = tables.weapons_now
        self.turns = Turns(tables, batch)
        self.map, self.tactics = self.turns.map, self.turns.tactics
        self.surprised = np.array([each.surprised for each in cast])
        # For each side, how soon it goes before those that are not favoured.
        self.favour = np.array([[_favour(fight, side)] for side in batch.sides])
        self.order = self._order()
        self.contested_in_sight = np.ones(batch.size, bool)  # as the round began

    def play(self, last_round: int) -> Tally:
        fight, batch = self.fight, self.batch
        if fight.stage == STANDOFF:
            self._favour_the_quick(openings.standoff(batch, self.tactics, self._fire_together))
        elif fight.stage == DUEL:
            openings.duel(batch, self._win_duel)
        if fight.stage != ORDINARY:
            batch.reveal()
        morale = Morale(batch, morale_triggers, nerve)
        for nth, going_on in enumerate(batch.rounds(last_round)):
            if nth or fight.stage != ORDINARY:
                self.weapons = self.tables.weapons_later
            if batch.anyone_hides:
                self.order = self._order()
                self.contested_in_sight = batch.undecided(in_sight=True)
            if self.surprised.any():  # they are not idle, though they lose their turn
                caught = batch.in_fight(going_on & self.surprised[:, None])
                batch.stir(batch.split(caught)[1])
            self._round(np.flatnonzero(going_on))
            self.surprised[:] = False
            morale.check(going_on, self.hp)
            batch.reveal()
        bodies = self.body.reshape(-1, batch.size)  # a row at a time needs less fresh memory
        return batch.finish(np.concatenate([*map(self.hits.dead, bodies)]))

    def hp(self, slots: Numbers) -> Numbers:
        return self.hits.hp(self.body[slots])

    def _round(self, fights: Numbers) -> None:
        self.batch.tally.turns += (len(fights) + TURNS_A_PASS) * len(self.order)
        if self.fight.house.gang_up == "highest":
            self._gang_up(fights)
            return
        for turn in self.order:
            if len((acting := self._acting(turn, fights)).fights):
                acting, victims = self._take_aim(acting)
                self.batch.rouse(victims)
                self._land(victims, self._roll(acting.fighters, acting.fights, victims))

    def _gang_up(self, fights: Numbers) -> None:
        """A side aims, and when its turn is over, the highest roll on each victim lands."""
        batch = self.batch
        highest, aims = np.zeros(len(self.body), np.intp), np.empty((2, 0), np.intp)
        last_of_side = np.diff(batch.side[self.order], axis=0, append=-1) != 0
        for turn, is_last in zip(self.order, last_of_side, strict=True):
            acting, victims = self._take_aim(self._acting(turn, fights))
            aims = np.append(aims, [acting.slots(batch), victims], axis=1)
            due = np.broadcast_to(is_last, batch.size)[batch.split(aims[0])[1]]
            (shooters, victims), aims = aims[:, due], aims[:, ~due]
            np.maximum.at(highest, victims, self._roll(*batch.split(shooters), victims))
            batch.rouse(victims := unique(victims))
            self._land(victims, highest[victims])
            highest[victims] = 0

    def _acting(self, turn: Numbers, fights: Numbers) -> Acting:
        """Those who take this turn: they stand, count, and still have a foe."""
        batch = self.batch
        if len(turn) == 1 and 4 * len(fights) > batch.size:  # whole rows are quicker to go through
            foes = batch.fighting & batch.rivals[:, turn]
            up = batch.rows(batch.stands)[turn[0]] & (batch.rows(batch.aside)[turn[0]] == 0)
            able = (up & foes.any(0)).nonzero()[0]
            acting = Acting(turn, able, foes.take(able, axis=1))
        else:
            fighters = turn.take(fights, mode="clip")
            slots, foes = fighters * batch.size + fights, batch.foes(fighters, fights)
            up = batch.stands.take(slots) & (batch.aside.take(slots) == 0)
            able = (up & foes.any(0)).nonzero()[0]
            acting = Acting(fighters.take(able), fights.take(able), foes.take(able, axis=1))
        if self.surprised.any():
            acting = acting.only(~self.surprised[batch.split(acting.slots(batch))[0]])
        return acting.only(self._fights_on(acting)) if batch.anyone_hides else acting

    def _fights_on(self, acting: Acting) -> Flags:
        """The shooting stops when one side is left in sight, but for a fight with the hidden."""
        batch, (fighters, fights, foes) = self.batch, acting
        named = self.tactics.named[fighters] * batch.size + fights
        hunts = batch.stands[named] & batch.hidden[named]
        stops = self.contested_in_sight[fights] & ~batch.seen(foes, fights).any(0)
        return np.asarray(~stops | hunts | batch.hidden[fighters * batch.size + fights])

    def _take_aim(self, acting: Acting) -> tuple[Acting, Numbers]:
        hp = self.hp(acting.slots(self.batch)) if self.batch.has_orders else None
        return self.turns.take(acting, hp)

    def _roll(self, fighters: Numbers, fights: Numbers, victims: Numbers | None) -> Numbers:
        """The damage of each attack. With no victims given, cover does not count."""
        batch, again, covered = self.batch, np.zeros(1, np.intp), np.zeros(1, np.intp)
        slots, weapons = fighters * batch.size + fights, fighters * self.tables.most_weapons
        if self.tables.most_weapons > 1:
            weapons, self.turns.in_hand[slots] = weapons + self.turns.in_hand[slots], 0
        if self.tables.first_attacks_differ:
            again, self.has_attacked[slots] = self.has_attacked[slots].astype(np.intp), True
        if self.map and victims is not None:
            covered = np.minimum(1, self.map.cover(slots, victims))
        batch.fired(slots)
        kinds = self.weapons.take(weapons * 4 + (again * 2 + covered))
        return self.tables.damage_dice.roll(kinds, slots, batch.dice)

    def _land(self, victims: Numbers, damage: Numbers) -> None:
        """Deal each victim his damage. No victim may be given twice."""
        self._suffer(victims, self.hits.hit(self.body.take(victims), damage))

    def _suffer(self, victims: Numbers, harm: Numbers) -> None:
        falls = self.batch.dice.fails(self.hits.bar(harm), victims, "STR save")
        harm += falls
        self.body[victims] = self.hits.after(harm)
        self.batch.put_out(victims.compress(falls))

    def _win_duel(self, winners: Numbers, victims: Numbers, sums: Numbers) -> None:
        self.batch.fired(winners)
        damage = np.minimum(sums, self.hits.lethal)
        self._suffer(victims, self.hits.duel_hit(self.batch.split(victims)[0], damage))

    def _fire_together(self, shooters: Numbers, victims: Numbers) -> None:
        damage = self._roll(*self.batch.split(shooters), None)
        for hits in in_turn(victims):
            self._land(victims[hits], damage[hits])

    def _favour_the_quick(self, best_draws: Numbers) -> None:
        """Sides go in the order of their best DRAW. Ties keep scene order."""
        ties = np.argsort(self.batch.side_order(), axis=0)
        self.favour = ((best_draws + 1) * len(ties) - ties) * (best_draws != openings.NO_DRAW)
        self.order = self._order()

    def _order(self) -> Numbers:
        """A row of fighters for each turn of a round."""
        places = np.argsort(self.batch.side_order(), axis=0)
        lateness = np.where(self.favour > 0, -self.favour, places).astype(np.int16)
        return np.argsort(lateness[self.batch.side], axis=0, kind="stable")


def _favour(fight: OddFight, side: str) -> int:
    return len(fight.favoured) - fight.favoured.index(side) if side in fight.favoured else 0
