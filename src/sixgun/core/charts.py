"""House rules: the kinds of switch and chart, and how one layer of them lies over another."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import Generic, Literal, NamedTuple

from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import (
    Field,
    Flag,
    Kind,
    KindSpec,
    T,
    Text,
    ValueDict,
    Values,
    entries,
    read_fields,
    write_fields,
)
from sixgun.core.text import fold, quoted

MOST_ROWS = 500

Source = Literal["post", "base", "ours"]


Cells = tuple[list[str], list[list[str]]]  # headers and rows


class Chart(Kind[T]):
    """A table of house rules. Unless it says otherwise, a user's chart replaces ours whole."""

    def over(self, under: T, given: T) -> T:
        return given

    def grid(self, value: T) -> Cells:
        """Headers and rows, for showing the chart."""
        raise NotImplementedError


class Figures(Chart[Values]):
    """Fixed names with a figure each. Those left out keep their figures."""

    def __init__(self, *fields: Field) -> None:
        self.fields = fields

    def read(self, raw: object) -> ValueDict:
        return read_fields(self.fields, raw)

    def write(self, value: Values) -> ValueDict:
        return write_fields(self.fields, value)

    def over(self, under: Values, given: Values) -> Values:
        return {**under, **given}

    def grid(self, value: Values) -> Cells:
        return ["", ""], [[field.label, field.kind.show(value[field.key])] for field in self.fields]

    def describe(self) -> KindSpec:
        return {"kind": "figures", "fields": [field.describe() for field in self.fields]}


NamedRows = Mapping[str, Values]


class Rows(Chart[NamedRows]):
    """Named rows, changed or added one at a time. A new row starts as a copy of `model`.

    `moot` names the keys that mean nothing for a row, such as a knife's ranges.
    """

    def __init__(
        self,
        heading: str,
        *fields: Field,
        model: str | None = None,
        moot: Callable[[Values], Collection[str]] = lambda row: (),
    ) -> None:
        self.heading, self.fields, self.model, self.moot = heading, fields, model, moot

    def read(self, raw: object) -> NamedRows:
        if len(entries(raw)) > MOST_ROWS:
            raise SixgunError(f"has too many rows: the most is {MOST_ROWS}.")
        rows = {}
        for name, row in entries(raw).items():
            with blame(quoted(name)):
                rows[Text().read(name)] = read_fields(self.fields, row)
        return rows

    def write(self, value: NamedRows) -> NamedRows:
        return {name: write_fields(self.fields, self._meant(row)) for name, row in value.items()}

    def _meant(self, row: Values) -> ValueDict:
        return {key: value for key, value in row.items() if key not in self.moot(row)}

    def over(self, under: NamedRows, given: NamedRows) -> NamedRows:
        rows = dict(under)
        names = {fold(name): name for name in under}
        for written, row in sorted(given.items(), key=lambda item: fold(item[0]) != self.model):
            name = names.setdefault(fold(written), written)
            rows[name] = {**rows.get(name, rows.get(self.model or "", {})), **row}
        return {name: rows[name] for name in (*under, *(names[fold(n)] for n in given))}

    def grid(self, value: NamedRows) -> Cells:
        """Headers and rows. Flags go beside the name, so that a wide chart fits a terminal."""
        flags = [field for field in self.fields if isinstance(field.kind, Flag)]
        columns = [field for field in self.fields if field not in flags]
        rows = []
        for name, whole in value.items():
            row = self._meant(whole)
            raised = ", ".join(flag.label.lower() for flag in flags if row.get(flag.key))
            cells = [f.kind.show(row[f.key]) if f.key in row else "" for f in columns]
            rows.append([f"{name} ({raised})" if raised else name, *cells])
        return [self.heading, *(field.label for field in columns)], rows

    def describe(self) -> KindSpec:
        fields = [field.describe() for field in self.fields]
        return {"kind": "rows", "heading": self.heading, "fields": fields}


class Band(NamedTuple, Generic[T]):
    low: int
    high: int
    value: T

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


def look_up(bands: Sequence[Band[T]], number: int) -> T:
    """The value for a number. The first and last bands reach as far as need be."""
    for band in bands:
        if number <= band.high:
            return band.value
    return bands[-1].value


class Bands(Chart[Sequence[Band]]):
    """Runs of numbers, such as `"11-14" = "abdomen"`, with no gap and no overlap."""

    def __init__(self, heading: str, field: Field) -> None:
        self.heading, self.field = heading, field

    def read(self, raw: object) -> tuple[Band, ...]:
        bands = sorted(
            (self._band(*entry) for entry in entries(raw).items()), key=lambda band: band[:2]
        )
        if not bands:
            error = SixgunError('is empty. Write rows such as "1-2" = ...')
            raise error.plainly("needs at least one row.")
        for before, after in pairwise(bands):
            if after.low <= before.high:
                raise SixgunError(f"{before.span} and {after.span} overlap. Keep one row for each.")
            if after.low > before.high + 1:
                gap = Band(before.high + 1, after.low - 1, None)
                raise SixgunError(f"there is a gap: no row covers {gap.span}. Add one.")
        return tuple(bands)

    def _band(self, span: object, value: object) -> Band:
        with blame(quoted(span)):
            ends = re.fullmatch(r"([0-9]{1,4})(?:[-–]([0-9]{1,4}))?", str(span).replace(" ", ""))
            if not ends or int(ends[1]) > int(ends[2] or ends[1]):
                raise SixgunError('must be a number or a run of numbers, such as "11-14".')
            return Band(int(ends[1]), int(ends[2] or ends[1]), self.field.kind.read(value))

    def write(self, value: Sequence[Band]) -> ValueDict:
        return {band.span: self.field.kind.write(band.value) for band in value}

    def grid(self, value: Sequence[Band]) -> Cells:
        rows = [[band.span, self.field.kind.show(band.value)] for band in value]
        return [self.heading, self.field.label], rows

    def describe(self) -> KindSpec:
        return {"kind": "bands", "heading": self.heading, "field": self.field.describe()}


class HouseRule(NamedTuple):
    """A switch or a chart, with where its default comes from."""

    key: str
    kind: Kind
    source: Source
    about: str
    aliases: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return fold(self.key).capitalize()

    @property
    def field(self) -> Field:
        return Field(self.key, self.kind, self.about, self.aliases)


def lay_over(rules: Sequence[HouseRule], under: Values, raw: object) -> ValueDict:
    """The house rules `under`, changed by those that someone wrote."""
    given = read_fields([rule.field._replace(label=rule.title) for rule in rules], raw)
    values = dict(under)
    for rule in rules:
        if rule.key in given:
            value = given[rule.key]
            if isinstance(rule.kind, Chart):
                value = rule.kind.over(under.get(rule.key, {}), value)
            values[rule.key] = value
    return values
