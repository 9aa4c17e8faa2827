"""`gridsolve demo`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from gridsolve import lines, maze, mines
from gridsolve.cli.groups import examples
from gridsolve.cli.options import json_option, seed_option
from gridsolve.cli.report import print_json
from gridsolve.grid.cells import cell_text
from gridsolve.grid.drawing import save_png
from gridsolve.grid.result import Result

USUAL_SEED = 4
OPENING_STONES = 6

Shown = tuple[Result, str, list[Path]]  # the result, what it says, and the pictures written


@click.command(epilog=examples("demo", "demo --out pictures --seed 7"))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="gridsolve-demo",
    show_default=True,
    metavar="FOLDER",
    help="Where the pictures go.",
)
@seed_option
@json_option
def demo(out: Path, seed: int | None, as_json: bool) -> None:
    """Solve one example of each puzzle and write the pictures."""
    out.mkdir(parents=True, exist_ok=True)
    answers: dict[str, Any] = {}
    files = []
    for name, show in _EXAMPLES.items():
        result, text, pictures = show(out, USUAL_SEED if seed is None else seed)
        answers[name] = result.to_dict()
        files += map(str, pictures)
        if not as_json:
            click.echo(f"{text}\n  wrote {', '.join(map(str, pictures))}\n")
    if as_json:
        print_json({**answers, "files": files, **Result().to_dict()})


def _minesweeper(out: Path, seed: int) -> Shown:
    """An Expert game, played by logic alone until it is stuck or a third is open."""
    game = mines.new(level="expert", seed=seed)
    for _ in range(game.width * game.height // 3):
        lesson = mines.hint(game.board)
        if lesson.action not in ("open", "flag") or game.state != "playing":
            break
        for x, y in lesson.safe.tolist():
            game.open((x, y))
        for x, y in lesson.mines.tolist():
            game.flag((x, y))
    board = game.board
    solution, lesson = mines.solve(board, count=True), mines.hint(board)
    pictures = [out / f"mines-{name}.png" for name in ("solution", "odds")]
    save_png(solution.picture(), pictures[0])
    save_png(mines.odds(board).picture(), pictures[1])
    text = f"Minesweeper: an Expert position with {solution.solutions:,} solutions.\n  {lesson}"
    return solution, text, pictures


def _maze(out: Path, seed: int) -> Shown:
    world = maze.new(40, 25, seed=seed, loops=0.02)
    route = maze.solve(world)
    pictures = [out / "maze-route.png", out / "maze-route.gif"]
    save_png(route.picture(), pictures[0])
    route.save_gif(pictures[1])
    text = f"Maze: {world.width} x {world.height} tiles, crossed in {route.steps} steps."
    return route, text, pictures


def _tic_tac_toe(out: Path, seed: int) -> Shown:
    position, player = lines.Position(), lines.player("random", seed=seed)
    for _ in range(OPENING_STONES):
        position = position.play(player.move(position))
    best = lines.best(position, all=True)
    pictures = [out / "lines-values.png"]
    save_png(best.picture(), pictures[0])
    text = (
        f"3-D tic-tac-toe: in {position.cells}, X's best move is {cell_text(best.move)},"
        f" for a final margin of {best.value:+d} lines."
    )
    return best, text, pictures


_EXAMPLES: dict[str, Callable[[Path, int], Shown]] = {
    "mines": _minesweeper,
    "maze": _maze,
    "lines": _tic_tac_toe,
}
