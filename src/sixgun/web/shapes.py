"""The API's answers, as OpenAPI describes them. A later release may add keys to any of them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Tap = Annotated[
    str | None,
    Field(max_length=64, description="Any unique text. A request sent again with it counts once."),
]


class Asking(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Answer(BaseModel):
    model_config = ConfigDict(extra="allow")


class Refusal(Answer):
    detail: str = Field(description="What is wrong, in words that can be shown to the user.")


class Done(Answer):
    notices: list[str] = Field(description="Anything that the one who asked should know.")


class SceneView(Answer):
    number: int
    title: str
    phase: Literal["choosing", "resolving", "ended"]
    stage: str = Field(description="`standoff`, `duel`, or `fight` for an ordinary round.")
    moment: str = Field(description="What is being chosen for or resolved, such as `round 2`.")
    at: str = Field(description="Send this back with a choice.")
    seems_over: bool = Field(description="Judged only from the fighters whom this viewer sees.")


class FighterView(Answer):
    name: str
    side: str
    status: Literal["standing", "down", "dead", "yielded"]
    player: bool
    condition: str = Field(description="Figures if the viewer may know them, or else words.")
    crippled: list[str]


class OptionView(Answer):
    action: str
    weapon: int | None = Field(description="A place in the fighter's `weapons`.")
    targets: list[str]
    stances: list[str]


class OwnFighterView(FighterView):
    weapons: list[str]
    real_dice: bool
    options: list[OptionView] = Field(description="All that can be chosen now.")
    chosen: str | None


class Ask(Answer):
    id: str = Field(description="The key to answer it by in `enter_dice`.")
    fighter: str
    sides: int
    purpose: str


class Passage(Answer):
    n: int = Field(description="Its place in this viewer's story of the scene.")
    told: list[dict[str, Any]] = Field(
        description="Each has a `kind`: a `line` with `text`, a `table`, or a `mark` to draw."
    )


class View(Answer):
    """All that one token's holder may see. The referee's has a `referee` key too."""

    role: Literal["referee", "seat", "invitation", "screen"]
    rules: str | None
    scene: SceneView | None
    fighters: list[FighterView]
    asks: list[Ask] = Field(description="The real dice that are wanted now.")
    story: list[Passage]
    seat: list[OwnFighterView] = Field(description="The fighters of the viewer's own seat.")


REFUSALS: dict[int | str, dict[str, Any]] = {
    # Not `"model": Refusal`, which would give it the media type of the route's own answer.
    status: {
        "description": meaning,
        "content": {"application/json": {"schema": Refusal.model_json_schema()}},
    }
    for status, meaning in {
        400: "Refused, and nothing was changed.",
        401: "The token is missing, or no longer opens anything.",
        403: "The token does not allow this.",
        409: "Stale: the game has moved on.",
        413: "The body is too large.",
        422: "The body is not of the right shape.",
        429: "Too many requests.",
    }.items()
}
