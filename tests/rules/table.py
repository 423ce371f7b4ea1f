"""Small scenes with every die given, for tests that read as rules."""

import sixgun
from sixgun.core.dice import TableDice
from sixgun.core.story import plain_lines
from sixgun.rules.common.events import REFEREE

NAMES = ("Ada", "Boone", "Cole", "Dell", "Eli")
MISS = 1  # an attack roll that no ordinary bonus turns into a hit
LEFT_LEG, RIGHT_LEG, LEFT_ARM, RIGHT_ARM, SHOULDER, CHEST = 1, 3, 5, 7, 9, 15


def scene(rules, *fighters, **keys):
    """Fighters are named Ada, Boone, Cole... and aim at the first enemy standing."""
    cast = [{"name": name, **fighter} for name, fighter in zip(NAMES, fighters, strict=False)]
    return sixgun.load_scene({"rules": rules, "tactics": "first", "fighter": cast, **keys})


class Table:
    """A fight played a resolution at a time. A die that the test did not give is an error."""

    def __init__(self, rules, *fighters, **keys):
        played = scene(rules, *fighters, **keys)
        self.rules, self.fight, self.story = played.rules, played.fight(), ""

    def __getitem__(self, name):
        return self.fight[name]

    def set(self, name, **changes):
        self.fight.put(self[name].but(**changes))
        return self

    def play(self, choices=None, to=REFEREE, **faces):
        """Resolve the opening or a round, which must use just these faces: `Ada=[4, 3]`."""
        queued = {name: list(rolls) for name, rolls in faces.items()}
        dice = TableDice("", queued=queued, by_hand=self.fight.fighters)
        beats = list(self.rules.resolve(self.fight, choices or {}, dice, refereed=True))
        assert not any(queued.values()), f"dice left over: {queued}"
        told = [each for beat in beats for event in beat for each in event.tell(to)]
        self.story = "\n".join(plain_lines(told)).replace("*", "")
        return self

    @property
    def statuses(self):
        return [fighter.status for fighter in self.fight.fighters.values()]

    @property
    def shots(self):
        return [fighter.shots for fighter in self.fight.fighters.values()]


def odd(*fighters, **keys):
    return Table("odd", *fighters, **keys)


def arizona(*fighters, **keys):
    """Guns are drawn, unless a fighter says otherwise. At the usual 10 yards, a 9 hits."""
    return Table("arizona", *({"drawn": True, **each} for each in fighters), **keys)
