"""The words that show things, and say who may see them."""

from sixgun.cli.odds import show_chances
from sixgun.cli.printing import print_story, print_table, say
from sixgun.cli.terminal.page import print_cast
from sixgun.cli.terminal.sitting import Sitting
from sixgun.cli.terminal.words import Words
from sixgun.core.errors import SixgunError
from sixgun.referee.commands import SetSecrecy
from sixgun.referee.rulings import value_in_words
from sixgun.referee.step import THE_REFEREE


def look(sitting: Sitting, words: Words) -> None:
    if not words:
        print_cast(sitting.view)
        return
    sheet = sitting.desk.fighter(words.one_of(sitting.names(offstage=True), ""))
    if sitting.in_public:
        raise SixgunError("A whole sheet is for the referee's eyes. Type peek first.")
    rows = [
        (field["key"], value_in_words(sheet["values"][field["key"]]), field["label"])
        for field in sheet["fields"]
    ]
    print_table(("", "", ""), rows, f"{sheet['name']}: {', '.join(sheet['weapons'])}")


def story(sitting: Sitting, words: Words) -> None:
    passages = sitting.desk.chapter(sitting.page.viewer)
    print_story([told for passage in passages for told in passage])
    if not passages:
        say("Nothing has happened yet.")


def odds(sitting: Sitting, words: Words) -> None:
    scene = sitting.desk.present_scene(blind=True)
    try:
        with sitting.keys.released():
            show_chances(scene)
    except KeyboardInterrupt:
        say("Stopped.")


def peek(sitting: Sitting, words: Words) -> None:
    if not sitting.in_public:
        raise SixgunError("This is the referee's own screen already.")
    sitting.to_ask = []
    sitting.cover(THE_REFEREE)
    say("For the referee's eyes. Type back to wipe this and return.", "bold")


def numbers(sitting: Sitting, words: Words) -> None:
    shown = not sitting.referee["npc_numbers"]
    sitting.desk.do(SetSecrecy(npc_numbers=shown))
    sitting.page.skip_ahead()  # or the table's whole story would be told again
    say(f"Players {'now see' if shown else 'no longer see'} NPCs' numbers.", "cyan")
