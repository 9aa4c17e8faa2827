"""A reduction's groups, counted, and their odds in floating point."""

import sys
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.errors import LimitError
from gridsolve.mines.counting.hubs import without_hubs
from gridsolve.mines.counting.kernels.boxes import pack_groups
from gridsolve.mines.counting.kernels.groups import Desk, GroupCounter, gather_odds
from gridsolve.mines.counting.kernels.scales import Scales
from gridsolve.mines.logic.reduction import Reduction

COUNTED, NO_SOLUTION, TOO_WIDE, IMPRECISE = range(4)  # as in kernels/tally.pxd
STEPS_A_SECOND = 50_000_000
EASY_STEPS = 50_000  # Nearly every group of a real game takes fewer.
MOST_STEPS = 10 * STEPS_A_SECOND  # Tables that take longer to find do not fit in memory.
LEAST_ODDS, MOST_ODDS = sys.float_info.min, 1 - sys.float_info.epsilon / 2
ONE_TOTAL = np.ones(1)

Floats = NDArray[np.float64]


class TooWideError(LimitError):
    """A group cannot be counted within the work or the memory allowed."""


class Chances(NamedTuple):
    """`boxes[b]` has the chances of 1 and of 0 for a variable of box b."""

    boxes: Floats
    interior: float


class Census:
    """`groups` are in the reduction's order; equal ones are one object, which `distinct` has once.

    `by_mines` says whether a total will be asked about. `known` has groups counted before.
    `base` is the board's total when every variable is 0 and the interior is empty. If `reduction`
    is not the one given, `renumbered` has the new number of each variable.
    """

    def __init__(
        self,
        reduction: Reduction,
        by_mines: bool,
        *,
        width: int = 0,
        known: Mapping[bytes, GroupCounter] | None = None,
    ) -> None:
        self.reduction, self.renumbered = without_hubs(reduction)
        self.by_mines = by_mines
        self.desk = Desk()
        keys, self.box_of, self.base = pack_groups(self.reduction, width)
        find = (known or {}).get
        self.distinct = {key: find(key) or GroupCounter(key) for key in dict.fromkeys(keys)}
        self.groups = [self.distinct[key] for key in keys]

    def count(self, budget: int) -> int:
        """Give each uncounted group `budget` steps. The status is the worst of any group."""
        if self.reduction.broken >= 0:
            return NO_SOLUTION
        status = COUNTED
        for group in self.distinct.values():
            if group.status == TOO_WIDE:
                group.count(self.desk, budget + 200 * group.boxes, self.by_mines)
            if group.status == NO_SOLUTION:
                return NO_SOLUTION
            status = status or group.status
        return status

    def count_or_refuse(self, budget: int) -> bool:
        """Whether the clues have a solution."""
        status = self.count(budget)
        if status == TOO_WIDE:
            cells = max(group.cells for group in self.groups if group.status == TOO_WIDE)
            raise TooWideError(f"a group of {cells:,} linked cells is too wide to count exactly")
        return status == COUNTED

    def heaviest(self) -> int:
        """The most edges in any circuit."""
        return max([group.edges for group in self.distinct.values()], default=0)

    def odds_alone(self, tilt: float) -> Chances:
        """The odds with no total, if a mine weighs `tilt`; a total's census ignores the tilt."""
        for group in self.distinct.values():
            if group.is_tallied:
                group.ignore_rest()
                group.find_odds(self.desk)
            elif group.has_circuit:
                group.find_odds_alone(self.desk, tilt)
        return Chances(gather_odds(self.groups), tilt / (1 + tilt))

    def odds_with_total(self, total: int) -> Chances | int:
        """The odds, or else the status NO_SOLUTION or IMPRECISE."""
        scales, mines = self.scales(), total - self.base
        if any(group.has_circuit for group in self.distinct.values()):
            return self._odds_with_long_groups(scales, mines)
        return scales.weigh(mines) or self.collect(scales)

    def scales(self) -> Scales:
        counted = [group for group in self.groups if group.status == COUNTED]
        return Scales(self.desk, counted, self.reduction.interior)

    def collect(self, scales: Scales) -> Chances:
        """The odds that the last weighing gives."""
        for group in self.distinct.values():
            if group.status == COUNTED:
                group.find_odds(self.desk)
        return Chances(gather_odds(self.groups), scales.interior_odds)

    def tally_at(self, tilt: float) -> None:
        for group in self.distinct.values():
            if group.has_circuit:
                group.tally_at(self.desk, tilt)

    def _weigh_at_a_good_tilt(self, scales: Scales, mines: int) -> bool:
        """A long group's tally lacks what is far from typical at its tilt, so this moves in steps.

        They lengthen until the tilt is bracketed, and then the bracket is halved.
        """
        tilt, reach, low, high = 0.25, 16.0, 1e-250, 1e250
        while high > low * 1.0001:
            self.tally_at(tilt)
            if scales.weigh_tilted(mines, ONE_TOTAL, tilt)[0] == COUNTED:
                return True
            better = scales.find_tilt(mines, tilt, reach)
            if better == tilt:
                break
            low, high = (tilt, high) if better > tilt else (low, tilt)
            is_useful = low * 1.0001 < better < high / 1.0001 and reach < 1e60
            tilt, reach = better if is_useful else low**0.5 * high**0.5, min(reach**1.5, 1e60)
        return False

    def _odds_with_long_groups(self, scales: Scales, mines: int) -> Chances | int:
        """Long groups lose their tails, so a 0 that the clues do not explain is checked apart."""
        found = self.collect(scales) if self._weigh_at_a_good_tilt(scales, mines) else None
        if found is not None:
            is_mixed = 0 < found.interior < 1 or not self.reduction.interior
            if is_mixed and np.array_equal(found.boxes > 0, self.odds_alone(1).boxes > 0):
                return found
        self.tally_at(0)
        if scales.weigh_possible(mines) == NO_SOLUTION:
            return NO_SOLUTION
        if found is None:
            return IMPRECISE
        possible = self.collect(scales)
        interior = _where_open(np.array(possible.interior), np.array(found.interior))
        return Chances(_where_open(possible.boxes, found.boxes), float(interior))


def _where_open(possible: Floats, odds: Floats) -> Floats:
    """0 and 1 where `possible` has them, and nowhere else."""
    return np.where((possible > 0) & (possible < 1), odds.clip(LEAST_ODDS, MOST_ODDS), possible)
