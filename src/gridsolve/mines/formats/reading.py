"""What every reader returns."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray


class Spelling(Protocol):
    """The text that a board came as, kept so that it can be written in its own characters."""

    def marked(self, mines: NDArray[np.bool_], safe: NDArray[np.bool_]) -> bytes:
        """The text with `m` and `s` on the cells of these masks."""


class Reading(NamedTuple):
    cells: NDArray[np.uint8]
    format: str | None = None
    total: int | None = None
    inferred: Mapping[str, Any] = {}
    warnings: tuple[str, ...] = ()
    spelling: Spelling | None = None
