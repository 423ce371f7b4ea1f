"""Fields: one description of a value serves to check it, to print it and to draw its form."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Generic, NamedTuple, NotRequired

from typing_extensions import TypedDict, TypeVar

from sixgun.core.errors import SixgunError, blame, unknown
from sixgun.core.notation import Damage
from sixgun.core.text import fold, listed, quoted, without_invisibles

T = TypeVar("T", default=Any)

# Keys with a value each, whose type is that of the key's field.
Values = Mapping[str, Any]
ValueDict = dict[str, Any]


class KindSpec(TypedDict):
    """A kind of value, as a form needs to know it."""

    kind: str
    optional: NotRequired[bool]
    least: NotRequired[int]
    most: NotRequired[int]
    whole: NotRequired[bool]
    words: NotRequired[list[str]]
    of: NotRequired["KindSpec"]
    heading: NotRequired[str]
    field: NotRequired["FieldSpec"]
    fields: NotRequired[list["FieldSpec"]]


class FieldSpec(KindSpec):
    key: str
    label: str


class Kind(Generic[T]):
    """A kind of value. `read` takes what a person wrote; `write` gives it back as plain data."""

    def read(self, raw: object) -> T:
        raise NotImplementedError

    def write(self, value: T) -> object:
        return value

    def show(self, value: T) -> str:
        """The value as a printed chart has it."""
        return str(self.write(value))

    def describe(self) -> KindSpec:
        return {"kind": type(self).__name__.lower()}


class Number(Kind[float]):
    def __init__(self, least: int, most: int, *, whole: bool = True) -> None:
        self.least, self.most, self.whole = least, most, whole

    def read(self, raw: object) -> float:
        number = raw
        if isinstance(raw, str):
            with suppress(ValueError):
                number = float(raw.replace("−", "-"))
        if isinstance(number, float) and math.isfinite(number) and number.is_integer():
            number = int(number)
        if (
            isinstance(number, bool)
            or not isinstance(number, int | float)
            or (self.whole and not isinstance(number, int))
            or not self.least <= number <= self.most
        ):
            what = "a whole number" if self.whole else "a number"
            raise SixgunError(
                f"must be {what} from {self.least:,} to {self.most:,}, not {quoted(raw)}."
            )
        return number

    def write(self, value: float) -> float:
        """12, and not the 12.0 that it has become in a saved campaign."""
        return int(value) if isinstance(value, float) and value.is_integer() else value

    def show(self, value: float) -> str:
        return format(self.write(value), "+" if self.least < 0 and value else "")

    def describe(self) -> KindSpec:
        return {"kind": "number", "least": self.least, "most": self.most, "whole": self.whole}


class Flag(Kind[bool]):
    def read(self, raw: object) -> bool:
        if isinstance(raw, str | int):
            if (word := fold(quoted(raw).strip('"'))) in ("true", "yes", "y", "on", "1"):
                return True
            if word in ("false", "no", "n", "off", "0"):
                return False
        raise SixgunError(f"must be true or false, not {quoted(raw)}.").plainly(
            "must be yes or no."
        )


class Text(Kind[str]):
    def __init__(self, longest: int = 80) -> None:
        self.longest = longest

    def read(self, raw: object) -> str:
        if isinstance(raw, int) and not isinstance(raw, bool):
            raw = quoted(raw)
        if not isinstance(raw, str) or not raw.strip():
            error = SixgunError(f"must be some text in quotes, not {quoted(raw)}.")
            raise error.plainly("needs a word or two.")
        if len(raw.strip()) > self.longest:
            raise SixgunError(f"{quoted(raw)} is too long: the most is {self.longest} characters.")
        if re.search("[\ud800-\udfff]", raw):
            raise SixgunError(f"{quoted(raw)} has a broken character in it.")
        return raw.strip()

    def describe(self) -> KindSpec:
        return {"kind": "text", "most": self.longest}


class Label(Text):
    """A name. It loses any invisible characters, so that two which look alike are alike."""

    def read(self, raw: object) -> str:
        return super().read(without_invisibles(raw) if isinstance(raw, str) else raw)


class Word(Kind[str]):
    """One of a few words, in any letter case, or another name for one of them."""

    def __init__(self, *words: str, aliases: Mapping[str, str] | None = None) -> None:
        self.words, self._aliases = words, aliases or {}

    @cached_property
    def _meanings(self) -> dict[str, str]:
        meanings = {fold(alias): word for alias, word in self._aliases.items()}
        return meanings | {fold(word): word for word in self.words}

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise SixgunError(f"must be {listed(self.words, 'or')}, not {quoted(raw)}.")
        if fold(raw) not in self._meanings:
            raise unknown("value", raw, self.words)
        return self._meanings[fold(raw)]

    def describe(self) -> KindSpec:
        return {"kind": "word", "words": list(self.words)}


class DiceText(Kind[Damage]):
    def read(self, raw: object) -> Damage:
        if not isinstance(raw, str):
            error = SixgunError(f'must be dice in quotes, such as "d6", not {quoted(raw)}.')
            raise error.plainly("must be dice, such as d6 or 2d4.")
        return Damage.parse(raw)

    def write(self, value: Damage) -> str:
        return str(value)


class Maybe(Kind[T | None]):
    """A value that can be taken away again."""

    def __init__(self, kind: Kind[T]) -> None:
        self.kind = kind

    def read(self, raw: object) -> T | None:
        nothing = raw is None or (isinstance(raw, str) and fold(raw) in ("", "none"))
        return None if nothing else self.kind.read(raw)

    def write(self, value: T | None) -> object:
        return None if value is None else self.kind.write(value)

    def describe(self) -> KindSpec:
        return {**self.kind.describe(), "optional": True}


class Several(Kind[tuple[T, ...]]):
    """A list. One value alone, or text with commas, is read as a list too."""

    def __init__(self, kind: Kind[T], most: int, *, least: int = 0, rising: bool = False) -> None:
        self.kind, self.least, self.most, self.rising = kind, least, most, rising

    def read(self, raw: object) -> tuple[T, ...]:
        if isinstance(raw, str):
            between = r"[,/\s]" if isinstance(self.kind, Number) else ","
            raw = [part for part in re.split(between, raw) if fold(part) not in ("", "none")]
        items = raw if isinstance(raw, list | tuple) else [raw]
        if not self.least <= len(items) <= self.most:
            size = self.most if self.least == self.most else f"{self.least} to {self.most:,}"
            raise SixgunError(f"must be a list of {size} values, not of {len(items):,}.")
        values = tuple(self.kind.read(item) for item in items)
        numbers = [value for value in values if isinstance(value, int | float)]
        if self.rising and numbers != sorted(numbers):
            raise SixgunError(f"must go from least to most, such as {sorted(numbers)}.")
        return values

    def write(self, value: Iterable[T]) -> list[object]:
        return [self.kind.write(item) for item in value]

    def show(self, value: Iterable[T]) -> str:
        between = "/" if isinstance(self.kind, Number) else ", "
        return between.join(map(self.kind.show, value))

    def describe(self) -> KindSpec:
        return {"kind": "several", "of": self.kind.describe()}


class Field(NamedTuple):
    key: str
    kind: Kind
    label: str
    aliases: tuple[str, ...] = ()

    def describe(self) -> FieldSpec:
        return {"key": self.key, "label": self.label, **self.kind.describe()}


def entries(raw: object) -> Mapping[str, object]:
    if not isinstance(raw, Mapping):
        raise SixgunError(f"must be a table of keys and values, not {quoted(raw)}.")
    return raw


def read_fields(fields: Sequence[Field], raw: object) -> ValueDict:
    """Check what was written against the fields. What was left out stays out."""
    by_name = {fold(name): field for field in fields for name in (field.key, *field.aliases)}
    values: ValueDict = {}
    for key, value in entries(raw).items():
        field = by_name.get(fold(str(key)))
        if field is None:
            raise unknown("key", key, (field.key for field in fields))
        if field.key in values:
            raise SixgunError(f"{field.key} is given twice. Keep one.")
        with blame(field.key, field.label):
            values[field.key] = field.kind.read(value)
    return values


def write_fields(fields: Sequence[Field], values: Values) -> ValueDict:
    return {f.key: f.kind.write(values[f.key]) for f in fields if f.key in values}
