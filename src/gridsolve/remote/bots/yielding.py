"""Giving a game of lines away, with moves that a person might have made."""

import random

from gridsolve import lines
from gridsolve.lines import habits
from gridsolve.lines.geometry import Cell, geometry_of
from gridsolve.lines.players import Player
from gridsolve.lines.position import Position, mover_first
from gridsolve.remote.blending import Handicap
from gridsolve.remote.results import Outcome

# With more empty cells than this, valuing every move takes longer than a short move clock allows.
STEERED_CELLS = 19


class Yielder:
    """Plays to win, but in the games that the handicap picks it steers for a draw or a loss."""

    def __init__(
        self, handicap: Handicap, player: Player, seed: int | None, think: float | None
    ) -> None:
        self.handicap = handicap
        self._player = player
        self._random = random.Random(seed)
        self._think = think
        self._aim = Outcome.WIN

    def start(self) -> None:
        self._aim = self.handicap.aim()

    def move(self, position: Position) -> Cell:
        if self._aim is Outcome.WIN or len(position.moves) > STEERED_CELLS:
            return self._player.move(position)
        return self._most_natural(position, self._nearest_the_aim(position))

    def _nearest_the_aim(self, position: Position) -> list[Cell]:
        """The moves whose value is nearest the aim, and not below it if that can be helped."""
        values = lines.best(position, all=True, think=self._think).values or []
        sign = 1 if position.turn == "X" else -1
        gaps = {
            cell: sign * value - self._aim.value
            for cell, value in zip(geometry_of(position.game).cells, values, strict=True)
            if value is not None
        }
        nearest = min(gaps.values(), key=lambda gap: (gap < 0, abs(gap)))
        return [cell for cell, gap in gaps.items() if gap == nearest]

    def _most_natural(self, position: Position, cells: list[Cell]) -> Cell:
        geometry = geometry_of(position.game)
        liked = {geometry.cells[i] for i in habits.by_weight(geometry, *mover_first(position))}
        return self._random.choice([cell for cell in cells if cell in liked] or cells)
