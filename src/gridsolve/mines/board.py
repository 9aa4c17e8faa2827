"""A Minesweeper position."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridsolve.grid.arrays import as_grid
from gridsolve.mines.codes import PLAIN_CHARACTERS


class Board:
    """`cells[y, x]` holds the codes of `codes.py`; `total` is the mine total, if it is known."""

    cells: NDArray[np.uint8]
    total: int | None
    format: str | None = None
    inferred: Mapping[str, Any] = {}
    warnings: tuple[str, ...] = ()

    def __init__(self, cells: ArrayLike, total: int | None = None) -> None:
        self.cells = np.ascontiguousarray(as_grid(cells, "a board"), np.uint8)
        self.total = total

    @classmethod
    def parse(cls, text: str) -> "Board":
        rows = text.replace("H", "?").replace("/", "\n").split()
        return cls([[PLAIN_CHARACTERS.index(character) for character in row] for row in rows])

    @property
    def width(self) -> int:
        return int(self.cells.shape[1])

    @property
    def height(self) -> int:
        return int(self.cells.shape[0])
