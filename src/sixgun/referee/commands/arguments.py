"""The bounded kinds of value that commands carry, and how undo speaks of them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from sixgun.core.text import listed
from sixgun.referee.prep.state import Keys as Keys
from sixgun.rules.common.amounts import MOST_AMOUNT
from sixgun.rules.common.fighter import Fighter
from sixgun.rules.common.scene import MOST_FIGHTERS

Name = Annotated[str, Field(max_length=80)]
Names = Annotated[list[Name], Field(max_length=MOST_FIGHTERS)]
Remark = Annotated[str, Field(max_length=300)]
NumberOrDice = Annotated[
    Annotated[int, Field(ge=1, le=MOST_AMOUNT)] | Name,
    Field(description='A number, or dice such as "3d6".'),
]
At = Annotated[
    str | None,
    Field(max_length=80, description="Copied from the view, so that a stale tap is refused."),
]


def some_names(fighters: Sequence[Fighter]) -> str:
    return listed(f.name for f in fighters) if len(fighters) < 4 else f"{len(fighters)} fighters"
