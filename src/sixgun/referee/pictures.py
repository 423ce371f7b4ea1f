"""How the state, the shelf and the views refer to a picture that the campaign holds."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from sixgun.campaign.schema import PICTURE_ID

MOST_YARDS = 100_000  # a picture may reach well beyond the furthest place

PictureId = Annotated[str, Field(pattern=PICTURE_ID)]
Yards = Annotated[float, Field(ge=-MOST_YARDS, le=MOST_YARDS)]
Length = Annotated[float, Field(gt=0, le=MOST_YARDS)]


class Ground(TypedDict):
    """A picture under a scene's map."""

    picture: PictureId
    at: Annotated[list[Yards], Field(min_length=2, max_length=2)]
    """The corner with the least x and y, in yards."""
    size: Annotated[list[Length], Field(min_length=2, max_length=2)]
    """Its width and height, in yards."""
