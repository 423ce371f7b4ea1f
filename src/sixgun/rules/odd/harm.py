"""Taking a hit, and getting over it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sixgun.core.dice import Dice
from sixgun.core.story import Told, Tone, line, mark
from sixgun.rules.common.events import Audience, Beat, Event
from sixgun.rules.common.fighter import Status, weapon_tags
from sixgun.rules.common.ruleset import RestTaken
from sixgun.rules.common.saves import SaveRolled, save
from sixgun.rules.odd.fighter import OddFight, OddFighter
from sixgun.rules.odd.house import House


class Hit(NamedTuple):
    target: str
    damage: int
    cause: str  # the shooter, whose id keys the STR save
    armour_counts: bool = True
    skips_hp: bool = False


def take_hit(fighter: OddFighter, hit: Hit) -> OddFighter:
    """Armour comes off the damage. What is left comes off HP, and the rest off STR."""
    damage = max(0, hit.damage - (fighter.protection if hit.armour_counts else 0))
    off_hp = 0 if hit.skips_hp else min(damage, fighter.hp)
    strength = max(0, fighter.strength - (damage - off_hp))
    status = Status.DEAD if strength == 0 else fighter.status
    return fighter.but(hp=fighter.hp - off_hp, strength=strength, status=status)


def must_save(before: OddFighter, after: OddFighter) -> bool:
    """One who lost STR and still stands saves against what is left of it."""
    return after.standing and after.strength < before.strength


def land(fight: OddFight, told: Beat, hits: Iterable[Hit], dice: Dice) -> Iterator[Beat]:
    """Land hits in turn, after the events that fired them.

    A STR save is a beat of its own: asking for it any sooner would betray a secret target.
    """
    beat = list(told)
    for hit in hits:
        before = fight[hit.target]
        after = fight.put(take_hit(before, hit))
        beat.append(Harmed(before, after, hit))
        if must_save(before, after):
            yield beat
            beat = []
            if fight.stands(hit.target):  # the referee may have stepped in
                saved = save(fight[hit.target], "STR", dice, hit.cause)
                if not saved.passed:
                    fight.put(fight[hit.target].but(status=Status.DOWN, tended=False))
                beat.append(SavedAgainstHarm(saved))
    if beat:
        yield beat


def rest(fighter: OddFighter, taken: RestTaken, house: House) -> OddFighter:
    """Any rest restores HP, and a week of it the scores. The down die if nobody tends them."""
    if fighter.status == Status.DOWN and not taken.tended:
        return fighter.but(status=Status.DEAD)
    days = fighter.days_rested + taken.days
    fighter = fighter.but(hp=fighter.max_hp, status=Status.STANDING, days_rested=days)
    if days >= house.days_to_recover:
        return fighter.but(strength=fighter.max_str, dex=fighter.max_dex, wil=fighter.max_wil)
    return fighter


@dataclass
class Harmed(Event):
    before: OddFighter
    after: OddFighter
    hit: Hit

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.sees(self.after):
            before, after, (words, kind, tone) = self.before, self.after, self._words()
            figures = self._figures() if to.knows(after) else ""
            tags = ["lands", "bad" if 2 * after.strength <= after.max_str else ""]
            tags += ["beast"] * self._is_a_beast
            cues = [to.cue(kind, whom=after, tags=tags, figure=self.hit.damage)]
            if kind in ("hat", "graze") and after.hp == 0 < before.hp:
                cues.append(to.cue("out_of_luck", whom=after))
            yield line(f"{figures}. {words}" if figures else words, tone, *cues, part="more")
            yield mark("harm", name=self.after.name)

    @property
    def _is_a_beast(self) -> bool:
        return self.after.mount or bool({"teeth", "claws"} & {*weapon_tags(self.after.weapon)})

    def _figures(self) -> str:
        before, after = self.before, self.after
        parts = []
        if before.protection and self.hit.armour_counts and before.status != Status.DEAD:
            parts.append(f"{self.hit.damage} - {before.protection} Armour")
        if after.hp != before.hp:
            parts.append(f"HP {before.hp} -> {after.hp}")
        if after.strength != before.strength:
            parts.append(f"STR {before.strength} -> {after.strength}")
        return ", ".join(parts)

    def _words(self) -> tuple[str, str, Tone]:
        """What came of it: in full, and as the kind of phrase that is read aloud."""
        before, after, name = self.before, self.after, self.after.name
        if before.status == Status.DEAD:
            return f"{name} is already dead.", "corpse", "detail"
        if after.status == Status.DEAD:
            return f"{name} is dead.", "kill", "fall"
        if after.strength < before.strength:
            return f"{name} is wounded{'' if before.standing else ' again'}.", "hit", "wound"
        if after.hp == before.hp:
            return f"It does {name} no harm.", "unharmed", "detail"
        first = before.hp == before.max_hp
        kind = "hat" if first and not self._is_a_beast else "graze"
        if after.hp == 0:
            return f"{name} is grazed, and out of luck: the next one will tell.", kind, "detail"
        if kind == "hat":
            return f"A near thing: {name}'s hat is shot off.", kind, "detail"
        return f"{'A' if first else 'Another'} near thing for {name}.", kind, "detail"


@dataclass
class SavedAgainstHarm(Event):
    saved: SaveRolled

    def tell(self, to: Audience) -> Iterator[Told]:
        fighter = self.saved.fighter
        if to.sees(fighter):
            rolled = f"STR save: {self.saved.sum}. " if to.knows(fighter) else ""
            passed = self.saved.passed
            fate = "goes down, and will die in an hour unless tended"
            text = f"{rolled}{fighter.name} {'is still standing' if passed else fate}."
            cue = to.cue("stays_up" if passed else "down", whom=fighter)
            yield line(text, "detail" if passed else "fall", cue, part="more", who=fighter.name)


@dataclass
class TookTheWorst(Event):
    target: OddFighter

    def tell(self, to: Audience) -> Iterator[Told]:
        if to.sees(self.target):
            name = self.target.name
            text = f"{name} takes only the highest of these rolls."
            yield line(text, "quiet", aloud="", part="more", who=name)
