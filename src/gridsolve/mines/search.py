"""One solution of a reduction, and what all its solutions share.

Each question goes first to local repair, which is cheap and nearly always enough. What is left goes
to exact counting if it is about the total, and to CaDiCaL, a group at a time wherever possible.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.errors import LimitError
from gridsolve.mines.codes import HIDDEN, MINE, SAFE
from gridsolve.mines.constraints import Cells
from gridsolve.mines.kernels.repair import Repairer
from gridsolve.mines.reduction import Reduction
from gridsolve.mines.totals import Totals, possible_totals

if TYPE_CHECKING:
    from gridsolve.mines.sat import Sat

BUDGETS = (50, 200, 1000, 1000, 5000)  # steps for one repair, in successive passes
STEERING_ROUNDS = 3
STUBBORN_ROUNDS = 300
ANY_WEIGHT = (-(1 << 60), 1 << 60)


class Forced(NamedTuple):
    variables: NDArray[np.bool_]
    interior: bool  # Its cells are alike, so all of them are forced or none is.


class Search:
    """After `find` fails, `failed_at` is a clue near the contradiction, or -1 if the clues hold
    and only the total does not; then `totals` says which would."""

    def __init__(self, reduction: Reduction) -> None:
        self.reduction = reduction
        self.failed_at = reduction.broken
        self.totals: Totals | None = None
        self._repairer = Repairer(reduction.system, reduction.weights)
        self._total: int | None = None
        self._window = ANY_WEIGHT  # the weights that leave the interior a number it can hold

    def find(self, total: int | None = None) -> bool:
        """Whether there is a solution."""
        if self.failed_at < 0:
            self.failed_at = self._meet_clues()
        if self.failed_at >= 0 or total is None:
            return self.failed_at < 0
        most = total - self.reduction.base
        self._total, self._window = total, (most - self.reduction.interior, most)
        return self._repairer.steer(*self._window, STEERING_ROUNDS) or self._meet_total(total)

    def values(self) -> NDArray[np.uint8]:
        """The variables in the solution found."""
        values: NDArray[np.uint8] = self._repairer.values()
        return values

    def interior_mines(self) -> int:
        return 0 if self._total is None else self._window[1] - int(self._repairer.weight)

    def forced(self, wanted: NDArray[np.bool_] | None = None) -> Forced:
        """What is the same in every solution, at least among the `wanted` variables.

        The solution found may change, so ask for it afterwards.
        """
        if wanted is None:
            wanted = np.ones(self.reduction.system.variables, bool)
        doubtful, fixed = wanted.copy(), np.zeros_like(wanted)
        is_interior_doubtful = self._is_interior_stuck()
        for budget in BUDGETS:
            if doubtful.any():
                self._repairer.probe(
                    doubtful.view(np.uint8), fixed.view(np.uint8), *self._window, budget
                )
        if not is_interior_doubtful:
            self._probe_groups(doubtful, fixed)
        if self._total is not None and (is_interior_doubtful or doubtful.any()):
            return self._forced_by_total(self._total, doubtful, fixed)
        return Forced(fixed, False)

    def proved(self, cells: Cells, wanted: NDArray[np.bool_] | None = None) -> Cells:
        """The `cells` that were reduced, with MINE or SAFE on those that `forced` finds."""
        reduction, forced = self.reduction, self.forced(wanted)
        result = cells.copy()
        if forced.interior:
            result[result == HIDDEN] = MINE if self.interior_mines() else SAFE
        is_forced = np.append(True, forced.variables)[reduction.literals >> 1]
        states = np.where(reduction.spread(self.values()), MINE, SAFE)
        result.reshape(-1)[reduction.cells] = np.where(is_forced, states, HIDDEN)
        return result

    def _meet_clues(self) -> int:
        reduction = self.reduction
        for budget in BUDGETS:
            refuted, unmet = self._repairer.satisfy(budget)
            if refuted >= 0 or not unmet:
                return int(reduction.system.clues[refuted]) if refuted >= 0 else -1
        groups = np.searchsorted(reduction.group_rows, unmet, "right") - 1
        for group, row in dict(zip(groups.tolist(), unmet, strict=True)).items():
            with _sat(reduction.part(group, group + 1)) as sat:
                if not sat.solve():
                    return int(reduction.system.clues[row])
                self._repairer.adopt(reduction.group_variables[group], sat.values())
        self._repairer.satisfy(0)
        return -1

    def _meet_total(self, total: int) -> bool:
        self.totals = possible_totals(self.reduction)
        if not self.totals.allows(total):
            return False
        if self.totals.is_exact:
            mines = total - self.reduction.mines
            values = _with_mines(
                self.reduction, self.values(), mines - self.reduction.interior, mines
            )
        else:
            values = _within(self.reduction, self.values(), *self._window)
        if values is not None:
            self._repairer.adopt(0, values)
        return values is not None

    def _is_interior_stuck(self) -> bool:
        """Whether every solution in reach leaves the interior empty, or every one fills it."""
        low, high = self._window
        if self._total is None or low == high or low < self._repairer.weight < high:
            return False
        away = (low + 1, high) if self._repairer.weight == low else (low, high - 1)
        before = self.values()
        if self._repairer.steer(*away, STEERING_ROUNDS):
            return False
        self._repairer.adopt(0, before)
        return True

    def _probe_groups(self, doubtful: NDArray[np.bool_], fixed: NDArray[np.bool_]) -> None:
        """Settle doubts within each group. With a total, only if it surely has room to spare."""
        if not doubtful.any():
            return
        starts, values = self.reduction.group_variables, self.values()
        weight, (low, high) = self._repairer.weight, self._window
        for group in np.unique(np.searchsorted(starts, np.flatnonzero(doubtful), "right") - 1):
            own = slice(starts[group], starts[group + 1])
            part = self.reduction.part(group, group + 1)
            if low + _reach(part) <= weight <= high - _reach(part):
                with _sat(part) as sat:
                    _settle(sat, values[own], doubtful[own], fixed[own])

    def _forced_by_total(
        self, total: int, doubtful: NDArray[np.bool_], fixed: NDArray[np.bool_]
    ) -> Forced:
        from gridsolve.mines.counting import forced_variables

        try:
            return Forced(*forced_variables(self.reduction, total))
        except LimitError:
            pass
        values, (low, high) = self.values(), self._window
        with _sat(self.reduction) as sat:
            sat.bound(self.reduction.weights, low, high)
            _settle(sat, values, doubtful, fixed)
        if not self._is_interior_stuck():
            return Forced(fixed, False)
        away = (low + 1, high) if self._repairer.weight == low else (low, high - 1)
        return Forced(fixed, _within(self.reduction, values, *away) is None)


def _sat(reduction: Reduction) -> "Sat":
    from gridsolve.mines.sat import Sat

    return Sat(reduction.system)


def _reach(reduction: Reduction) -> int:
    """No two solutions differ by more mines than this."""
    return int(np.abs(reduction.weights).sum())


def _settle(
    sat: "Sat", values: NDArray[np.uint8], doubtful: NDArray[np.bool_], fixed: NDArray[np.bool_]
) -> None:
    """Ask, of each doubtful variable, for a solution that differs from `values` there."""
    for variable in np.flatnonzero(doubtful).tolist():
        if doubtful[variable]:
            if sat.solve([sat.literal(variable, not values[variable])]):
                doubtful &= sat.values() == values
            else:
                sat.add([[sat.literal(variable, values[variable])]])
                doubtful[variable], fixed[variable] = False, True


def _within(
    reduction: Reduction, values: NDArray[np.uint8], low: int, high: int
) -> NDArray[np.uint8] | None:
    """A solution whose weight is within bounds, if any is, starting from the solution `values`."""
    repairer = Repairer(reduction.system, reduction.weights)
    repairer.adopt(0, values)
    repairer.satisfy(0)
    if repairer.steer(low, high, min(STUBBORN_ROUNDS, 1 + 1_000_000 // (len(values) + 1))):
        return np.asarray(repairer.values())
    with _sat(reduction) as sat:
        sat.bound(reduction.weights, low, high)
        return sat.values() if sat.solve() else None


def _with_mines(
    reduction: Reduction, values: NDArray[np.uint8], least: int, most: int
) -> NDArray[np.uint8] | None:
    """Change the solution `values` so that its cells hold from `least` to `most` mines, as some do.

    The groups are halved, and counting says what each half must hold, until one group is left.
    """
    groups, shift = len(reduction.group_rows) - 1, int(reduction.if_false.sum())
    if least <= _mines_in(reduction, values) <= most:
        return values
    if groups == 1:
        return _within(reduction, values, least - shift, most - shift)
    left, right = reduction.part(0, groups // 2), reduction.part(groups // 2, groups)
    left_values, right_values = np.split(values, [left.system.variables])
    share = _share(left, right, _mines_in(left, left_values), least, most)
    new_left = _with_mines(left, left_values, share, share)
    new_right = _with_mines(right, right_values, least - share, most - share)
    return None if new_left is None or new_right is None else np.append(new_left, new_right)


def _mines_in(reduction: Reduction, values: NDArray[np.uint8]) -> int:
    return int(np.where(values, reduction.if_true, reduction.if_false).sum())


def _share(left: Reduction, right: Reduction, now: int, least: int, most: int) -> int:
    """What `left` can hold so that `right` can make up the rest, as near to `now` as may be."""
    shares, rests = (np.array(possible_totals(half).values) for half in (left, right))
    can_fit = np.searchsorted(rests, least - shares) < np.searchsorted(
        rests, most - shares, "right"
    )
    return int(shares[can_fit][np.abs(shares[can_fit] - now).argmin()])
