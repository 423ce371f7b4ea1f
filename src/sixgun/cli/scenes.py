"""`sixgun run` and `sixgun examples`."""

from typing import Annotated

import typer

import sixgun
from sixgun.cli.options import AsJson, HouseFile, Rounds, SceneName, Seed
from sixgun.cli.printing import print_aloud, print_json, print_table, print_with_sums, say, warn
from sixgun.core.errors import unknown
from sixgun.core.story import TYPED_NOTE, has_typed_dice
from sixgun.core.tale import Tale
from sixgun.reading import examples as built_in
from sixgun.reading.files import read_toml
from sixgun.referee.run import passages_of, story_of
from sixgun.rules import RULE_SETS
from sixgun.rules.common.phrasing import phrasebook


def run(
    scene: SceneName,
    seed: Seed = None,
    rounds: Rounds = None,
    house: HouseFile = None,
    sums: Annotated[bool, typer.Option("--sums", help="Show every roll and sum too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play a scene through and tell it. Nothing is saved."""
    outcome = sixgun.run(sixgun.load_scene(scene, house=house), seed, rounds)
    tell(outcome, sums=sums, as_json=as_json)


def tell(outcome: sixgun.Outcome, *, as_json: bool, sums: bool = False) -> None:
    warn(outcome.warnings)
    if as_json:
        print_json(outcome.to_dict())
        return
    tale = Tale(phrasebook(RULE_SETS[outcome.rules].folder))
    (print_with_sums if sums else print_aloud)(tale, passages_of(outcome))
    if sums and has_typed_dice(story_of(outcome)):
        say(TYPED_NOTE, "dim")
    elif not sums:
        say("For every roll and sum, add --sums", "dim")
    say(f"For the same fight again, add --seed {outcome.seed}", "dim")


def examples(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Print this one as a file.")
    ] = None,
) -> None:
    """List the built-in scenes, or print one to start from."""
    paths = built_in.examples()
    if name is None:
        scenes = {name: read_toml(path) for name, path in paths.items()}
        rows = [(name, keys["rules"], keys["title"]) for name, keys in scenes.items()]
        print_table(("Name", "Rules", "Scene"), rows)
        say()
        say("Play one:        sixgun run ok-corral")
        say("Start from one:  sixgun examples ok-corral > my-scene.toml")
    elif name.lower() in paths:
        print(paths[name.lower()].read_text(encoding="utf-8"), end="")
    else:
        raise unknown("example", name, paths)


COMMANDS = (run, examples)
