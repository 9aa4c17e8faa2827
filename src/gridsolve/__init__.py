"""Solvers for the grid puzzles of capture-the-flag contests.

`mines` is Minesweeper, `maze` is mazes and tile maps, `lines` is the tic-tac-toe family, and
`remote` plays all three over a connection. A cell is `(x, y)` or `(x, y, z)`, counted from 0 at
the top left; arrays index `[y, x]`.
"""

from typing import TYPE_CHECKING

from gridsolve.grid.errors import (
    AmbiguousInputError,
    GridsolveError,
    InputError,
    LimitError,
    OutOfTimeError,
    RemoteError,
)
from gridsolve.grid.lazy import lazy_exports
from gridsolve.grid.limits import limits

if TYPE_CHECKING:
    from gridsolve import lines, maze, mines, remote

__version__ = "1.0.0"
__all__ = [
    "AmbiguousInputError",
    "GridsolveError",
    "InputError",
    "LimitError",
    "OutOfTimeError",
    "RemoteError",
    "limits",
    "lines",
    "maze",
    "mines",
    "remote",
]
__getattr__, __dir__ = lazy_exports(__name__, {"": ["lines", "maze", "mines", "remote"]})
