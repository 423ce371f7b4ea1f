"""What the pages need in order to draw someone's face. They hold the drawings, and pick them."""

from zlib import crc32

from sixgun.core.fields import Values
from sixgun.rules.common.fighter import Fighter

FACES = 10_000


def face_of(fighter: Fighter, met_as: str | None = None) -> str:
    """His id has the name that he first had, so a new name leaves him his face.

    One who was renumbered while hidden goes by the name that he is `met_as`, or it would show.
    """
    return face_words(met_as or fighter.id.partition("#")[0], vars(fighter))


def face_words(name: str, sheet: Values) -> str:
    """The parts that were chosen, the pronoun, and a number to deal the other parts from."""
    words = sheet.get("face"), sheet.get("pronouns"), str(crc32(name.encode()) % FACES)
    return " ".join(filter(None, words))
