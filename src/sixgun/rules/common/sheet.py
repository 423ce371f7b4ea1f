"""The keys of a fighter's sheet that both games have."""

from collections.abc import Mapping

from sixgun.core.errors import SixgunError
from sixgun.core.fields import (
    Field,
    Flag,
    Maybe,
    Number,
    Text,
    ValueDict,
    Values,
    Word,
)
from sixgun.rules.common.fighter import Status

MOST_HP = 9999
MOST_BACKUPS = 20
MOST_GEAR = 500
USUAL_WEAPON = "revolver"

NAME = Field("name", Text(), "Name")
SIDE = Field("side", Text(), "Side")
STATUS = Field("status", Word(*(status.value for status in Status)), "Status")
PART = (
    Field("gear", Maybe(Text(MOST_GEAR)), "Gear", ("equipment",)),
    Field("target", Maybe(Text()), "Aims at"),
    Field("player", Flag(), "Player character"),
    Field("keep", Flag(), "Keep for later scenes"),
    Field("hidden", Flag(), "Hidden"),
)


def hit_points(least: int) -> tuple[Field, Field]:
    return (
        Field("hp", Number(least, MOST_HP), "HP", ("hit points",)),
        Field("max_hp", Number(least, MOST_HP), "Full HP"),
    )


def with_scores(values: Values, usual: Mapping[str, int]) -> ValueDict:
    """The values with each missing score filled in: the usual one, unless its maximum is lower."""
    return {key: min(n, values.get(f"max_{key}", n)) for key, n in usual.items()} | dict(values)


def within_maximum(values: Values, *keys: str) -> ValueDict:
    """The values with each `max_` key filled in. A score above its maximum is an error."""
    filled = dict(values)
    for key in keys:
        if filled[key] > filled.setdefault(f"max_{key}", filled[key]):
            raise SixgunError(
                f"{key} is {filled[key]}, but max_{key} is only {filled[f'max_{key}']}. "
                f"Raise max_{key} too, or lower {key}."
            )
    return filled
