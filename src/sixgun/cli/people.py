"""`sixgun read`, `recruit`, `duel` and `standoff`: people without a scene file."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import sixgun
from sixgun.cli.options import AsJson, HouseFile, Rounds, Seed
from sixgun.cli.printing import complain, print_json, warn
from sixgun.cli.scenes import tell
from sixgun.core.dice import given_or_fresh
from sixgun.core.errors import SixgunError, blame
from sixgun.core.fields import ValueDict
from sixgun.core.text import quoted
from sixgun.reading.fighters import within_crowd
from sixgun.reading.files import MOST_BYTES, read_bytes
from sixgun.reading.house import load_house, rule_set
from sixgun.reading.places import missing_places
from sixgun.rules.common.place_changes import write_place
from sixgun.rules.common.scene import MOST_FIGHTERS

GameName = Annotated[str, typer.Option("--rules", metavar="odd|arizona", help="The rule set.")]
Lines = Annotated[
    list[str],
    typer.Argument(metavar="LINE...", help='A stat line for each, such as "Eli DEX 15 5hp".'),
]
Odds = Annotated[bool, typer.Option("--odds", help="Give the chances, instead of playing it.")]


def read(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="Stat lines, a spreadsheet or a scene; - is standard input."
        ),
    ],
    game: GameName,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Keep those with this in their name. May be repeated."),
    ] = None,
    house: HouseFile = None,
    as_json: AsJson = False,
) -> None:
    """Read people from stat lines or a spreadsheet, and print them as a scene file."""
    from sixgun.reading.listing import as_scene
    from sixgun.reading.people import read_people
    from sixgun.reading.people.schema import SheetSchema

    rules = rule_set(game)
    played = rules.house(load_house(rules, house))
    with blame("standard input" if file == "-" else file):
        reading = read_people(_pasted() if file == "-" else read_bytes(Path(file)), rules, played)
        if only:
            reading.keep(only)
        if len(reading.people) > MOST_FIGHTERS and not as_json:
            raise SixgunError(
                f"holds {len(reading.people):,} people, and the most in a scene is "
                f"{MOST_FIGHTERS}. Pick some with --only NAME, or see them all with --json."
            )
    if as_json:
        print_json(reading.to_dict())
        return
    print(as_scene(reading, SheetSchema(rules, played)), end="")
    if not sys.stdout.isatty() and (guesses := reading.summary()):  # the comments go unseen
        complain(f"{guesses}.")


def _pasted() -> bytes:
    if sys.stdin is None:
        raise SixgunError("is closed. Name a file instead.")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Paste the stat lines, then press {end} on a new line.", file=sys.stderr)
    return sys.stdin.buffer.read(MOST_BYTES + 1)


def recruit(
    game: GameName = "odd",
    count: Annotated[int, typer.Option(metavar="N", help="How many to roll up.")] = 1,
    seed: Seed = None,
    house: HouseFile = None,
    as_json: AsJson = False,
) -> None:
    """Roll up gunfighters, and print them as a scene file."""
    from sixgun.reading.recruits import recruits
    from sixgun.reading.writing import Listed, scene_toml

    rules = rule_set(game)
    seed = given_or_fresh(seed)
    sheets = recruits(rules, rules.house(load_house(rules, house)), count, seed)
    if as_json:
        print_json({"rules": rules.name, "fighters": sheets})
    else:
        listed = (Listed({k: v for k, v in sheet.items() if v != []}) for sheet in sheets)
        print(scene_toml(rules, listed, f"For the same people again, add --seed {seed}"), end="")


def duel(
    lines: Lines,
    game: GameName = "odd",
    fight_on: Annotated[
        bool, typer.Option("--fight-on", help="Go on fighting after the shot.")
    ] = False,
    seed: Seed = None,
    rounds: Rounds = None,
    house: HouseFile = None,
    odds: Odds = False,
    as_json: AsJson = False,
) -> None:
    """Play a quick-draw duel between two stat lines."""
    fighters, guesses = _read_lines(lines, game, house)
    if len(fighters) != 2:
        raise _wrong_number("a duel takes two fighters", fighters, "duel")
    scene = {"rules": game, "opening": "duel", "fight_on": fight_on, "fighter": fighters}
    _play(scene, guesses, house, seed=seed, rounds=rounds, odds=odds, as_json=as_json)


def standoff(
    lines: Lines,
    game: GameName = "odd",
    seed: Seed = None,
    rounds: Rounds = None,
    house: HouseFile = None,
    odds: Odds = False,
    as_json: AsJson = False,
) -> None:
    """Play a standoff among stat lines. A line may add "side: Earps" or "aims at Faro"."""
    fighters, guesses = _read_lines(lines, game, house)
    if len(fighters) < 2:
        raise _wrong_number("a standoff takes two or more fighters", fighters, "standoff")
    scene = {"rules": game, "opening": "standoff", "fighter": fighters}
    _play(scene, guesses, house, seed=seed, rounds=rounds, odds=odds, as_json=as_json)


def _wrong_number(rule: str, fighters: list[ValueDict], command: str) -> SixgunError:
    example = f'sixgun {command} "Eli DEX 15 5hp" "Faro DEX 13 4hp"'
    return SixgunError(f"{rule}, and this has {len(fighters)}. Try:\n  {example}")


def _read_lines(
    lines: list[str], game: str, house: str | None
) -> tuple[list[ValueDict], list[str]]:
    """Sheets, and a warning for each line that needed a guess. A group is one side."""
    from sixgun.reading.people.lines import read_line
    from sixgun.reading.people.schema import SheetSchema

    rules = rule_set(game)
    schema = SheetSchema(rules, rules.house(load_house(rules, house)))
    sheets: list[ValueDict] = []
    guesses = []
    for line in lines:
        with blame(quoted(line)):
            reading = read_line(line, schema)
        reading.number({sheet["name"] for sheet in sheets})
        for person in reading.people:
            allied = {"side": person.group} if person.group and len(lines) > 1 else {}
            sheets.append(allied | person.sheet)
        within_crowd(len(sheets))
        guesses += [f"{quoted(line)}: {summary}."] if (summary := reading.summary()) else []
    return sheets, guesses


def _play(
    keys: ValueDict,
    guesses: list[str],
    house: str | None,
    *,
    seed: int | None,
    rounds: int | None,
    odds: bool,
    as_json: bool,
) -> None:
    title = f"A {keys['opening']}"
    places = map(write_place, missing_places([sheet.get("place") for sheet in keys["fighter"]]))
    scene = sixgun.load_scene({"title": title, "place": list(places), **keys}, house=house)
    warn(guesses)
    if odds:
        from sixgun.cli.odds import show_chances

        show_chances(scene, rounds=rounds, seed=seed, as_json=as_json)
    else:
        tell(sixgun.run(scene, seed, rounds), as_json=as_json)


COMMANDS = (read, recruit, duel, standoff)
