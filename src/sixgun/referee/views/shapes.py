"""The shapes of a view. OpenAPI, and from it the pages' types, are made from these."""

from typing import Literal, NotRequired

from sixgun.core.fields import FieldSpec
from sixgun.core.story import Told
from sixgun.core.tale import TaleLine
from sixgun.referee.pictures import Ground
from sixgun.referee.views.fighter_shapes import ConditionView, FighterView, OwnFighterView
from sixgun.referee.views.shape import Shape

Phase = Literal["choosing", "resolving", "ended"]
Next = Literal[
    "add people", "choose", "resolve", "roll", "go on", "end", "set a scene", "calm", "rule"
]


class Picture(Shape):
    """The latest standoff, duel or round, as marks for a screen to draw."""

    stage: str
    moment: str
    marks: list[dict[str, object]]


class PlaceView(Shape):
    name: str
    at: list[float]
    """Yards, as [x, y]."""
    cover: int
    exit: bool
    hidden: bool
    sees: list[str] | None
    """A list if the place is enclosed."""
    in_sight: list[str]
    """The other places that can be seen from it."""
    kind: str
    """What it is drawn as: the kind that it was given, or one guessed from its name."""
    size: list[float]
    """The yards that its drawing covers, east by north."""
    conditions: list[ConditionView]
    note: str | None
    """For the referee alone."""


class StopView(Shape):
    """Where a round stands still."""

    kind: Literal["deed", "flight", "choose"]
    """A `deed` or a `flight` waits for `rule`. At `choose` these may choose, before `resolve`."""
    fighters: list[str]
    words: str
    """The deed, in its player's words."""
    rolled: bool | None
    """Whether a roll for the deed came off."""


class SceneView(Shape):
    number: int
    title: str
    heading: str
    """Where the scene stands, in words for the top of a screen."""
    phase: Phase
    begun: bool
    stage: str
    """`standoff`, `duel`, `calm`, or `fight` for an ordinary round."""
    facing: list[str]
    """Those who take part in a standoff or a duel."""
    stop: StopView | None
    asked_later: list[str]
    """Those for whose choices the coming round will stop, so that they need not choose yet."""
    moment: str
    """What is being chosen for or resolved, such as `round 2`."""
    round: int
    at: str
    """Send this back with a choice."""
    duelists: list[str]
    sealed: bool
    """Whether the choices being made are secret."""
    seems_over: bool
    """Judged only from the fighters whom this viewer sees."""
    lull: bool
    """With nobody in sight to fight, a player may still choose, but is not asked to."""
    next: Next
    """The usual next step, as far as this viewer can tell."""
    awaited: list[str]
    """Those whose real dice are wanted, or else the player characters who have yet to choose."""
    to_ask: list[str]
    """Whom to ask in turn at one screen. In a standoff with no players, that is everyone."""
    places: list[PlaceView]
    ground: Ground | None
    picture: Picture


class Ask(Shape):
    """A real die that is wanted."""

    id: str
    """The key to answer it by in `enter_dice`. It is the same if an undo has it asked again."""
    fighter: str
    sides: int
    purpose: str
    label: str
    """Such as `d6 for damage on Cole`. The target is named only to whoever rolls."""
    press: bool
    """A DRAW that its player presses for. The answer is an empty text."""


class PassageView(Shape):
    n: int
    """Its place in this viewer's story of the scene."""
    told: list[Told]
    """Each has a `kind`: a `line` with `text`, a `table`, or a `mark` to draw."""


class Plan(Shape):
    """What a fighter will do, as far as anyone has said."""

    chosen: bool
    can_choose: bool
    words: str | None
    """His choice or what follows from the last, in full. Null if he is left to himself."""
    brief: str
    """What he will do either way, in two or three words."""
    target: str | None
    place: str | None


class StepOffered(Shape):
    label: str
    aside: NotRequired[str]
    """A warning to show beside the label."""
    command: dict[str, object]
    """To be sent as it is."""


class MovableShot(Shape):
    shooter: str
    targets: list[str]
    """Whom it found: several, for a blast."""
    later: list[str]
    """The rulings made since, which `move_shot` must be asked to `take_back`."""
    others: NotRequired[list[str]]
    """Whom it could be moved to. Only `/api/referee/shot` works this out."""


class RecapView(Shape):
    scene: int
    title: str
    lines: list[str]


class Member(Shape):
    """A living player character."""

    name: str
    condition: str
    here: bool
    """In the open scene; or between scenes, coming to the next."""
    guest: bool
    maybe_taken: bool
    """She surrendered in the scene that has just ended, or was left lying there."""
    dollars: int
    level: int | None


class PartyView(Shape):
    members: list[Member]
    purses: dict[str, int]
    """The dollars on each of the fallen who can be searched now."""
    hit_die: int | None


class RefereeView(Shape, total=False):
    """What the referee sees beyond what everyone does. Most of it needs an open scene."""

    step: int
    """The latest step that stands. Send it as an undo's `at`."""
    undo: str
    """What an undo would take back."""
    prep: int
    """Goes up with each change to the shelf, the stock or the players' papers."""
    offers: list[str]
    """The names of players' new characters who wait to be accepted."""
    party: PartyView
    npc_numbers: bool
    blind: bool
    game: str
    saves: list[str]
    has_doctor: bool
    modifiers: dict[str, dict[str, bool | float]]
    conditions: dict[str, int | str | None]
    """Those to offer, each with its damage: the campaign's latest, and then the usual ones."""
    offstage: list[FighterView]
    at: str
    """Send this back with a `resolve`."""
    source: str
    """The file or example that the scene was set from."""
    street: bool
    settings: dict[str, object]
    setting_fields: list[FieldSpec]
    settable: list[str]
    order: list[str] | None
    over: str | None
    """Why the scene might end now. It ends only on the referee's word."""
    hint: str | None
    """A line of advice about the next step."""
    steps: list[StepOffered]
    """The usual next step, and then the other one."""
    cautions: list[str]
    said: dict[str, str]
    """In the calm, each player character's own words that wait for `rule`."""
    ruled_on: str | None
    """Whose deed she has just ruled on, until the round goes on."""
    to_reveal: list[str]
    """The hidden who have fired."""
    rolls_to_hit: bool
    """Whether a deed can be rolled for as a shot."""
    plans: dict[str, Plan]
    shots: list[tuple[str, str]]
    """The shooter and target of each shot that can still be moved."""
    movable: list[MovableShot]
    unmovable: str | None
    """Why the latest round's shots can no longer be moved."""
    real_dice: dict[str, bool]
    """Whether all the `players`, and all the `npcs`, are on real dice as a standing setting."""
    # These three come from whoever hosts the table.
    campaign: str
    seated: list[str]
    phones: int


class GameView(Shape):
    rules: str | None
    scene: SceneView | None
    fighters: list[FighterView]
    asks: list[Ask]
    """The real dice that are wanted now."""
    story: list[PassageView]
    tale: list[TaleLine]
    """The same story, in sentences for reading aloud."""
    seat: list[OwnFighterView]
    """The fighters of the viewer's own seat."""
    recaps: list[RecapView]
    """Those of the latest scenes that have ended, the earliest first."""
    recaps_shown: bool
    referee: NotRequired[RefereeView]
