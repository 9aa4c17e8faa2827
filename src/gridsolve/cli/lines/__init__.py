"""`gridsolve lines`."""

import click

from gridsolve.cli.groups import LazyGroup, examples


@click.group(
    cls=LazyGroup,
    homes={name: f"lines.{name}:command" for name in ("best", "play", "match")},
    epilog=examples(
        "lines best ........./....X..../........O --all",
        "lines play --game qubic",
        "lines match ruthless house --games 1000",
    ),
)
def lines() -> None:
    """Tic-tac-toe in two and three dimensions: find the best move, play, run a match."""
