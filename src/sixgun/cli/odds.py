"""`sixgun odds`, `odds-table` and `advise`. NumPy is loaded only once one of them is called."""

import os.path
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

import typer

from sixgun import Chances, Scene, SixgunError, load_scene
from sixgun.cli.odds_waiting import wait_for
from sixgun.cli.options import AsJson, HouseFile, Rounds, Seed
from sixgun.cli.printing import print_json, warn
from sixgun.cli.saved import CampaignFile, open_desk, shelved_scene
from sixgun.core.text import quoted
from sixgun.odds.figures import Difficulty

SCORES = range(3, 19)

Trials = Annotated[
    int | None,
    typer.Option(metavar="N", help="How many fights to simulate. Ctrl-C gives the figures so far."),
]
Plot = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw a picture too: a .png or an .svg.")
]


def odds(
    scene: Annotated[
        str | None,
        typer.Argument(
            metavar="SCENE",
            help="A scene file, one on the shelf, or an example. Without one, the open scene.",
        ),
    ] = None,
    rounds: Rounds = None,
    trials: Trials = None,
    seed: Seed = None,
    house: HouseFile = None,
    compare: Annotated[
        str | None, typer.Option(metavar="FILE", help="Show what these house rules would change.")
    ] = None,
    aim: Annotated[
        Difficulty | None,
        typer.Option(help="Offer small changes that would make it this for the party."),
    ] = None,
    plot: Plot = None,
    campaign: CampaignFile = None,
    as_json: AsJson = False,
) -> None:
    """Say how deadly a scene will be."""
    from sixgun.cli.odds_printing import print_offers
    from sixgun.odds.comparing import under_house_rules
    from sixgun.odds.fairer import Balancer

    found = _find_scene(scene, campaign, house, "odds ok-corral")
    if aim:
        if compare or plot:
            raise SixgunError("--aim goes with neither --compare nor --plot. Ask for one alone.")
        balancer = Balancer(found, aim, rounds, trials, seed)
        offers = wait_for(balancer.offers(), balancer.estimator.progress)
        warn(found.warnings)
        if as_json:
            print_json(offers.to_dict())
        else:
            print_offers(offers)
        return
    file = scene if found.source == scene else None  # a campaign's scene has none to read again
    others = {Path(compare).name: under_house_rules(found, compare, file)} if compare else {}
    show_chances(
        found, rounds=rounds, seed=seed, as_json=as_json, trials=trials, plot=plot, beside=others
    )


def show_chances(
    scene: Scene,
    *,
    rounds: int | None = None,
    seed: int | None = None,
    as_json: bool = False,
    trials: int | None = None,
    plot: Path | None = None,
    beside: Mapping[str, Scene] | None = None,
) -> None:
    """Work out the odds and print them. `beside` has the scene under other house rules."""
    from sixgun.cli.odds_pictures import PictureFile
    from sixgun.cli.odds_printing import print_chances, print_comparison
    from sixgun.odds.estimator import Estimator

    picture = PictureFile(plot) if plot else None
    cases: dict[str, Chances] = {}
    scenes = {"As it is": scene, **{f"With {name}": each for name, each in (beside or {}).items()}}
    for label, each in scenes.items():
        estimator = Estimator(each, rounds, trials, seed)
        cases[label] = wait_for(estimator.figures(), estimator.progress)
        seed = estimator.seed
    if picture:
        picture.of_chances(cases)
    warn(dict.fromkeys(warning for each in scenes.values() for warning in each.warnings))
    first, *compared = cases.values()
    if as_json:
        print_json(first.to_dict() | ({"compared": compared[0].to_dict()} if compared else {}))
    elif compared:
        print_comparison(cases)
    else:
        print_chances(first)


def odds_table(
    show: Annotated[
        Literal["wins", "both", "fumble"],
        typer.Option(help="The chance that you win, that both are hit, or that both fumble."),
    ] = "wins",
    house: HouseFile = None,
    plot: Plot = None,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print every figure as CSV, for a spreadsheet.")
    ] = False,
) -> None:
    """Show the exact chances of a duel, for DEX 3 to 18 against each other."""
    from sixgun.cli.odds_pictures import PictureFile
    from sixgun.cli.odds_printing import DUEL_TITLES, print_duel_csv, print_duel_table
    from sixgun.odds.duel import duel_table
    from sixgun.reading.house import load_house, rule_set

    rules = rule_set("odd")
    table = duel_table(SCORES, rules.house(load_house(rules, house)))
    title, grid = DUEL_TITLES[show], getattr(table, show)
    if plot:
        PictureFile(plot).of_duel_table(title, SCORES, grid)
    if as_csv:
        print_duel_csv(SCORES, table)
    else:
        print_duel_table(title, SCORES, grid)


def advise(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="[SCENE] NAME",
            help="A scene and one of its fighters. Without a scene, the campaign's open one.",
        ),
    ],
    by: Annotated[
        Literal["both", "lives", "stands", "wins"],
        typer.Option(help="Rank by the chance that he lives, stands, wins, or lives and wins."),
    ] = "both",
    rounds: Rounds = None,
    trials: Trials = None,
    seed: Seed = None,
    house: HouseFile = None,
    campaign: CampaignFile = None,
    as_json: AsJson = False,
) -> None:
    """Rank one fighter's choices of target and stance."""
    from sixgun.cli.odds_printing import print_advice
    from sixgun.odds.advice import Adviser

    *scenes, name = words
    if len(scenes) > 1:
        raise SixgunError(
            'advise takes a scene and one name. Put a name with spaces in quotes: "Doc Holliday".'
        )
    scene = _find_scene(scenes[0] if scenes else None, campaign, house, "advise ok-corral Wyatt")
    adviser = Adviser(scene, name, rounds, trials, seed)
    advice = wait_for(adviser.advice(by), adviser.estimator.progress)
    warn(scene.warnings)
    if as_json:
        print_json(advice.to_dict())
    else:
        print_advice(advice)


def _find_scene(name: str | None, campaign: Path | None, house: str | None, example: str) -> Scene:
    if name is None and house:
        raise SixgunError(
            "--house needs a SCENE: a campaign's open scene keeps the rules that it was set with. "
            "To see what others would change, use sixgun odds --compare FILE."
        )
    missing = campaign and not os.path.exists(campaign)  # noqa: PTH110 - a name may be impossible
    if name is not None and not missing and (prepared := shelved_scene(name, campaign, house)):
        return prepared
    if name is not None and campaign:
        raise SixgunError(
            f"{quoted(name)} is not on the shelf of {campaign}. "
            "For a file or an example, give a SCENE or --campaign, not both."
        )
    if name is not None:
        return load_scene(name, house=house)
    try:
        with open_desk(campaign) as desk:
            return desk.present_scene()
    except SixgunError as error:
        if campaign:
            raise
        raise SixgunError(f"{error} Or name a scene, as in: sixgun {example}") from None


COMMANDS = (odds, odds_table, advise)
