"""Ask, act, tell, and ask again."""

from collections.abc import Sequence
from contextlib import suppress

from sixgun.campaign.folder import usual_campaign
from sixgun.cli.printing import say
from sixgun.cli.terminal.keyboard import Keyboard
from sixgun.cli.terminal.questions import Question, next_question
from sixgun.cli.terminal.session import TerminalSession
from sixgun.cli.terminal.verbs import ALIASES, VERBS, carry_out
from sixgun.cli.terminal.words import NeverMind, Words
from sixgun.core.errors import SixgunError, suggestion
from sixgun.core.text import fold, quoted
from sixgun.referee.desk import Desk
from sixgun.referee.step import Command, plain_refusals


def run_session(desk: Desk, opening: Sequence[Command], *, table: bool, rounds: int | None) -> None:
    session = TerminalSession(desk, Keyboard(), table=table, rounds=rounds)
    with suppress(EOFError, KeyboardInterrupt), session.keys.held():
        session.open(opening)
        while True:
            take_a_turn(session)
    if desk.history.last:
        say()
        named = "" if desk.path == usual_campaign() else f' --campaign "{desk.path}"'
        say(f"Every step is saved. To go on: sixgun play{named}{' --table' if table else ''}")


def take_a_turn(session: TerminalSession) -> None:
    session.page.catch_up()
    question = next_question(session)
    session.concerning, asked_at = question.concerning, session.referee.get("at")
    if question.secret:
        line = session.keys.ask_secret(question.prompt, question.above)
    else:
        words = [*question.words, *session.names(offstage=True), *VERBS]
        line = session.keys.ask(question.prompt, question.above, words)
    if session.referee.get("at") != asked_at:
        say("The game has moved on at another screen, so that was not carried out.", "yellow")
        return
    try:
        with suppress(NeverMind), plain_refusals():
            _act(session, question, line)
    except SixgunError as error:
        for row in str(error).split("\n"):
            say(row, "red")


def _act(session: TerminalSession, question: Question, line: str) -> None:
    first, *rest = line.split(maxsplit=1) or [""]
    verb = VERBS.get(ALIASES.get(first.lower(), first.lower()))
    if verb and not _is_an_answer(question, line):
        if not session.in_public and verb.word != "choose":
            say(f"> {line.splitlines()[0]}", "dim")
        carry_out(verb, session, Words(session.keys, "".join(rest)))
    elif question.answer:
        question.answer(line)
    elif question.usual and not line:
        question.usual(session, Words(session.keys))
    else:
        hint = suggestion(first, VERBS)
        near = hint if hint.startswith("Did") else "Type help for the words that it knows."
        raise SixgunError(f"Sixgun does not know {quoted(first)}. {near}")


def _is_an_answer(question: Question, line: str) -> bool:
    """Whether the line begins an answer and no verb, as `back away` or Hide Hunter does."""
    opening = fold(line).split()[:2]
    begins_one = any(fold(word).split()[: len(opening)] == opening for word in question.words)
    return begins_one and (len(opening) > 1 or question.secret)
