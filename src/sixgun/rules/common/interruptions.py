"""What can come before or after a turn: a watcher's shot, or a pause for the table."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal

from sixgun.rules.common.actions import action_of
from sixgun.rules.common.choices import Choices
from sixgun.rules.common.events import Beat, Event
from sixgun.rules.common.fight import AnyFight
from sixgun.rules.common.flight import get_away
from sixgun.rules.common.watching import HeldShots, set_off_by_entering, set_off_by_plans

PauseKind = Literal["deed", "flight", "choose"]

# Plays watchers' shots, as the game plays any attack.
Fire = Callable[[HeldShots], Iterable[Beat]]


class Pause(list[Event]):
    """A beat with nothing in it, where a refereed round can stop for the table's word."""

    def __init__(self, kind: PauseKind, *who: str) -> None:
        self.kind, self.who = kind, who


def interrupted(
    fight: AnyFight,
    about_to: Callable[[], Choices],
    act: Callable[[], Iterable[Beat]],
    fire: Fire,
) -> Iterator[Beat]:
    """Play the turn of one fighter, or of several at once, with all that it sets off.

    `about_to` gives the choices of those who are still able to act, and `act` plays them.
    """
    acting = about_to()  # and again after anything that is yielded, which may change it
    for who, choice in acting.items():
        if action_of(fight, choice).waits_for_leave(fight[who]) and not fight[who].hidden:
            yield Pause("flight", who)
            acting = about_to()
    if fight.headcount.watchers and (shots := set_off_by_plans(fight, acting)):
        yield from fire(shots)
        acting = about_to()
    were_at = {who: fight[who].place for who in acting}
    doers = [who for who in acting if not fight[who].hidden]  # a ruling may hide one of them later
    yield from act()
    yield from on_entering(fight, were_at, fire)
    if fled := get_away(fight, acting):
        yield fled
    for who in doers:
        if action_of(fight, acting[who]).has_note:
            yield Pause("deed", who)


def on_entering(fight: AnyFight, were_at: Mapping[str, str | None], fire: Fire) -> Iterable[Beat]:
    """The shots of those who watch a place that one of these has come to since."""
    shots = set_off_by_entering(fight, were_at) if fight.headcount.watchers else []
    return fire(shots) if shots else ()
