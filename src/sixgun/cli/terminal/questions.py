"""What is asked next. Enter always does the usual thing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from sixgun.cli.printing import say
from sixgun.cli.terminal import between, choosing, playing
from sixgun.cli.terminal.page import View, standings
from sixgun.cli.terminal.sitting import Sitting
from sixgun.cli.terminal.words import Words, numbered
from sixgun.core.text import listed
from sixgun.referee.commands import EnterDice
from sixgun.referee.step import THE_TABLE, Viewer

MOST_DICE_LISTED = 8

Action = Callable[[Sitting, Words], None]


@dataclass
class Question:
    prompt: str
    above: Sequence[str]
    usual: Action | None = None  # what Enter does, if there is no other answer to give
    answer: Callable[[str], None] | None = None
    words: Sequence[str] = ()
    concerning: str | None = None
    secret: bool = False


def next_question(sitting: Sitting) -> Question:
    view = sitting.view
    scene = view["scene"]
    if sitting.passing and not (scene and scene["sealed"] and scene["phase"] == "choosing"):
        sitting.uncover()
        sitting.page.catch_up()
        return next_question(sitting)
    if scene is None:
        above = ["A new campaign. Type a scene's number or a file's name. Or: help, quit"]
        offered = between.scenes_offered(sitting)

        def set_scene(line: str) -> None:
            between.play(sitting, Words(sitting.keys, line))

        return Question("", [*above, numbered(offered)], answer=set_scene, words=offered)
    if scene["phase"] == "ended":
        above = ["Enter sets the next scene. Or: rest, add, look, undo, help, quit"]
        return Question("", above, between.play)
    if view["asks"]:
        return _for_a_die(sitting, view)
    if sitting.in_public and sitting.desk.view()["asks"]:
        above = ["The referee has a roll to make. Enter has Sixgun roll it. Or: peek"]
        return Question(scene["moment"], above, playing.roll_the_rest)
    if scene["phase"] == "resolving":
        above = ["Enter shows what happens next. Or: go (all the rest), move, undo, help"]
        return Question(scene["moment"], above, playing.step)
    _call_the_players(sitting, scene)
    while sitting.to_ask:
        seat = sitting.seat(sitting.to_ask[0])
        if seat["options"]:
            return (_for_a_secret if scene["sealed"] else _for_a_choice)(sitting, seat, scene)
        sitting.to_ask.pop(0)
    return _for_the_referee(sitting, view)


def _call_the_players(sitting: Sitting, scene: View) -> None:
    """Once a round. Before a scene begins the referee has the first word, unless it is resumed."""
    if sitting.called_at != scene["at"]:
        sitting.called_at = scene["at"]
        plans = sitting.referee["plans"]
        resumed = any(plans.get(name, {}).get("chosen") for name in sitting.names())
        due = (scene["begun"] or resumed) and not _why_end(sitting)
        sitting.to_ask = playing.waiting(sitting) if due else []


def _why_end(sitting: Sitting) -> str | None:
    scene = sitting.view["scene"]
    if sitting.rounds is not None and not scene["sealed"] and scene["round"] >= sitting.rounds:
        return "That is as far as --rounds goes."
    if sitting.in_public:
        return "It seems to be over." if scene["seems_over"] else None
    return str(over) if (over := sitting.referee["over"]) else None


def _for_the_referee(sitting: Sitting, view: View) -> Question:
    scene = view["scene"]
    moment = f"the {scene['moment']}" if scene["sealed"] else scene["moment"]
    above = standings(view) if scene["begun"] else []
    usual: Action
    if len(view["fighters"]) < 2 and not scene["begun"] and not sitting.in_public:
        hint, usual = "Enter adds someone. Or: recruit, bring, scene, help", between.add
    elif why := _why_end(sitting):
        hint, usual = f"{why}\nEnter ends the scene. Or: go (play on), undo, help", playing.end
    elif waiting := playing.waiting(sitting):
        whom = listed(waiting) if len(waiting) <= 3 else "each in turn"
        what = "a secret target" if scene["sealed"] else "a choice"
        hint = f"Enter asks {whom} for {what}. Or: go, real (dice), odds, help"
        usual = playing.call_for_choices
    elif sitting.passing:
        hint = f"All are in: hand back to the referee.\nEnter begins {moment}. Or: choose, back"
        usual = playing.step
    else:
        others = "undo" if scene["begun"] else "player NAME, real (dice), odds"
        hint = f"Enter plays {moment}. Or: {'' if scene['sealed'] else 'choose, '}{others}, help"
        usual = playing.step if scene["sealed"] else playing.go
    return Question("", [*above, *hint.split("\n")], usual)


def _for_a_choice(sitting: Sitting, seat: View, scene: View) -> Question:
    name = seat["name"]
    answer = partial(_answering, sitting, name, scene["at"], choosing.choose_openly)
    others = "same (as last round), undo" if scene["begun"] else "real (dice), undo"
    above = [
        *standings(sitting.view),
        *choosing.menu(seat, in_full=not scene["begun"]),
        f"Type whatever is to be different. Or: {others}, help",
        f"Enter: {seat['usual']}",
    ]
    words = [word.split(" (")[0] for word in choosing.vocabulary(seat)]
    return Question(f"{name}, {scene['moment']}", above, None, answer, words, name)


def _for_a_secret(sitting: Sitting, seat: View, scene: View) -> Question:
    if not sitting.passing:
        sitting.cover(THE_TABLE)
        say("Secret targets. Pass the keyboard round: nothing that you type will show.", "bold")
    name, offered = seat["name"], choosing.secret_choices(seat)
    above = [
        f"{name}, whom do you aim at? Type a number or part of a name, and Enter.",
        numbered(offered),
        "Enter alone lets Sixgun pick. Or: undo, leave (the NPCs), back (to referee)",
    ]
    answer = partial(_answering, sitting, name, scene["at"], choosing.choose_secretly)
    return Question(name, above, None, answer, offered, name, secret=True)


def _answering(
    sitting: Sitting,
    name: str,
    at: str,
    choose: Callable[[Sitting, str, str, str], None],
    line: str,
) -> None:
    choose(sitting, name, line, at)
    sitting.to_ask.remove(name)


def _for_a_die(sitting: Sitting, view: View) -> Question:
    ask, *later = view["asks"]
    # As the seat of all in sight, a row passes over a hidden fighter's dice.
    by = Viewer(seat=tuple(sitting.names())) if sitting.in_public else sitting.page.viewer

    def answer(row: str) -> None:
        sitting.do(EnterDice(answers={ask["id"]: row}), by=by, quiet=True)

    above = ["Type what the die shows. Enter has Sixgun roll it. Or: auto (dice), undo, help"]
    if later:
        dice = [
            f"{each['fighter']}'s d{each['sides']}"
            + ("" if each["purpose"] == ask["purpose"] else f" for {each['purpose']}")
            for each in later[:MOST_DICE_LISTED]
        ]
        more = ", ..." if len(later) > MOST_DICE_LISTED else "."
        above.insert(0, f"In the same row you can go on with {', '.join(dice)}{more}")
    prompt = f"{ask['fighter']}'s d{ask['sides']} for {ask['purpose']}"
    return Question(prompt, above, answer=answer, concerning=ask["fighter"])
