"""The bounded kinds of value that commands carry."""

from typing import Annotated

from pydantic import Field

from sixgun.rules.common.scene import MOST_FIGHTERS

Name = Annotated[str, Field(max_length=80)]
Names = Annotated[list[Name], Field(max_length=MOST_FIGHTERS)]
Keys = dict[str, object]  # as a scene file has them, and checked as a file is
Remark = Annotated[str, Field(max_length=300)]
At = Annotated[
    str | None,
    Field(max_length=80, description="Copied from the view, so that a stale tap is refused."),
]
