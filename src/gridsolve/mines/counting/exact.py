"""Exact answers about a reduction: how many solutions, which totals fit, what a total forces.

All obey `time_limit`, and raise `TooWideError` for a group that is too wide to count.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.clock import checkpoint
from gridsolve.grid.errors import InputError
from gridsolve.mines.counting.census import (
    MOST_STEPS,
    NO_SOLUTION,
    STEPS_A_SECOND,
    Census,
    TooWideError,
)
from gridsolve.mines.counting.rationals import count_with_total, count_without_total
from gridsolve.mines.logic.reduction import Reduction

QUICK_STEPS = STEPS_A_SECOND // 2  # for questions that the caller can also put to a SAT solver


def count_solutions(reduction: Reduction, total: int | None, *, width: int = 0) -> int:
    """The board's `width`, if given, helps to find a good order for wide groups."""
    census = Census(reduction, False, width=width)
    if not census.count_or_refuse(MOST_STEPS):
        return 0
    return count_without_total(census) if total is None else count_with_total(census, total)


def fitting_totals(reduction: Reduction) -> list[int]:
    """The board's totals that have a solution, ascending."""
    census = _possible(reduction)
    if census is None:
        return []
    least, sums = census.base, 1  # Bit i of `sums` says that `least + i` fits.
    slack = reduction.interior
    for group, copies in Counter(census.groups).items():
        counts = group.mine_counts()
        least += counts[0] * copies
        if counts[-1] - counts[0] < len(counts):
            slack += (len(counts) - 1) * copies
            continue
        for _ in range(copies):
            checkpoint()
            sums = _union(sums, [count - counts[0] for count in counts])
    step = 1
    while slack > 0:
        sums |= sums << min(step, slack)
        slack, step = slack - step, 2 * step
    bits = np.frombuffer(sums.to_bytes(sums.bit_length() // 8 + 1, "little"), np.uint8)
    return [least + i for i in np.flatnonzero(np.unpackbits(bits, bitorder="little")).tolist()]


def forced_variables(reduction: Reduction, total: int) -> tuple[NDArray[np.bool_], bool]:
    """Which variables are forced under a total that fits, and whether the interior is."""
    census = _possible(reduction)
    scales = census and census.scales()
    if not census or not scales or scales.weigh_possible(total - census.base) == NO_SOLUTION:
        raise InputError(f"no solution has {total:,} mines")
    boxes, interior = census.collect(scales)
    box_of = census.box_of if census.renumbered is None else census.box_of[census.renumbered]
    return (boxes[box_of] == 0).any(axis=1), reduction.interior > 0 and interior in (0, 1)


def _possible(reduction: Reduction) -> Census | None:
    census = Census(reduction, True)
    if not census.count_or_refuse(QUICK_STEPS):
        return None
    try:
        census.tally_at(0)
    except MemoryError:
        raise TooWideError("a group's mine counts do not fit in memory") from None
    return census


def _union(bits: int, shifts: list[int]) -> int:
    union = 0
    for shift in shifts:
        union |= bits << shift
    return union
