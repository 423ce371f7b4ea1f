"""The four limbs, and which of them a hit location names."""

import re
from functools import lru_cache

from sixgun.core.errors import SixgunError
from sixgun.core.fields import Text
from sixgun.core.text import fold, listed, quoted

ARMS = ("left arm", "right arm")
LEGS = ("left leg", "right leg")
LIMBS = ARMS + LEGS


@lru_cache
def limb_at(location: str | None) -> str | None:
    """A chart may say `Left Arm/Hand` or `leg, right`. A shoulder is no limb."""
    words = _words(location or "")
    named = [limb for limb in LIMBS if words.issuperset(limb.split())]
    return named[0] if len(named) == 1 else None


def _words(location: str) -> set[str]:
    return set(re.findall("[a-z]+", fold(location)))


class Location(Text):
    """Any part of the body. An arm or a leg must say which, or it could never be crippled."""

    def read(self, raw: object) -> str:
        location = super().read(raw)
        if _words(location) & {"arm", "arms", "leg", "legs"} and not limb_at(location):
            raise SixgunError(f"{quoted(location)} must say which limb: {listed(LIMBS, 'or')}.")
        return location
