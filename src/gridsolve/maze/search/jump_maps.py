"""Maps made ready for jump point search, kept between the searches of one maze."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from gridsolve.maze.kernels.jump_points import JumpPoints
from gridsolve.maze.model import Maze

MOST_CELLS_KEPT = 1 << 22


class JumpMap(NamedTuple):
    """`source` is what it was made from, since the caller may change the array in between."""

    kernel: JumpPoints
    source: tuple[tuple[int, ...], bytes, bytes] | None

    def is_of(self, tiles: NDArray[np.uint8], is_open: bytes) -> bool:
        """`startswith` compares with the array in place, where `==` would need a copy."""
        if self.source is None or self.source[:2] != (tiles.shape, is_open):
            return False
        return self.source[2].startswith(tiles.data)


_idle: WeakKeyDictionary[Maze, JumpMap] = WeakKeyDictionary()


def borrow(world: Maze, tiles: NDArray[np.uint8], is_open: bytes) -> JumpMap:
    """A map that no other thread has until it is given back."""
    if tiles.size > MOST_CELLS_KEPT:
        return JumpMap(JumpPoints(tiles, is_open), None)
    kept = _idle.pop(world, None)
    if kept and kept.is_of(tiles, is_open):
        return kept
    return JumpMap(JumpPoints(tiles, is_open), (tiles.shape, is_open, tiles.tobytes()))


def give_back(world: Maze, jump_map: JumpMap) -> None:
    if jump_map.source is not None:
        _idle[world] = jump_map
