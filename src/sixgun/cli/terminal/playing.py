"""The words that move a scene on, or take it back."""

from sixgun.cli.printing import say
from sixgun.cli.terminal.choosing import choose_openly
from sixgun.cli.terminal.session import TerminalSession
from sixgun.cli.terminal.words import Words
from sixgun.core.errors import SixgunError
from sixgun.core.text import counted, listed
from sixgun.referee.commands import (
    EndScene,
    LeaveToThemselves,
    PlayOut,
    RepeatChoices,
    Resolve,
    SetDice,
)
from sixgun.referee.state import Group

GROUPS: dict[str, list[Group]] = {
    "players": ["players"],
    "npcs": ["npcs"],
    "all": ["players", "npcs"],
}


def _able_to_choose(session: TerminalSession) -> list[str]:
    plans = session.referee["plans"]
    return [name for name in session.names() if name in plans and plans[name]["can_choose"]]


def call_for_choices(session: TerminalSession, words: Words) -> None:
    session.to_ask = session.due_to_choose


def choose(session: TerminalSession, words: Words) -> None:
    able = _able_to_choose(session)
    if not able:
        raise SixgunError("Nobody has anything to choose just now.")
    if not words:
        session.to_ask = able
        return
    name = words.one_of(able, "Who?")
    session.to_ask = [other for other in session.to_ask if other != name]
    if words:
        choose_openly(session, name, words.rest(), session.scene["at"])
    else:
        session.to_ask.insert(0, name)


def same(session: TerminalSession, words: Words) -> None:
    """Repeat last round's choices. Ask those who cannot; if all can, play the round."""
    session.do(RepeatChoices(), quiet=True)
    session.to_ask = session.due_to_choose
    if not session.to_ask:
        go(session, Words(session.keys))


def leave(session: TerminalSession, words: Words) -> None:
    names = session.people(words, "", due=True) if words else None
    session.do(LeaveToThemselves(fighters=names), quiet=True)
    say(f"Left to themselves: {listed(names) if names else 'the NPCs'}.", "dim")
    left = names or [card["name"] for card in session.view["fighters"] if not card["player"]]
    session.to_ask = [name for name in session.to_ask if name not in left]


def back(session: TerminalSession, words: Words) -> None:
    session.to_ask = []
    session.uncover()


def go(session: TerminalSession, words: Words) -> None:
    if words and session.scene["places"]:
        raise SixgunError("go alone plays the round. To move someone: send NAME to PLACE")
    _hand_back(session)
    session.do(Resolve(stops=True), quiet=True)


def step(session: TerminalSession, words: Words) -> None:
    _hand_back(session)
    session.do(Resolve(pace="beat", stops=True), quiet=True)


def finish(session: TerminalSession, words: Words) -> None:
    _hand_back(session)
    session.do(PlayOut(rounds=session.rounds))


def end(session: TerminalSession, words: Words) -> None:
    _hand_back(session)
    session.do(EndScene())


def _hand_back(session: TerminalSession) -> None:
    if session.passing:
        session.uncover()


def set_dice(session: TerminalSession, words: Words, *, real: bool) -> None:
    words.has("dice")
    if not words and session.concerning:
        named = [session.concerning]
    else:
        named = words.some_of([*GROUPS, *session.names()], "Whose dice?")
    names = [word for word in named if word not in GROUPS]
    groups = [SetDice(group=each, real=real) for word in named for each in GROUPS.get(word, ())]
    session.do(*groups, *([SetDice(fighters=names, real=real)] if names else []))


def undo(session: TerminalSession, words: Words, *, new_dice: bool = False) -> None:
    labels = session.desk.undo(words.number("") if words else 1, new_dice=new_dice)
    session.called_at = None
    dice = " The dice from here on are new." if new_dice else ""
    what = counted(len(labels), "step") if session.in_public else listed(labels)
    say(f"Took back {what}.{dice}", "cyan")


def reroll(session: TerminalSession, words: Words) -> None:
    undo(session, words, new_dice=True)
