"""The keys of a fighter's sheet that both games have."""

from collections.abc import Mapping

from sixgun.core.errors import SixgunError
from sixgun.core.fields import (
    Field,
    Flag,
    Label,
    Maybe,
    Number,
    Several,
    Text,
    ValueDict,
    Values,
    Word,
)
from sixgun.rules.common.conditions import MOST_CONDITIONS, ConditionKind
from sixgun.rules.common.fight import MOST_ROUNDS
from sixgun.rules.common.fighter import Status
from sixgun.rules.common.tactics import TACTICS

MOST_HP = 9999
MOST_BACKUPS = 20
MOST_DOLLARS = 99_999_999
MOST_GEAR = 500
MOST_NOTE = 4000
MOST_YARDS = 10_000
USUAL_WEAPON = "revolver"
PARTY = "The Party"  # the side of player characters who are given none

NAME = Field("name", Label(), "Name")
SIDE = Field("side", Label(), "Side")
STATUS = Field("status", Word(*(status.value for status in Status)), "Status")
ACTS = Field("acts", Flag(), "Acts this round, though a bystander")
COVER = Field("cover", Number(0, 4), "Cover")
CONDITIONS = Field(
    "conditions", Several(ConditionKind(), MOST_CONDITIONS), "Conditions", ("condition",)
)
NOTE = Field("note", Maybe(Text(MOST_NOTE)), "Referee's note", ("notes",))
FACE = Field("face", Maybe(Text(200)), "Face")
PRONOUNS = ("he/him", "she/her", "they/them", "it/its")
PART = (
    Field(
        "pronouns",
        Maybe(Word(*PRONOUNS, aliases={p.split("/")[0]: p for p in PRONOUNS})),
        "Pronouns",
    ),
    Field("dollars", Number(0, MOST_DOLLARS), "Dollars"),
    Field("gear", Maybe(Text(MOST_GEAR)), "Gear", ("equipment",)),
    Field("target", Maybe(Label()), "Aims at"),
    Field("player", Flag(), "Player character"),
    Field("keep", Flag(), "Keep for later scenes"),
    Field("hidden", Flag(), "Hidden"),
    Field("place", Maybe(Label()), "Place"),
    Field("bystander", Flag(), "Bystander"),
    Field("mount", Flag(), "Can be ridden"),
    Field("waits", Flag(), "Waits until the side is attacked"),
    Field("arrives", Maybe(Number(1, MOST_ROUNDS)), "Arrives in round"),
    Field("stays", Flag(), "Stays put"),
    Field("tactics", Maybe(Word(*TACTICS)), "Own tactics"),
    Field("flees_at", Maybe(Number(0, MOST_HP)), "Flees at HP"),
    Field("hold_fire", Flag(), "Holds fire in a standoff"),
    CONDITIONS,
    FACE,
    NOTE,
)

ORDERS = ("bystander", "waits", "arrives", "stays", "flees_at", "tactics")

# Keys that do not follow a kept fighter into the next scene.
FOR_ONE_SCENE = ("side", "target", "hidden", "hold_fire", "place", *ORDERS)

# Keys whose values players are never told. Conditions are told one by one, unless secret.
REFEREES_OWN = (
    *("target", "hold_fire", "hidden", "keep", "player", "acts", "conditions", "note"),
    *ORDERS,
)


def hit_points(least: int) -> tuple[Field, Field]:
    return (
        Field("hp", Number(least, MOST_HP), "HP", ("hit points",)),
        Field("max_hp", Number(least, MOST_HP), "Full HP"),
    )


def notes_joined(old: str | None, new: str | None) -> str | None:
    """An earlier note with whichever lines of a later one it lacks."""
    old, new = old or "", new or ""
    had = set(filter(None, old.splitlines()))
    fresh = "\n".join(each for each in new.splitlines() if each not in had)
    both = old if new in old else new if old in new else f"{old}\n{fresh}"
    return both[:MOST_NOTE].strip() or None


def with_scores(values: Values, usual: Mapping[str, int]) -> ValueDict:
    """The values with each missing score filled in: the usual one, unless its maximum is lower."""
    return {key: min(n, values.get(f"max_{key}", n)) for key, n in usual.items()} | dict(values)


def within_maximum(values: Values, *keys: str) -> ValueDict:
    """The values with each `max_` key filled in. A score above its maximum is an error."""
    filled = dict(values)
    for key in keys:
        score, most = filled[key], filled.setdefault(f"max_{key}", filled[key])
        if score > most:
            label = key.upper()
            raise SixgunError(
                f"{key} is {score}, but max_{key} is only {most}. "
                f"Raise max_{key} too, or lower {key}."
            ).plainly(
                f"{label} is {score}, but Full {label} is only {most}. "
                f"Raise Full {label} too, or lower {label}."
            )
    return filled


def with_consequences(values: Values, before: Values) -> ValueDict:
    """The values being set on a fighter, with what follows from them in both games."""
    changes = dict(values)
    if "status" in values and values["status"] != before.get("status"):
        changes["fled"] = False
    if "place" in values and values["place"] != before.get("place"):
        changes |= {"at": None, "heading": None}
    if "conditions" in values:
        changes["conditions"] = tuple({each.name: each for each in values["conditions"]}.values())
    now = {**before, **values}
    if "weapon" in now and now["weapon"] is None and now.get("backup"):
        changes |= {"weapon": now["backup"][0], "backup": now["backup"][1:]}
    return changes
