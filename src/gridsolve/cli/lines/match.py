"""`gridsolve lines match`."""

import click

from gridsolve import lines
from gridsolve.cli.groups import examples
from gridsolve.cli.lines.options import PLAYER, game_option, think_option
from gridsolve.cli.options import json_option, seed_option
from gridsolve.cli.report import progress, report


@click.command(
    "match",
    epilog=examples(
        "lines match ruthless house --games 1000", "lines match greedy random --game qubic"
    ),
)
@click.argument("x", type=PLAYER, metavar="A")
@click.argument("o", type=PLAYER, metavar="B")
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    metavar="N",
    help="How many games to play.",
)
@game_option
@think_option
@seed_option
@json_option
def command(
    x: str,
    o: str,
    games: int,
    game: lines.Game,
    think: float | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """A, as X, plays B: A's wins, draws, losses and mean margin.

    The players are random, priority, greedy, house, perfect and ruthless.
    """
    with progress("games", games) as update:
        result = lines.match(
            x,
            o,
            game=game,
            games=games,
            seed=seed,
            think=think,
            progress=lambda done: update(done, ""),
        )
    report(result, as_json)
