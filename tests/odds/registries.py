"""Every key that a scene can set, with values for it, drawn from the rules' own registries."""

from typing import NamedTuple

from sixgun.core.charts import Bands, Figures, Rows
from sixgun.core.fields import DiceText, Flag, Maybe, Number, Several, Word
from sixgun.reading.house import default_house
from sixgun.reading.scenes import setting_fields
from sixgun.rules import RULE_SETS

# The row whose columns are changed: one that the scenes' fighters use.
ROWS = {"weapons": "revolver", "stances": "ordinary"}


class Entry(NamedTuple):
    """One value of one key. `part` is "setting", "house" or "fighter"."""

    part: str
    path: tuple
    value: object

    def __str__(self):
        return f"{'.'.join(self.path)}={self.value}"

    def set_in(self, keys):
        *outer, last = self.path
        for key in outer:
            keys = keys.setdefault(key, {})
        keys[last] = self.value


def entries(game):
    rules = RULE_SETS[game]
    usual = default_house(rules)
    parts = {
        "setting": setting_fields(rules),
        "house": [rule.field for rule in rules.house_rules],
        "fighter": rules.sheet(rules.house(usual)),
    }
    return [
        Entry(part, path, value)
        for part, fields in parts.items()
        for field in fields
        for path, value in _values((field.key,), field.kind, usual)
    ]


def _values(path, kind, usual):
    """Text, such as a name, has no values to try. Nor has a chart of bands."""
    match kind:
        case Flag():
            yield from ((path, flag) for flag in (False, True))
        case Word():
            yield from ((path, word) for word in kind.words)
        case Number():
            yield path, min(max(3, kind.least), kind.most)
        case DiceText():
            yield path, "2d4"
        case Maybe() | Several():
            yield from _values(path, kind.kind, usual)
        case Figures() | Rows():
            row = (ROWS.get(path[0]) or next(iter(usual[path[0]])),) if type(kind) is Rows else ()
            for column in kind.fields:
                yield from _values((*path, *row, column.key), column.kind, usual)
        case _ if not isinstance(kind, Bands):
            yield from ((path, word) for word in kind.describe().get("words", ()))
