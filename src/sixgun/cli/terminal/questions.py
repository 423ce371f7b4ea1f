"""What is asked next. Enter always does the usual thing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sixgun.cli.printing import say
from sixgun.cli.terminal import between, choosing, playing, talking
from sixgun.cli.terminal.menu import Menu
from sixgun.cli.terminal.page import standings
from sixgun.cli.terminal.session import TerminalSession
from sixgun.cli.terminal.words import Words, numbered
from sixgun.core.text import listed
from sixgun.referee.commands import EnterDice
from sixgun.referee.step import THE_TABLE
from sixgun.referee.views.fighter_shapes import OwnFighterView
from sixgun.referee.views.shapes import SceneView, StopView

MOST_DICE_LISTED = 8

Handler = Callable[[TerminalSession, Words], None]


@dataclass
class Question:
    prompt: str
    above: Sequence[str]
    usual: Handler | None = None  # what Enter does, if there is no other answer to give
    answer: Callable[[str], None] | None = None
    words: Sequence[str] = ()
    concerning: str | None = None
    secret: bool = False


def next_question(session: TerminalSession) -> Question:
    view = session.view
    scene = view["scene"]
    if session.passing and not (scene and scene["sealed"] and scene["phase"] == "choosing"):
        session.uncover()
        session.page.catch_up()
        return next_question(session)
    if scene is None:
        above = ["A new campaign. Type a scene's number or a file's name. Or: help, quit"]
        offered = between.scenes_offered(session)

        def set_scene(line: str) -> None:
            between.play(session, Words(session.keys, line))

        return Question("", [*above, numbered(offered)], answer=set_scene, words=offered)
    if scene["next"] == "set a scene":
        above = ["Enter sets the next scene. Or: rest, add, look, undo, help, quit"]
        return Question("", above, between.play)
    if scene["next"] == "roll":
        return _for_a_die(session)
    if stop := scene["stop"] if scene["next"] == "rule" else None:
        return _for_a_ruling(session, stop)
    if scene["next"] == "go on":
        above = ["Enter shows what happens next. Or: go (all the rest), move, undo, help"]
        return Question(scene["moment"], above, playing.step)
    _call_the_players(session, scene)
    while session.to_ask:
        name = session.to_ask[0]
        if name in session.names() and (seat := session.seat(name))["options"]:
            return (_for_a_secret if scene["sealed"] else _for_a_choice)(session, seat, scene)
        session.to_ask.pop(0)
    return _for_the_referee(session, scene)


def _call_the_players(session: TerminalSession, scene: SceneView) -> None:
    """Queue those who must choose, once a round. In a new scene the referee speaks first."""
    if session.called_at != (now := f"{scene['at']} {scene['stop']}"):
        session.called_at = now
        plans = session.referee["plans"]
        resumed = any(plans[name]["chosen"] for name in session.names() if name in plans)
        due = (scene["begun"] or resumed) and not _why_end(session)
        session.to_ask = session.due_to_choose if due else []


def _why_end(session: TerminalSession) -> str | None:
    scene = session.scene
    if session.rounds is not None and not scene["sealed"] and scene["round"] >= session.rounds:
        return "That is as far as --rounds goes."
    if scene["next"] != "end":
        return None
    return "It seems to be over." if session.in_public else session.referee["over"]


def _for_the_referee(session: TerminalSession, scene: SceneView) -> Question:
    moment = f"the {scene['stage']}" if scene["sealed"] else scene["moment"]
    above = standings(session.view) if scene["begun"] else []
    usual: Handler
    if scene["next"] == "add people" and not session.in_public:
        hint, usual = "Enter adds someone. Or: recruit, bring, scene, help", between.add
    elif scene["next"] == "calm":
        hint = "All is calm. Enter starts a fight. Or: choose NAME, standoff, duel, end, help"
        said = {} if session.in_public else session.referee["said"]
        above += [f"{name}: {words} (works, fails or try)" for name, words in said.items()]
        usual = partial(talking.call_opening, opening="fight")
    elif why := _why_end(session):
        hint, usual = (
            f"{why}\nEnter ends the scene. Or: go (play on), calm, undo, help",
            playing.end,
        )
    elif waiting := session.due_to_choose:
        whom = listed(waiting) if len(waiting) <= 3 else "each in turn"
        what = "a secret target" if scene["sealed"] else "a choice"
        hint = f"Enter asks {whom} for {what}. Or: go, real (dice), odds, help"
        usual = playing.call_for_choices
    elif session.passing:
        hint = f"All are in: hand back to the referee.\nEnter begins {moment}. Or: choose, back"
        usual = playing.step
    else:
        others = "undo" if scene["begun"] else "player NAME, real (dice), odds"
        hint = f"Enter plays {moment}. Or: {'' if scene['sealed'] else 'choose, '}{others}, help"
        usual = playing.step if scene["sealed"] else playing.go
    return Question("", [*above, *hint.split("\n")], usual)


def _for_a_ruling(session: TerminalSession, stop: StopView) -> Question:
    usual, other = session.referee["steps"]
    works = usual["command"]["works"] is True
    deed = "runs for it" if stop["kind"] == "flight" else stop["words"]
    others = f"{'fails' if works else 'works'} ({other['label']})"
    above = [
        f"{stop['fighters'][0]}: {deed}",
        f"Enter: {usual['label']}. Or: {others}, try, undo, help",
    ]
    return Question("Your ruling", above, partial(talking.rule, works=works))


def _for_a_choice(session: TerminalSession, seat: OwnFighterView, scene: SceneView) -> Question:
    name, menu = seat["name"], Menu(seat)
    answer = partial(_answering, session, name, scene["at"], choosing.choose_openly)
    others = "same (as last round), undo" if scene["begun"] else "real (dice), undo"
    above = [
        *standings(session.view),
        *menu.lines(in_full=not scene["begun"]),
        f"Type whatever is to be different. Or: {others}, help",
        *filter(None, [seat["why"]]),
        f"Enter: {seat['usual']}",
    ]
    words = [word.split(" (")[0] for word in menu.vocabulary()]
    words += [f"{go} {place}" for place in menu.places for go in ("go to", "go")]
    return Question(
        f"{name}, {'in the calm' if scene['stage'] == 'calm' else scene['moment']}",
        above,
        None,
        answer,
        words,
        name,
    )


def _for_a_secret(session: TerminalSession, seat: OwnFighterView, scene: SceneView) -> Question:
    if not session.passing:
        session.cover(THE_TABLE)
        say("Secret targets. Pass the keyboard round: nothing that you type will show.", "bold")
    name, offered = seat["name"], Menu(seat).secret_choices
    above = [
        f"{name}, whom do you aim at? Type a number or part of a name, and Enter.",
        numbered(offered),
        "Enter alone lets Sixgun pick. Or: undo, leave (the NPCs), back (to referee)",
    ]
    answer = partial(_answering, session, name, scene["at"], choosing.choose_secretly)
    return Question(name, above, None, answer, offered, name, secret=True)


def _answering(
    session: TerminalSession,
    name: str,
    at: str,
    choose: Callable[[TerminalSession, str, str, str], None],
    line: str,
) -> None:
    choose(session, name, line, at)
    session.to_ask.remove(name)


def _for_a_die(session: TerminalSession) -> Question:
    ask, *later = session.view["asks"]

    def answer(row: str) -> None:
        session.do(EnterDice(answers={ask["id"]: row}), quiet=True)

    above = ["Type what the die shows. Enter has Sixgun roll it. Or: auto (dice), undo, help"]
    if own := [each["label"] for each in later if each["fighter"] == ask["fighter"]]:
        more = ", ..." if len(own) > MOST_DICE_LISTED else "."
        above.insert(0, f"The same row can go on: {', '.join(own[:MOST_DICE_LISTED])}{more}")
    prompt = f"{ask['fighter']}'s {ask['label']}"
    return Question(prompt, above, answer=answer, concerning=ask["fighter"])
