"""The words for all that is not shooting: guns coming out, a cease-fire, and ruling on a deed."""

import re
from typing import Literal

from sixgun.cli.terminal.session import TerminalSession
from sixgun.cli.terminal.words import Words
from sixgun.core.errors import SixgunError
from sixgun.referee.commands import CallOpening, CeaseFire, RollForDeed, Rule

_WAYS_TO_ROLL = re.compile(r"(?i)ac ?(?P<ac>-?[0-9]{1,2})|(?P<in_6>[0-9]{1,2})|(?P<save>.+)")


def call_opening(
    session: TerminalSession, words: Words, *, opening: Literal["fight", "standoff", "duel"]
) -> None:
    caught = words.after("surprising")
    named, surprised = (session.people(each, "") if each else [] for each in (words, caught))
    session.do(CallOpening(opening=opening, fighters=named, surprised=surprised))


def cease_fire(session: TerminalSession, words: Words) -> None:
    session.do(CeaseFire())


def rule(session: TerminalSession, words: Words, *, works: bool) -> None:
    session.do(Rule(works=works, text=words.rest()))


def roll_for_it(session: TerminalSession, words: Words) -> None:
    ways = ["AC 5 (a shot)"] * session.referee["rolls_to_hit"] + [
        *session.referee["saves"],
        "2 in 6",
    ]
    way = _WAYS_TO_ROLL.match(words.text("Roll how?", f"Such as: {', '.join(ways)}"))
    how = way.groupdict() if way else {}
    if not 1 <= int(how.get("in_6") or 1) <= 5 or abs(int(how.get("ac") or 0)) > 20:
        raise SixgunError("A chance is from 1 to 5 in 6, and an AC from -20 to 20.")
    session.do(RollForDeed.model_validate(how))
