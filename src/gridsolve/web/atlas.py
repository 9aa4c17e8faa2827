"""Large grids, sent to the browser a patch at a time.

A patch is 256 x 256 samples, little-endian and row by row, cut short at the grid's edges. At level
n a sample stands for 2^n x 2^n cells, so a screenful is a few patches at any zoom.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.errors import InputError

SIDE = 256
MAX_LEVEL = 24

Samples: TypeAlias = NDArray[np.uint16]


@dataclass(frozen=True)
class Atlas:
    """`sample(layer, rows, columns, step)` gives a sample for each `step` x `step` cells."""

    shape: tuple[int, int, int]  # layers, rows, columns
    sample: Callable[[int, slice, slice, int], Samples]

    def patch(self, layer: int, level: int, column: int, row: int) -> bytes:
        depth, height, width = self.shape
        span = SIDE << min(level, MAX_LEVEL)
        if level > MAX_LEVEL or layer >= depth or column * span >= width or row * span >= height:
            raise InputError("this patch is outside the grid")
        rows = slice(row * span, min(height, (row + 1) * span))
        columns = slice(column * span, min(width, (column + 1) * span))
        return self.sample(layer, rows, columns, 1 << level).astype("<u2").tobytes()


def greatest_of_blocks(values: NDArray[np.uint8], step: int) -> NDArray[np.uint8]:
    """Shrinks a grid so that a line one cell wide still shows."""
    for axis in (0, 1):
        values = np.maximum.reduceat(values, np.arange(0, values.shape[axis], step), axis)
    return values


def scattered_cells(
    rows: slice, columns: slice, step: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """An index of one cell in each block. Always the corner would show only a maze's posts."""
    ys, xs = np.mgrid[rows.start : rows.stop : step, columns.start : columns.stop : step]
    down, across = np.random.default_rng(0).integers(step, size=(2, *ys.shape))
    return np.minimum(ys + down, rows.stop - 1), np.minimum(xs + across, columns.stop - 1)
