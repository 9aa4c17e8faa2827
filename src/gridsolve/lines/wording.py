"""Positions and values in words."""

from gridsolve.lines.game import Game
from gridsolve.lines.position import Position


def status(position: Position) -> str:
    """Whose move it is or how the game ended, and the lines so far."""
    x_lines, o_lines = position.counts
    score = f"; lines: X {x_lines}, O {o_lines}" if position.game.scoring == "most" else ""
    if position.is_over:
        return f"game over: {verdict(position.game, position.margin)}{score}"
    return f"{position.turn} to move{score}"


def verdict(game: Game, value: int) -> str:
    if not value:
        return "a draw"
    lead = f" by {abs(value)} line{'s' * (abs(value) > 1)}" if game.scoring == "most" else ""
    return f"{'X' if value > 0 else 'O'} wins{lead}"


def signed(value: int) -> str:
    return f"{value:+}" if value else "0"
