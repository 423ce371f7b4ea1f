"""The state of a campaign. These fields, and the fighters', are the saved format."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BaseModel, PlainSerializer, PlainValidator, TypeAdapter, ValidationInfo

from sixgun.core.dice import Roll, TableDice, Typed
from sixgun.core.errors import SixgunError
from sixgun.reading.house import load_house
from sixgun.rules import RULE_SETS
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.fight import ORDINARY, Fight
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.ruleset import RuleSet

Clock = tuple[int, int, int]  # the scene, the round (0 is the opening) and the beats told

_ADAPTERS = {rules.fighter_type: TypeAdapter(rules.fighter_type) for rules in RULE_SETS.values()}


def dump_fighter(fighter: Fighter) -> dict[str, Any]:
    return dict(_ADAPTERS[type(fighter)].dump_python(fighter, mode="json"))


def load_fighter(rules: RuleSet[Any, Any], saved: Mapping[str, Any]) -> Any:
    return _ADAPTERS[rules.fighter_type].validate_python(saved)


def house_of(rules: RuleSet[Any, Any], written: Mapping[str, Any]) -> tuple[Mapping[str, Any], Any]:
    """Saved house rules as checked values, and in the form that the rules use."""
    return _house(rules, json.dumps(written))


@lru_cache(maxsize=8)
def _house(rules: RuleSet[Any, Any], written: str) -> tuple[Mapping[str, Any], Any]:
    values = load_house(rules, json.loads(written))
    return values, rules.house(values)


def _fighter(value: Any, info: ValidationInfo) -> Any:
    return value if isinstance(value, Fighter) else load_fighter(_context(info)["rules"], value)


SavedFighter = Annotated[Any, PlainValidator(_fighter), PlainSerializer(dump_fighter)]


class _FightFields(BaseModel):
    fighters: dict[str, SavedFighter]
    stage: str
    fight_on: bool
    tactics: str
    duelists: tuple[str, ...]
    distance: float = 10
    round: int
    favoured: tuple[str, ...]
    tested: tuple[tuple[str, str], ...]


def _fight(value: Any, info: ValidationInfo) -> Any:
    if isinstance(value, Fight):
        return value
    fields = _FightFields.model_validate(value, context=info.context)
    kind = _context(info)["rules"].fight_type
    return kind(
        _context(info)["house"], **{k: v for k, v in fields if hasattr(kind, k) or k == "fighters"}
    )


def _dump_fight(fight: Fight[Any, Any]) -> dict[str, Any]:
    return _FightFields.model_validate(fight, from_attributes=True).model_dump(mode="json")


def _context(info: ValidationInfo) -> Mapping[str, Any]:
    return info.context or {}


SavedFight = Annotated[Fight[Any, Any], PlainValidator(_fight), PlainSerializer(_dump_fight)]


class Rolling(BaseModel):
    """Something that can stop for real dice, and is run again once they are in."""

    moment: str
    faces: dict[str, int] = {}
    typed: list[str] = []
    wanted: list[Roll] = []

    def known(self) -> dict[str, int]:
        typed = set(self.typed)
        return {slot: Typed(n) if slot in typed else n for slot, n in self.faces.items()}

    def remember(self, known: Mapping[str, int]) -> None:
        self.faces = {slot: int(face) for slot, face in known.items()}
        self.typed = [slot for slot, face in known.items() if isinstance(face, Typed)]

    def answer(self, roll: Roll, face: int) -> None:
        self.remember({**self.known(), TableDice.slot(roll): face})
        self.wanted.remove(roll)


class Amendment(BaseModel):
    """What the referee changed while a resolution stood at a beat, or after its end."""

    after: int | None
    fighters: dict[str, dict[str, Any]]
    favoured: tuple[str, ...] | None = None
    wounds: bool = False  # it changed what a hit would change


class ToldBeat(BaseModel):
    passage: int
    shots: list[tuple[str, str]]  # shooter and target


class Resolution(Rolling):
    """One standoff, duel or round: its frozen inputs, and how much of it has been told."""

    start: SavedFight
    choices: dict[str, Choice]
    amendments: list[Amendment] = []
    beats: list[ToldBeat] = []
    until: int | None = 0  # the number of beats asked for; None for all
    done: bool = False
    settled: bool = False  # the cast or the setting has changed since, so no shot can be moved


class Call(Rolling):
    """A save, a morale check or damage that the referee has called for."""

    kind: str
    who: str
    what: str = ""
    damage: int = 0


class SavedScene(BaseModel):
    number: int
    source: str = ""
    title: str = ""
    about: str = ""
    seed: str
    old_rerolls: int = 0  # calls for new dice that came before a seed was given, and do not count
    house: dict[str, Any]
    fight: SavedFight
    begun: bool = False
    ended: bool = False
    labels: list[str] = []  # every name used, so that none is used twice
    queued: dict[str, list[int]] = {}
    choices: dict[str, Choice | None] = {}  # None: left to itself
    last_choices: dict[str, Choice | None] = {}
    resolution: Resolution | None = None  # the latest, finished or not
    call: Call | None = None
    calls: dict[str, int] = {}

    @property
    def under_way(self) -> Resolution | None:
        return self.resolution if self.resolution and not self.resolution.done else None

    @property
    def amendable(self) -> Resolution | None:
        return self.resolution if self.resolution and not self.resolution.settled else None

    def settle(self) -> None:
        """After a change that the latest resolution could not be played again under."""
        if self.resolution:
            self.resolution.settled = True

    @property
    def rolling(self) -> Rolling | None:
        return self.call or self.under_way

    @property
    def moment(self) -> str:
        """The resolution under way, or else the one being chosen for."""
        return self.under_way.moment if self.under_way else self.fight.moment

    @property
    def clock(self) -> Clock:
        fight = self.under_way.start if self.under_way else self.fight
        beats = len(self.under_way.beats) if self.under_way else 0
        return self.number, fight.round + (fight.stage == ORDINARY), beats

    @property
    def at(self) -> str:
        """What a screen sends back with a choice, so that a stale one can be told."""
        return f"{self.number}/{self.moment}"

    @property
    def at_beat(self) -> str:
        return f"{self.at}/{len(self.under_way.beats)}" if self.under_way else self.at

    @property
    def sealed(self) -> bool:
        """Whether choices are secret even from a referee who asks not to see them."""
        return self.fight.stage != ORDINARY


class Game(BaseModel):
    rules: str = ""
    house: dict[str, Any] = {}
    npc_numbers: bool = False
    blind: bool = False
    by_hand: list[str] = []
    passages: int = 0
    offstage: dict[str, SavedFighter] = {}  # the kept who are not in the latest scene
    scene: SavedScene | None = None

    @classmethod
    def load(cls, state: Mapping[str, Any]) -> "Game":
        if not state.get("rules"):
            return cls.model_validate(state)
        rules = RULE_SETS[state["rules"]]
        _, house = house_of(rules, (state.get("scene") or state)["house"])
        return cls.model_validate(state, context={"rules": rules, "house": house})

    def dump(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @property
    def open_scene(self) -> SavedScene | None:
        return self.scene if self.scene and not self.scene.ended else None

    @property
    def clock(self) -> Clock:
        if self.open_scene:
            return self.open_scene.clock
        return self.scene.number + 1 if self.scene else 1, 0, 0

    @property
    def written_house(self) -> dict[str, Any]:
        """The house rules in force: the open scene's, or else the campaign's."""
        return (self.open_scene or self).house

    @property
    def rule_set(self) -> RuleSet[Any, Any]:
        if not self.rules:
            raise SixgunError("This campaign is empty. Set a scene first.")
        return RULE_SETS[self.rules]

    @property
    def house_values(self) -> Mapping[str, Any]:
        return house_of(self.rule_set, self.written_house)[0]

    @property
    def house_in_force(self) -> Any:
        """The same house rules, in the form that the rules use."""
        return house_of(self.rule_set, self.written_house)[1]

    def everyone(self) -> dict[str, Any]:
        """Everyone from the latest scene, and then the rest of the kept."""
        cast = self.scene.fight.fighters if self.scene else {}
        return cast | {name: kept for name, kept in self.offstage.items() if name not in cast}

    def put(self, fighter: Fighter) -> None:
        if self.scene and fighter.name in self.scene.fight.fighters:
            self.scene.fight.put(fighter)
        else:
            self.offstage[fighter.name] = fighter
