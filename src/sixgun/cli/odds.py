"""`sixgun odds`."""

import sixgun
from sixgun.cli.options import AsJson, House, Rounds, SceneName, Seed
from sixgun.cli.printing import print_json, print_table, say, warn


def odds(
    scene: SceneName,
    rounds: Rounds = None,
    seed: Seed = None,
    house: House = None,
    as_json: AsJson = False,
) -> None:
    """Say how deadly a scene will be."""
    show_chances(sixgun.load_scene(scene, house=house), rounds=rounds, seed=seed, as_json=as_json)


def show_chances(
    scene: sixgun.Scene,
    *,
    rounds: int | None = None,
    seed: int | None = None,
    as_json: bool = False,
) -> None:
    chances = sixgun.chances(scene, rounds, seed=seed)
    warn(scene.warnings)
    if as_json:
        print_json(chances.to_dict())
        return
    say(chances.summary, "bold")
    print_table(("Side", "Wins"), [(side, f"{c.p:.1%}") for side, c in chances.sides.items()])
    say(chances.method, "dim")


COMMANDS = (odds,)
