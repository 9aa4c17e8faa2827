"""What every reader is told, and what it returns."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.errors import LimitError

if TYPE_CHECKING:
    from gridsolve.mines.formats.symbols import SymbolGrid


class Given(NamedTuple):
    """What is known of a board before it is read."""

    legend: Mapping[str, int] = {}  # symbol to code
    total: int | None = None
    is_in_play: bool = False  # a game goes on, so some cells are hidden
    width: int | None = None
    is_dense: bool = False  # every character is a cell, spaces too

    def assuming(self, legend: Mapping[str, int]) -> "Given":
        """With a format's own legend, where the user's is silent."""
        return self._replace(legend={**legend, **self.legend})


class Spelling(NamedTuple):
    """The characters that a board came in, kept so that it can be written in them."""

    grid: "SymbolGrid"
    legend: Mapping[str, int]
    separator: str = ""
    heading: str = ""


class Reading(NamedTuple):
    cells: NDArray[np.uint8]
    format: str | None = None
    total: int | None = None
    inferred: Mapping[str, Any] = {}
    warnings: tuple[str, ...] = ()
    spelling: Spelling | None = None
    layout: NDArray[np.bool_] | None = None  # where the mines really are, if the format says
    first: tuple[int, int] | None = None  # the first click

    def noting(self, *warnings: str, **inferred: Any) -> "Reading":
        return self._replace(
            inferred={**self.inferred, **inferred}, warnings=self.warnings + warnings
        )


@contextmanager
def within_memory() -> Iterator[None]:
    """A board within the limits may still be too large for this machine."""
    try:
        yield
    except MemoryError:
        raise LimitError("reading this board needs more memory than the machine gives") from None
