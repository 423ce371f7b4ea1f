"""Every word that can be typed at any prompt. This table is also the help."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from sixgun.cli.printing import print_table, say
from sixgun.cli.terminal import between, ground, last_word, looking, playing, talking
from sixgun.cli.terminal.last_word import rule
from sixgun.cli.terminal.session import TerminalSession
from sixgun.cli.terminal.words import Words
from sixgun.core.errors import SixgunError


class Verb(NamedTuple):
    usage: str
    does: str
    act: Callable[[TerminalSession, Words], None]
    needs: str = "scene"  # one of `circumstances`, or ""
    private: bool = False  # for the referee's eyes

    @property
    def word(self) -> str:
        return self.usage.split()[0]


def circumstances(session: TerminalSession) -> Iterator[str]:
    """What the game and the moment allow, so that only what is possible is offered."""
    yield ""
    view, referee = session.view, session.referee
    if view["scene"] is None:
        return
    yield "campaign"
    if view["scene"]["phase"] == "ended":
        yield "between"
        return
    yield "scene"
    yield from (key for key in ("order", "modifiers") if referee.get(key))
    yield from referee["settable"]
    yield from ["places"] if view["scene"]["places"] else []


def carry_out(verb: Verb, session: TerminalSession, words: Words) -> None:
    now = set(circumstances(session))
    if verb.needs == "between" and "scene" in now:
        raise SixgunError(f"{verb.word} is for between scenes. Type end to end this one.")
    if verb.needs not in now:
        why = "has no use in this scene" if "scene" in now else "needs a scene. Enter sets one"
        raise SixgunError(f"{verb.word} {why}.")
    if verb.private and session.in_public:
        raise SixgunError(f"{verb.word} is for the referee's eyes. Type peek first.")
    verb.act(session, words)


def show_help(session: TerminalSession, words: Words) -> None:
    now = set(circumstances(session))
    possible = {title: [v for v in verbs if v.needs in now] for title, verbs in GROUPS.items()}
    possible = {title: verbs for title, verbs in possible.items() if verbs}
    if not words:
        say("Type any of these at any prompt. Each asks for whatever you leave out.")
        for title, verbs in possible.items():
            say(f"{title}: {', '.join(verb.word for verb in verbs)}")
        say("For more: help WORD, or help all. Tab completes a name. Every step is saved.")
        return
    asked = words.one_of(["all", *VERBS], "", "word")
    verbs = (
        [verb for each in possible.values() for verb in each] if asked == "all" else [VERBS[asked]]
    )
    print_table(("", ""), [(verb.usage, verb.does) for verb in verbs])


def stop(session: TerminalSession, words: Words) -> None:
    raise EOFError


def _opening(
    opening: Literal["fight", "standoff", "duel"],
) -> Callable[[TerminalSession, Words], None]:
    return partial(talking.call_opening, opening=opening)


_attack = partial(rule, key="this_attack")
_cover = partial(rule, key="cover", ask="How much cover, from 0 to 4?")
_range = partial(rule, key="range", ask="How many yards?")
_hidden = partial(rule, key="hidden")

GROUPS = {
    "Playing": (
        Verb("go", "Play the round, or the rest of it", playing.go),
        Verb("step", "Play only as far as the next shot", playing.step),
        Verb("choose [NAME]", "Choose for one fighter, or for each in turn", playing.choose),
        Verb("same", "Everyone does as last round", playing.same),
        Verb(
            "send NAMES at NAME",
            "Send these, or a side, against someone or to a place",
            ground.send,
        ),
        Verb("leave [NAMES]", "Leave the NPCs, or these, to themselves", playing.leave),
        Verb("back", "Return to the referee's prompt, or from a peek", playing.back, ""),
        Verb("finish", "Play to the end, with nobody asked anything", playing.finish),
        Verb("end", "End the scene, whoever is standing", playing.end),
        Verb("quit", "Stop for now. Ctrl-C does the same", stop, ""),
    ),
    "Talk": (
        Verb(
            "fight [NAMES] [surprising NAMES]",
            "Guns come out, and these join in",
            _opening("fight"),
        ),
        Verb("standoff [NAMES]", "Call a standoff, among these or all", _opening("standoff")),
        Verb("duel [NAMES]", "Call a duel between two", _opening("duel")),
        Verb("calm", "Cease fire: for a parley, or the aftermath", talking.cease_fire),
        Verb(
            "works [WHAT]",
            "The deed works, or she who flees may go",
            partial(talking.rule, works=True),
        ),
        Verb(
            "fails [WHAT]", "The deed fails, or she is pursued", partial(talking.rule, works=False)
        ),
        Verb("try HOW", "Roll for the deed: try AC 5, try DEX, try 2 in 6", talking.roll_for_it),
    ),
    "Dice": (
        Verb(
            "real [NAMES]",
            "Type in real dice for these, players or all",
            partial(playing.set_dice, real=True),
        ),
        Verb(
            "auto [NAMES]", "Have Sixgun roll for them again", partial(playing.set_dice, real=False)
        ),
        Verb("roll DICE", "Such as: roll 2d6+1 for reaction, secret", last_word.roll, "campaign"),
        Verb("undo [N]", "Take back a step, or N. The dice stay the same", playing.undo, ""),
        Verb("reroll [N]", "Take back steps, and roll new dice", playing.reroll, "campaign"),
    ),
    "Rulings": (
        Verb("move NAME TARGET", "Move a shot, with the same dice", last_word.move),
        Verb(
            "set NAME WHAT VALUE",
            "Set anything: set Ike hp 3 because he drank",
            last_word.set_value,
            "campaign",
        ),
        Verb("hurt NAMES N", "Deal damage, such as 4 or 3d6, as a hit does", last_word.hurt),
        Verb("heal NAMES N", "Give back hit points, such as 3 or d6", last_word.heal),
        Verb("say WORDS", "Put a line of your own in the story", last_word.say, "campaign"),
        Verb(
            "note WORDS",
            "The same, kept from the players",
            partial(last_word.say, secret=True),
            "campaign",
            private=True,
        ),
        Verb(
            "condition NAMES is WHAT", "Such as: Ike is on fire for 3 rounds", last_word.condition
        ),
        Verb("cover NAME N", "Give cover, from 0 to 4", _cover, "cover"),
        Verb("range NAME YARDS", "Set the range of this round's shot", _range, "range"),
        Verb("modify NAME WHAT", "Add a named modifier", last_word.modify, "modifiers"),
        Verb("lift NAME WHAT", "Take a condition or a modifier off", last_word.lift),
        Verb(
            "impair NAME",
            "Impair this round's attack",
            partial(_attack, value="impaired"),
            "attack",
        ),
        Verb(
            "enhance NAME",
            "Enhance this round's attack",
            partial(_attack, value="enhanced"),
            "attack",
        ),
        Verb("targets NAME NAMES", "Name whom a blast or a shot finds", last_word.targets),
        Verb("save NAME", "Call for a save or a check", last_word.save),
        Verb("morale NAMES [-2]", "Call for morale, for a side or a few", last_word.morale),
        Verb("order SIDES", "Say which sides go first", last_word.order, "order"),
    ),
    "People": (
        Verb("add STAT LINE", "Add from a paste or a file", between.add, "campaign", private=True),
        Verb("recruit [N]", "Roll up gunfighters", between.recruit, "campaign", private=True),
        Verb("player NAMES", "Make these player characters", between.player, "campaign"),
        Verb("bring NAMES", "Bring in someone who was kept", between.bring, private=True),
        Verb("side NAME SIDE", "Change someone's side", last_word.side, "campaign"),
        Verb("bystander NAMES", "Take these out of the fight", last_word.bystander),
        Verb("hide NAME", "Hide someone from the players", partial(_hidden, value=True)),
        Verb("reveal NAME", "Let them be seen", partial(_hidden, value=False), private=True),
        Verb("rename NAME NEW", "Give another name", between.rename, "campaign"),
        Verb("retire NAME", "Take out of the scene or the roster", between.retire, "campaign"),
    ),
    "Places": (
        Verb("map", "The places, and who is at each", ground.show_map, "places"),
        Verb("put NAMES at PLACE", "Put these there at once", ground.put, "places"),
        Verb("place NAME WHAT", "Add or change one: Roof at 30 10 cover 3", ground.place),
    ),
    "Scenes": (
        Verb("play [SCENE]", "Set a scene: a file, an example or a street", between.play, ""),
        Verb("scene WHAT VALUE", "Change the opening, distance or title", between.scene),
        Verb("rest [DAYS] [doctor]", "Everyone rests", between.rest, "between"),
        Verb("house FILE", "Play by these house rules from now on", between.house, "campaign"),
    ),
    "Looking": (
        Verb("look [NAME]", "Everyone, or one fighter's whole sheet", looking.look, "campaign"),
        Verb("story", "The scene so far", looking.story, "campaign"),
        Verb("odds [ROUNDS]", "The chances from here", looking.odds, private=True),
        Verb("peek", "The referee's view, on a screen that is wiped", looking.peek, "campaign"),
        Verb("numbers", "Show or hide NPCs' numbers for players", looking.numbers, "campaign"),
        Verb("help [WORD]", "This list, or one line of it", show_help, ""),
    ),
}
VERBS = {verb.word: verb for verbs in GROUPS.values() for verb in verbs}
ALIASES = {
    "?": "help",
    "pursue": "fails",
    "exit": "quit",
    "blast": "targets",
    "roster": "look",
    "log": "story",
}
