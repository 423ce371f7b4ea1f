"""Named rolls, and the dice that answer them."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, islice
from typing import NamedTuple, Protocol

from sixgun.core.errors import SixgunError
from sixgun.core.text import quoted

MOST_FRESH_SEED = 1_000_000  # short enough to read out and type again


def given_or_fresh(seed: int | None) -> int:
    return random.SystemRandom().randrange(MOST_FRESH_SEED) if seed is None else seed


class Roll(NamedTuple):
    """One die that a rule asks for."""

    roller: str
    sides: int
    purpose: str
    ordinal: int | str = 0
    target: str | None = None  # whom it is rolled against, for a prompt to name

    @property
    def key(self) -> str:
        """Its name within a resolution. The target is left out, so that a shot can be moved."""
        return f"{self.roller}|{self.purpose}|{self.ordinal}"

    def refuse(self, face: int) -> str:
        return f"a d{self.sides} has no {face} ({self.purpose}). It shows 1 to {self.sides}."


same_roll = lru_cache(4096)(Roll)  # finding one again is quicker than making it


class Typed(int):
    """A face that someone rolled on a real die."""


def shown(face: int) -> str:
    """A face as the story writes it: a star marks a real die."""
    return f"{face}*" if isinstance(face, Typed) else str(face)


class Dice(Protocol):
    def roll(self, rolls: Sequence[Roll]) -> list[int]:
        """The faces of rolls that are made at the same moment."""

    def pick(self, chooser: str, purpose: str, among: int) -> int:
        """An index below `among`. It uses none of a fighter's dice."""


def roll_one(dice: Dice, roll: Roll) -> int:
    return dice.roll([roll])[0]


def roll_handfuls(dice: Dice, handfuls: Sequence[Sequence[Roll]]) -> list[list[int]]:
    """Ask for several people's dice at once, and hand each their own faces."""
    faces = iter(dice.roll([*chain.from_iterable(handfuls)]))
    return [[*islice(faces, len(handful))] for handful in handfuls]


def handful(
    roller: str, dice: Iterable[int], purpose: str, first: int = 0, target: str | None = None
) -> list[Roll]:
    return [same_roll(roller, sides, purpose, nth, target) for nth, sides in enumerate(dice, first)]


class DiceWanted(Exception):
    """Real dice must be typed in before the resolution can go on."""

    def __init__(self, rolls: Sequence[Roll]) -> None:
        self.rolls = rolls


@dataclass
class TableDice:
    """The dice of one resolution.

    A face is the one already `known`, or else the next that its roller has `queued`, or else
    wanted from one who rolls `by_hand`, or else a hash of the seed and the key. No face depends
    on anyone else's rolls, so going back and forward again gives the same dice.
    """

    seed: str
    known: dict[str, int] = field(default_factory=dict)
    queued: Mapping[str, list[int]] = field(default_factory=dict)
    by_hand: Collection[str] = ()
    rolled: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))

    @staticmethod
    def slot(roll: Roll) -> str:
        """Where a face is kept. A die of another size, after an overrule, is rolled anew."""
        return f"{roll.key}|d{roll.sides}"

    def roll(self, rolls: Sequence[Roll]) -> list[int]:
        if wanted := [roll for roll in rolls if not self._settle(roll)]:
            raise DiceWanted(wanted)
        faces = [self.known[self.slot(roll)] for roll in rolls]
        for roll, face in zip(rolls, faces, strict=True):
            self.rolled[roll.roller].append(int(face))
        return faces

    def pick(self, chooser: str, purpose: str, among: int) -> int:
        roll = Roll(chooser, among, purpose)
        return self.known.setdefault(self.slot(roll), self.automatic(roll)) - 1

    def _settle(self, roll: Roll) -> bool:
        slot = self.slot(roll)
        if slot in self.known:
            return True
        if queue := self.queued.get(roll.roller):
            if not 1 <= queue[0] <= roll.sides:
                raise SixgunError(f"fighter {quoted(roll.roller)}: rolls: {roll.refuse(queue[0])}")
            self.known[slot] = Typed(queue.pop(0))
        elif not self.is_asked_for(roll):
            self.known[slot] = self.automatic(roll)
        return slot in self.known

    def is_asked_for(self, roll: Roll) -> bool:
        return roll.roller in self.by_hand

    def automatic(self, roll: Roll) -> int:
        digest = blake2b(f"{self.seed}|{roll.key}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % roll.sides + 1
