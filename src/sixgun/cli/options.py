"""Arguments and flags that several commands share."""

from typing import Annotated

import typer

SceneName = Annotated[
    str, typer.Argument(metavar="SCENE", help="A scene file, or a built-in example's name.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")]
Rounds = Annotated[
    int | None,
    typer.Option(metavar="N", help="Stop after N rounds of fighting; 0 is the opening alone."),
]
HouseFile = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="House rules: a file, or a ready-made one such as bx-dex."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for another program.")]
