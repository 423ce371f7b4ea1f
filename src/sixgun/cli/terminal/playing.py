"""The words that move a scene on, or take it back."""

from sixgun.cli.printing import say
from sixgun.cli.terminal.choosing import choose_openly
from sixgun.cli.terminal.sitting import Sitting
from sixgun.cli.terminal.words import Words
from sixgun.core.errors import SixgunError
from sixgun.core.text import counted, listed
from sixgun.referee.commands import (
    EndScene,
    EnterDice,
    LeaveToThemselves,
    PlayOut,
    RepeatChoices,
    Resolve,
    SetDice,
)


def waiting(sitting: Sitting) -> list[str]:
    """Players who have yet to choose. In a standoff that has no players, everyone is asked."""
    view = sitting.view
    cards = view["fighters"]
    if not view["scene"]["sealed"] or any(card["player"] for card in cards):
        return [card["name"] for card in cards if card.get("waiting")]
    plans = sitting.referee["plans"]
    return [name for name in _able_to_choose(sitting) if not plans[name]["chosen"]]


def _able_to_choose(sitting: Sitting) -> list[str]:
    plans = sitting.referee["plans"]
    return [name for name in sitting.names() if plans.get(name, {}).get("can_choose")]


def call_for_choices(sitting: Sitting, words: Words) -> None:
    sitting.to_ask = waiting(sitting)


def choose(sitting: Sitting, words: Words) -> None:
    able = _able_to_choose(sitting)
    if not able:
        raise SixgunError("Nobody has anything to choose just now.")
    if not words:
        sitting.to_ask = able
        return
    name = words.one_of(able, "Who?")
    sitting.to_ask = [other for other in sitting.to_ask if other != name]
    if words:
        choose_openly(sitting, name, words.rest(), sitting.view["scene"]["at"])
    else:
        sitting.to_ask.insert(0, name)


def same(sitting: Sitting, words: Words) -> None:
    """Those who cannot do the same again are asked. If there are none, the round is played."""
    sitting.do(RepeatChoices(), quiet=True)
    sitting.to_ask = waiting(sitting)
    if not sitting.to_ask:
        go(sitting, words)


def leave(sitting: Sitting, words: Words) -> None:
    names = words.some_of(sitting.names(), "") if words else None
    sitting.do(LeaveToThemselves(fighters=names), quiet=True)
    say(f"Left to themselves: {listed(names) if names else 'the NPCs'}.", "dim")
    left = names or [card["name"] for card in sitting.view["fighters"] if not card["player"]]
    sitting.to_ask = [name for name in sitting.to_ask if name not in left]


def back(sitting: Sitting, words: Words) -> None:
    sitting.to_ask = []
    sitting.uncover()


def go(sitting: Sitting, words: Words) -> None:
    _hand_back(sitting)
    sitting.do(Resolve(), quiet=True)


def step(sitting: Sitting, words: Words) -> None:
    _hand_back(sitting)
    sitting.do(Resolve(pace="beat"), quiet=True)


def finish(sitting: Sitting, words: Words) -> None:
    _hand_back(sitting)
    sitting.do(PlayOut(rounds=sitting.rounds))


def end(sitting: Sitting, words: Words) -> None:
    _hand_back(sitting)
    sitting.do(EndScene())


def _hand_back(sitting: Sitting) -> None:
    if sitting.passing:
        sitting.uncover()


def roll_the_rest(sitting: Sitting, words: Words) -> None:
    answers = {ask["id"]: "" for ask in sitting.desk.view()["asks"]}
    sitting.do(EnterDice(answers=answers), quiet=True)


def real(sitting: Sitting, words: Words) -> None:
    sitting.do(SetDice(fighters=_whose_dice(sitting, words), real=True))


def auto(sitting: Sitting, words: Words) -> None:
    sitting.do(SetDice(fighters=_whose_dice(sitting, words), real=False))


def _whose_dice(sitting: Sitting, words: Words) -> list[str]:
    words.has("dice")
    if not words and sitting.concerning:
        return [sitting.concerning]
    cards = sitting.view["fighters"]
    groups = {
        "players": [card["name"] for card in cards if card["player"]],
        "npcs": [card["name"] for card in cards if not card["player"]],
        "all": [card["name"] for card in cards],
    }
    groups = {word: names for word, names in groups.items() if names}
    named = words.some_of([*groups, *sitting.names()], "Whose dice?")
    return [name for word in named for name in groups.get(word, [word])]


def undo(sitting: Sitting, words: Words, *, new_dice: bool = False) -> None:
    labels = sitting.desk.undo(words.number("") if words else 1, new_dice=new_dice)
    sitting.called_at = None
    dice = " The dice from here on are new." if new_dice else ""
    what = counted(len(labels), "step") if sitting.in_public else listed(labels)
    say(f"Took back {what}.{dice}", "cyan")


def reroll(sitting: Sitting, words: Words) -> None:
    undo(sitting, words, new_dice=True)
