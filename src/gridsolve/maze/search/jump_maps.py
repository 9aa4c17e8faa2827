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


_idle: WeakKeyDictionary[Maze, JumpMap] = WeakKeyDictionary()


def borrow(world: Maze, tiles: NDArray[np.uint8], is_open: bytes) -> JumpMap:
    """A map that no other thread has until it is given back."""
    if tiles.size > MOST_CELLS_KEPT:
        return JumpMap(JumpPoints(tiles, is_open), None)
    source = (tiles.shape, is_open, tiles.tobytes())
    kept = _idle.pop(world, None)
    return kept if kept and kept.source == source else JumpMap(JumpPoints(tiles, is_open), source)


def give_back(world: Maze, jump_map: JumpMap) -> None:
    if jump_map.source is not None:
        _idle[world] = jump_map
