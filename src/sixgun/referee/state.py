"""The state of a campaign. These fields, with a fight's and a fighter's, are the saved format."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from pydantic import BaseModel

from sixgun.campaign.changes import Document
from sixgun.campaign.store import FORMAT
from sixgun.core.dice import Roll, TableDice, Typed
from sixgun.core.errors import SixgunError
from sixgun.referee.pictures import Ground, PictureId
from sixgun.referee.saving import HouseRules, Saved, SavedFight, SavedFighter, dump_fight, house_of
from sixgun.rules import RULE_SETS
from sixgun.rules.common.choices import Choice
from sixgun.rules.common.fight import ORDINARY
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.interruptions import PauseKind
from sixgun.rules.common.ruleset import Rules

Clock = tuple[int, int, int]  # the scene, the round (0 is the opening) and the beats told
Group = Literal["players", "npcs"]
PASSED_ROUND = "passed round"  # in place of a phone, for a screen that goes from hand to hand


def group_of(fighter: Fighter) -> Group:
    return "players" if fighter.player else "npcs"


class TypedDie(NamedTuple):
    """One die in a row that was typed."""

    face: int | None  # None leaves it to the program
    sides: int | None = None  # if the die was named
    bonus: int = 0


class Rolling(BaseModel):
    """Something that can stop for real dice, and is run again once they are in."""

    moment: str = ""
    faces: dict[str, int] = {}
    typed: list[str] = []
    wanted: list[Roll] = []
    pressing: list[str] = []  # those whose players press DRAW for their own DEX saves
    ahead: dict[str, list[TypedDie]] = {}  # the rest of a row, for its fighter's next dice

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

    after: int | None  # so many beats, or the end
    fighters: dict[str, Saved] = {}  # the values that changed; all of them, for a latecomer
    setting: Saved = {}
    ruling: str | None = None  # what it was, if moving an earlier shot must take it back
    passages: list[int] = []  # where it was told


class ToldBeat(BaseModel):
    passage: int
    shots: list[tuple[str, str]]  # shooter and target
    free: bool = False  # it went with another beat, and took no tap of its own


class Stop(BaseModel):
    """Where a round stands still for the table: for the referee's word, or for players' choices."""

    kind: PauseKind
    who: list[str]
    rolled: bool | None = None  # whether the roll that she called for the deed came off
    at_once: bool = False  # the rest of the round had been asked for

    @property
    def keys(self) -> list[str]:
        """What it is known by when the round is played again, whoever has fallen meanwhile."""
        return [f"{self.kind}|{key}" for key in self.who]


class Resolution(Rolling):
    """One standoff, duel or round: its frozen inputs, and how much of it has been told."""

    start: SavedFight
    choices: dict[str, Choice]
    amendments: list[Amendment] = []
    beats: list[ToldBeat] = []
    until: int | None = 0  # the number of beats asked for; None for all
    done: bool = False
    settled: bool = False  # the cast or the house rules have changed, so no shot can be moved
    unsealed: list[str] = []  # the player characters who had sealed no target
    refereed: bool = True  # or else it is played as `run` plays it
    stops: bool = False  # whether whoever asked for it last wants them
    stop: Stop | None = None
    passed: dict[str, int] = {}  # each stop that is behind it, after so many beats
    chosen: list[str] = []  # those whose choices were made for this round, and not repeated

    @property
    def just_ruled(self) -> bool:
        """Whether no beat has been told since its latest stop."""
        return len(self.beats) in self.passed.values()

    @property
    def deed_just_ruled(self) -> str | None:
        """Whose deed has been ruled on since the latest beat."""
        latest = (key.partition("|") for key, n in self.passed.items() if n == len(self.beats))
        return next((who for kind, _, who in latest if kind == "deed"), None)

    @property
    def more_asked_for(self) -> bool:
        return self.until is None or len(self.beats) < self.until


class Call(Rolling):
    """A save, a morale check, damage or healing that the referee has called for."""

    kind: str
    who: str  # a fighter, or for morale a side
    what: str = ""
    damage: int | str = 0  # or healing: a number, or dice that `who` rolls
    victims: list[str] = []  # if not `who` alone
    modifier: int = 0  # to morale
    needs: int = 0  # for a deed: the AC, or so many in 6


class Recap(BaseModel):
    """A scene in a few lines, which all players may read."""

    title: str
    lines: list[str]


class SavedScene(BaseModel):
    """The latest scene, open or ended. Fighters are referred to by their ids."""

    number: int
    source: str = ""
    title: str = ""
    about: str = ""
    seed: str
    old_rerolls: int = 0  # calls for new dice that came before a seed was given, and do not count
    house: Saved
    next_house: Saved | None = None  # a change that waits for the dice to be resolved
    fight: SavedFight
    ground: Ground | None = None
    begun: bool = False
    ended: bool = False
    said: list[str] = []  # what the referee has told all the players, for the recap
    as_written: bool = False  # no group is renumbered, so that it plays as `run` plays it
    renumbered: dict[str, str] = {}  # the name that each was given before players met him
    left_out: list[str] = []  # those who are away, and whose side and place here wait for them
    came_with: dict[str, list[str]] = {}  # harm from before the scene, which its recap leaves out
    labels: dict[str, str] = {}  # each name that players have seen, and whose it was
    dice_names: dict[str, str] = {}  # the name that each came on with, if that is not his id
    queued: dict[str, list[int]] = {}
    choices: dict[str, Choice | None] = {}  # None: left to itself
    sealed_on: dict[str, str] = {}  # the phone that each target was sealed on, if any
    last_choices: dict[str, Choice | None] = {}
    last_attacks: dict[str, Choice] = {}  # the weapon, stance and target to go back to
    resolution: Resolution | None = None  # the latest, finished or not
    call: Call | None = None
    calls: dict[str, int] = {}

    @property
    def under_way(self) -> Resolution | None:
        return self.resolution if self.resolution and not self.resolution.done else None

    @property
    def stop(self) -> Stop | None:
        return self.under_way.stop if self.under_way else None

    @property
    def stopped_for_choices(self) -> bool:
        return self.stop is not None and self.stop.kind == "choose"

    def open_to(self, key: str) -> bool:
        """Whether a choice of this fighter's would be taken now."""
        return not self.under_way or (
            self.stop is not None and self.stopped_for_choices and key in self.stop.who
        )

    @property
    def amendable(self) -> Resolution | None:
        return self.resolution if self.resolution and not self.resolution.settled else None

    def choose(self, key: str, choice: Choice | None, on: str = "") -> None:
        self.choices[key] = choice
        self.sealed_on.pop(key, None)
        if on and self.sealed:
            self.sealed_on[key] = on

    def has_a_story(self, about: Fighter) -> bool:
        """Until it has, the referee is still preparing it, and her changes are not told.

        A call on someone unseen begins only his own, or the telling would give him away.
        """
        unseen = {key for key, each in self.fight.fighters.items() if each.unseen}
        return self.begun or about.id in self.calls or bool(self.calls.keys() - unseen)

    def has_fired(self, key: str) -> bool:
        """In the resolution that is under way."""
        beats = self.under_way.beats if self.under_way else []
        return any(shooter == key for beat in beats for shooter, _ in beat.shots)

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
        return self.number, fight.round + (fight.stage == ORDINARY or fight.openings > 0), beats

    @property
    def at(self) -> str:
        """What a screen sends back with a choice, so that a stale one can be told."""
        return f"{self.number}/{self.moment}" + ("/calm" if self.fight.calm else "")

    @property
    def at_beat(self) -> str:
        return f"{self.at}/{len(self.under_way.beats)}" if self.under_way else self.at

    @property
    def sealed(self) -> bool:
        """Whether choices are secret even from a referee who asks not to see them."""
        return self.fight.stage != ORDINARY


class Game(BaseModel):
    """A whole campaign, as it stands after one step."""

    format: int = FORMAT
    rules: str = ""
    house: Saved = {}
    npc_numbers: bool = False
    blind: bool = False
    by_hand: list[str] = []
    groups_by_hand: list[Group] = []  # newcomers of these kinds go on real dice
    passages: int = 0
    rolls: dict[str, int] = {}  # how often each roller has used the dice box
    conditions_used: dict[str, int | str | None] = {}  # the latest last, each with its damage
    offstage: dict[str, SavedFighter] = {}  # the kept who are not in the latest scene
    retired: list[str] = []  # players' ids, which their notes and seats hang on, are used once
    pictures: dict[str, PictureId] = {}  # by the fighter's id
    party_side: str = ""
    away: list[str] = []  # those of the party who do not come to the next scene
    guests: list[str] = []  # player characters who came with a scene, and are not of the party
    former_players: list[str] = []  # they stay kept, until they are retired
    accepted: dict[str, str] = {}  # the id that each player's offer became, by its ticket
    recaps: dict[int, Recap] = {}  # by the scene's number
    recaps_shown_at: str | None = None  # the table is shown them while `pause` stays the same
    scene: SavedScene | None = None

    @classmethod
    def load(cls, state: Document) -> "Game":
        if not state.get("rules"):
            return cls.model_validate(state)
        rules = RULE_SETS[state["rules"]]
        house = house_of(rules, (state.get("scene") or state)["house"])
        return cls.model_validate(state, context=(rules, house.played))

    def dump(self) -> Document:
        state = self.model_dump(mode="json")
        if scene := self.scene:
            state["scene"]["fight"] = dump_fight(scene.fight)
            if scene.resolution:
                state["scene"]["resolution"]["start"] = dump_fight(scene.resolution.start)
        return state

    @property
    def open_scene(self) -> SavedScene | None:
        return self.scene if self.scene and not self.scene.ended else None

    @property
    def clock(self) -> Clock:
        if self.open_scene:
            return self.open_scene.clock
        return self.scene.number + 1 if self.scene else 1, 0, 0

    @property
    def pause(self) -> str:
        """Names the point that play has reached. It changes as soon as play goes on."""
        scene = self.scene
        return f"{scene.at}/{scene.begun}/{bool(scene.under_way)}/{scene.ended}" if scene else ""

    @property
    def rule_set(self) -> Rules:
        if not self.rules:
            raise SixgunError("This campaign is empty. Set a scene first.")
        return RULE_SETS[self.rules]

    @property
    def house_in_force(self) -> HouseRules:
        """The open scene's house rules, or else the campaign's."""
        return house_of(self.rule_set, (self.open_scene or self).house)

    @property
    def cast(self) -> Mapping[str, Fighter]:
        """Everyone from the latest scene, by id."""
        return self.scene.fight.fighters if self.scene else {}

    @property
    def fighters(self) -> list[Fighter]:
        """The cast and then the rest of the kept, even two who share a name."""
        return [*self.cast.values(), *self.offstage.values()]

    def find(self, key: str) -> Fighter | None:
        return self.cast.get(key) or self.offstage.get(key)

    def everyone(self) -> dict[str, Fighter]:
        """The cast and then the rest of the kept, by name. A name in the cast comes first."""
        named = {each.name: each for each in self.cast.values()}
        return named | {f.name: f for f in self.offstage.values() if f.name not in named}

    def put(self, fighter: Fighter) -> None:
        if self.scene and fighter.id in self.cast:
            self.scene.fight.put(fighter)
        else:
            self.offstage[fighter.id] = fighter
