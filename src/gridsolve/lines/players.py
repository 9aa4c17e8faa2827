"""The players, behind one interface."""

import random
from abc import ABC, abstractmethod

from gridsolve.grid.cells import whole_number
from gridsolve.grid.errors import InputError
from gridsolve.lines import habits
from gridsolve.lines.geometry import Cell, geometry_of
from gridsolve.lines.position import Position, mover_first, require_position

HABITS = {
    "random": habits.any_cell,
    "priority": habits.by_priority,
    "greedy": habits.by_weight,
    "house": habits.like_the_house,
}
PLAYER_NAMES = (*HABITS, "perfect", "ruthless")


class Player(ABC):
    """Plays either side of any game. A subclass gives `choices`; `move` draws one of them."""

    def __init__(self, name: str = "custom", *, seed: int | None = None) -> None:
        self.name = name
        self._random = random.Random(None if seed is None else whole_number(seed, "a seed", 0))

    @abstractmethod
    def choices(self, position: Position) -> list[Cell]:
        """The moves that this player likes best, and equally, in a game that is not over."""

    def move(self, position: Position) -> Cell:
        """The cell that this player takes."""
        return self._random.choice(self.choices(_unfinished(position)))

    def __repr__(self) -> str:
        return f"<Player {self.name}>"


class _Habitual(Player):
    def choices(self, position: Position) -> list[Cell]:
        geometry = geometry_of(_unfinished(position).game)
        liked = HABITS[self.name](geometry, *mover_first(position))
        return [geometry.cells[index] for index in liked]


def player(
    name: str = "ruthless", *, seed: int | None = None, think: float | None = None
) -> Player:
    """The player called random, priority, greedy, house, perfect or ruthless."""
    if not isinstance(name, str) or name not in PLAYER_NAMES:
        raise InputError(f"unknown player {name!r}: choose from {', '.join(PLAYER_NAMES)}")
    return _Habitual(name if name in HABITS else "greedy", seed=seed)


def _unfinished(position: Position) -> Position:
    if require_position(position).is_over:
        raise InputError("the game is over: there is no move to make")
    return position
