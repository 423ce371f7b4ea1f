"""How a fast method declares what it knows, and refuses a fight that uses anything else."""

from collections.abc import Collection, Mapping
from dataclasses import MISSING
from typing import NamedTuple

from sixgun.core.text import quoted

REASONS = {
    "aimed_at": "the referee has ruled on a shot in this round",
    "range": "the referee has ruled on a shot in this round",
    "acts": "the referee has given a bystander a turn",
    "blast": "someone has a weapon that blasts",
    "guns": "someone fires two guns",
    "called": "someone calls a shot",
    "modifiers": "someone has chosen a modifier for this round",
    "late": "someone has come in the middle of a round",
}


class Unsupported(Exception):
    """A fast method cannot express the scene. The message finishes "because ..."."""


class OneOf(NamedTuple):
    """The only values of a key that are known."""

    known: Collection[object]

    def check(self, value: object, key: str) -> None:
        if value not in self.known:
            unknown = f"the fast odds do not know {key} = {quoted(value)}"
            raise Unsupported(REASONS.get(key, unknown))


class Known:
    """The known keys of a record: those in `plain` whatever their values, the others as given.

    Any other key is harmless only while it is at its default, and that is false, 0 or empty.
    """

    def __init__(self, plain: str, **checked: "OneOf | Known | Each") -> None:
        self.plain, self.checked = frozenset(plain.split()), checked

    def plus(self, plain: str = "", **checked: "OneOf | Known | Each") -> "Known":
        return Known(" ".join([*self.plain, plain]), **self.checked | checked)

    def check(self, record: object, key: str = "") -> None:
        if record is None:
            return
        for name, value in (record if isinstance(record, Mapping) else vars(record)).items():
            if name in self.checked:
                self.checked[name].check(value, name)
            elif name in self.plain or name.startswith("_"):
                continue
            elif value or value != _default(record, name, value):
                raise Unsupported(REASONS.get(name, f"the fast odds do not know {quoted(name)}"))


def _default(record: object, name: str, otherwise: object) -> object:
    field = getattr(record, "__dataclass_fields__", {}).get(name)
    return otherwise if field is None or field.default is MISSING else field.default


class Each(NamedTuple):
    """Records in a list, or a chart's rows."""

    keys: Known

    def check(self, records: object, key: str) -> None:
        assert isinstance(records, Collection)
        for record in records.values() if isinstance(records, Mapping) else records:
            self.keys.check(record)
