"""The groups that are too wide to count, as one system, and what parts of them prove."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.clock import time_limit
from gridsolve.grid.errors import OutOfTimeError
from gridsolve.mines.codes import MINE, SAFE
from gridsolve.mines.counting.census import COUNTED, Census
from gridsolve.mines.counting.kernels.patches import Patches
from gridsolve.mines.logic.constraints import Cells, Numbers, System

PROVING_SIZES = (40, 80, 120)  # of the patches in successive sweeps


class Wide(NamedTuple):
    """`groups` marks them among the census's, and `variables` are theirs in its reduction.

    Variable v adds `mines[v]` when it is 1, which makes `span` possible sums from `least` up. Its
    rows are `links[link_starts[v] : link_starts[v + 1]]`. `width` is the board's.
    """

    groups: NDArray[np.bool_]
    system: System
    variables: NDArray[Any]
    mines: Numbers
    least: int
    span: int
    link_starts: Numbers
    links: Numbers
    width: int


def wide_part(census: Census, width: int) -> Wide:
    reduction = census.reduction
    groups = np.array([group.status != COUNTED for group in census.groups])
    rows = np.flatnonzero(np.repeat(groups, np.diff(reduction.group_rows)))
    system, variables = reduction.system.take(rows)
    mines = reduction.weights[variables]
    least, span = int(mines.clip(max=0).sum()), int(abs(mines).sum()) + 1
    order = np.argsort(system.members, kind="stable")
    starts = np.searchsorted(system.members[order], np.arange(system.variables + 1))
    links = starts.astype(np.int32), system.term_rows()[order].astype(np.int32)
    return Wide(groups, system, variables, mines, least, span, *links, width)


def with_proved_cells(cells: Cells, census: Census, seconds: float) -> Cells | None:
    """The cells, with MINE or SAFE on what patches prove in time. None if they find a conflict."""
    reduction, wide = census.reduction, wide_part(census, cells.shape[1])
    is_possible = np.ones((len(wide.variables), 2), np.uint8)
    patches = Patches(wide, is_possible[:, 0], 0)
    with suppress(OutOfTimeError), time_limit(seconds):
        if not all(patches.prove(census.desk, size, is_possible) for size in PROVING_SIZES):
            return None
    if not is_possible.any(axis=1).all():
        return None
    is_proved, values = np.zeros((2, reduction.system.variables), np.uint8)
    is_proved[wide.variables], values[wide.variables] = ~is_possible.all(axis=1), is_possible[:, 1]
    chosen = np.append(0, is_proved)[reduction.literals >> 1] > 0
    proved = cells.copy()
    proved.flat[reduction.cells[chosen]] = np.where(reduction.spread(values)[chosen], MINE, SAFE)
    return proved
