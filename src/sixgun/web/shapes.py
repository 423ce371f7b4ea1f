"""The API's answers, as OpenAPI describes them. A later release may add keys to any of them."""

from collections.abc import Sequence
from typing import Annotated, Any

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
    notices: Sequence[str] = Field(description="Anything that the one who asked should know.")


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
