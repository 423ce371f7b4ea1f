"""The words that show things, and say who may see them."""

from sixgun.cli.odds import show_chances
from sixgun.cli.printing import print_story, print_table, say
from sixgun.cli.terminal.page import print_cast
from sixgun.cli.terminal.session import TerminalSession
from sixgun.cli.terminal.words import Words
from sixgun.core.errors import SixgunError
from sixgun.referee.commands import SetSecrecy
from sixgun.referee.rulings import value_in_words
from sixgun.referee.step import THE_REFEREE


def look(session: TerminalSession, words: Words) -> None:
    if not words:
        print_cast(session.view)
        return
    sheet = session.desk.fighter(words.one_of(session.names(offstage=True), ""))
    if session.in_public:
        raise SixgunError("A whole sheet is for the referee's eyes. Type peek first.")
    rows = [
        (field["key"], value_in_words(sheet["values"][field["key"]]), field["label"])
        for field in sheet["fields"]
    ]
    print_table(("", "", ""), rows, f"{sheet['name']}: {', '.join(sheet['weapons'])}")


def story(session: TerminalSession, words: Words) -> None:
    passages = session.desk.chapter(session.page.viewer)
    print_story([told for passage in passages for told in passage])
    if not passages:
        say("Nothing has happened yet.")


def odds(session: TerminalSession, words: Words) -> None:
    scene, rounds = session.desk.present_scene(blind=True), words.number("") if words else None
    try:
        with session.keys.released():
            show_chances(scene, rounds=rounds)
    except KeyboardInterrupt:
        say("Stopped.")


def peek(session: TerminalSession, words: Words) -> None:
    if not session.in_public:
        raise SixgunError("This is the referee's own screen already.")
    session.to_ask = []
    session.cover(THE_REFEREE)
    say("For the referee's eyes. Type back to wipe this and return.", "bold")


def numbers(session: TerminalSession, words: Words) -> None:
    shown = not session.referee["npc_numbers"]
    session.desk.do(SetSecrecy(npc_numbers=shown))
    session.page.skip_ahead()  # or the table's whole story would be told again
    say(f"Players {'now see' if shown else 'no longer see'} NPCs' numbers.", "cyan")
