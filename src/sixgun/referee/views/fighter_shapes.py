"""The shapes of one fighter in a view: his card, and what he can choose."""

from typing import Literal, NotRequired

from sixgun.core.fields import FieldSpec
from sixgun.referee.views.shape import Shape


class ConditionView(Shape):
    text: str
    rounds: int | None
    secret: bool
    damage: NotRequired[int | str]
    """Dealt as each round ends."""
    place: NotRequired[str]
    """The place whose condition it is."""


class GunView(Shape):
    """The weapon in his hand, or else the one that he would draw."""

    name: str
    drawn: bool
    loaded: int | None
    holds: int | None
    second: NotRequired[tuple[int, int]]
    """What the other gun of a two-gun man has loaded, and holds."""


class FighterView(Shape):
    """A fighter as the viewer knows him: by his numbers, or only by his looks."""

    name: str
    side: str
    status: Literal["standing", "down", "dead", "yielded"]
    state: str
    """`fled`, `surrendered`, `down` or `dead`; nothing while he stands."""
    player: bool
    face: str
    """The parts chosen for his drawn face, and a number from which the pages deal the others."""
    part: str
    """`fights`, `bystander` or `arrives`; for the referee also `waits`."""
    condition: str
    """Figures if the viewer may know them, or else words."""
    wounds: list[str]
    """What ails him, in a few words each and without his hp."""
    crippled: list[str]
    hits: list[str]
    """Where each hit of this scene landed."""
    conditions: list[ConditionView]
    gun: GunView | None
    place: str | None
    at: list[float] | None
    """Where he stands, at a place or on open ground, in a scene with places."""
    going_to: str | None
    fleeing: bool
    watching: str | None
    """The place or the fighter that he covers."""
    holds: str | None
    """His hostage, or the one whom he drags."""
    rides: str | None
    mount: bool
    """Whether he can be ridden."""
    picture: NotRequired[str]
    """The id of his uploaded picture."""
    hp: NotRequired[int]
    max_hp: NotRequired[int]
    waiting: NotRequired[bool]
    """Whether a player character has yet to choose."""
    hidden: NotRequired[bool]
    arrives: NotRequired[int | None]
    real_dice: NotRequired[bool]
    written_dice: NotRequired[bool]
    """Whether the scene has rolls written for him, which are used before any is asked for."""
    weapons: NotRequired[list[str]]
    # The rest are for the referee alone.
    orders: NotRequired[list[str]]
    stays: NotRequired[bool]
    flees_at: NotRequired[int | None]
    note: NotRequired[str | None]


class ChoiceView(Shape):
    """The keys of a `choose` command."""

    action: str
    weapon: int | None
    target: str | None
    stance: str | None
    note: str
    place: str | None
    modifiers: list[str]
    location: str | None
    item: NotRequired[str | None]


class SightView(Shape):
    """Another fighter, from where this one stands."""

    seen: bool
    yards: float | None
    cover: int


class AimView(Shape):
    yards: float | None
    range: str | None
    cover: int
    chances: dict[str, int] | None
    """To hit, in percent, by `stance` or `stance+modifier`. Null if it would give away his AC."""


class Way(Shape):
    """A place to go to."""

    name: str
    words: str


class ModifierOffered(Shape):
    name: str
    trade: str
    locations: list[str]
    """For a called shot."""


class OptionView(Shape):
    """An action that is possible now, with all that can go with it."""

    action: str
    phrase: str
    """How to word it, with `{action}`, `{target}` and `{place}` to fill in."""
    hostile: bool
    has_note: bool
    """Whether it takes the chooser's own words, as `note`."""
    needs_place: bool
    """If not, any `places` are where he may go first."""
    at_once: bool
    """Whether it is done as soon as it is chosen, and takes no turn."""
    items: dict[str, list[str]]
    """By target, the weapons that could be taken."""
    vantages: dict[str, list[str | None]]
    """For a target who is listed here, the only places that will do. Null is where he stands."""
    weapon: int | None
    """A place in the fighter's `weapons`."""
    targets: list[str]
    stances: list[str]
    usual_stance: str | None
    distances: dict[str, str]
    aims: dict[str, AimView]
    """For an attack, by target."""
    places: list[Way]
    modifiers: list[ModifierOffered]


class Choosing(Shape):
    options: list[OptionView]
    """All that can be chosen now."""
    chosen: str | None
    """What he has chosen, in words."""
    choice: ChoiceView | None
    sight: dict[str, SightView]
    why: str | None
    """Why he is asked again, or what was picked for him."""
    suggested: ChoiceView | None
    """What to offer as already chosen."""
    usual: str | None
    """The same in words."""
    trades: dict[str, str]
    """What each stance gains and gives up."""


class OwnFighterView(FighterView, Choosing):
    """A fighter of the viewer's own seat."""

    sheet: dict[str, str]


class FighterInFull(FighterView, Choosing):
    """All that the referee can see and set of one fighter."""

    fields: list[FieldSpec]
    rulings: list[str]
    """The keys that are not on the sheet, or that a ruling may take further."""
    values: dict[str, object]
    modifiers: list[str]
    aimed_at: list[str]
    tended: bool
