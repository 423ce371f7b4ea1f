"""Short codes, to be read across a room and typed on a TV."""

import re
import secrets

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowels, a code spells nothing
SECRET_LETTERS = 6
TABLE_LETTERS = 3  # on a club's server, these come first and name the table


def random_letters(count: int) -> str:
    return "".join(secrets.SystemRandom().sample(LETTERS, count))


def as_typed(code: str) -> str:
    """A code in the form that is compared: upper case, with no spaces or dashes."""
    return re.sub(r"[\W_]", "", code).upper()


def as_shown(code: str) -> str:
    return "-".join(re.findall("...", code))
