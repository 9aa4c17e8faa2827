"""Which mine totals a board's clues allow."""

import itertools
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from gridsolve.grid.errors import LimitError
from gridsolve.mines.constraints import Row
from gridsolve.mines.reduction import Reduction

MOST_RUNS_SPELLED = 8


class Totals(NamedTuple):
    """Ascending. If not `is_exact`, no other total fits, but some of these may not either."""

    values: Sequence[int]
    is_exact: bool

    def allows(self, total: int) -> bool:
        place = bisect_left(self.values, total)
        return place < len(self.values) and self.values[place] == total

    def runs(self) -> list[tuple[int, int]]:
        """The first and last of each unbroken run."""
        values = np.array(self.values)
        breaks = np.flatnonzero(np.diff(values) > 1)
        firsts, lasts = values[np.append(0, breaks + 1)], values[np.append(breaks, -1)]
        return list(zip(firsts.tolist(), lasts.tolist(), strict=True))

    def __str__(self) -> str:
        least, most = self.values[0], self.values[-1]
        if not self.is_exact:
            return f"no total below {least} or above {most} fits (too many clues to say more)"
        if least == most:
            return f"only a total of {least} fits"
        runs, steps = self.runs(), np.diff(self.values)
        if len(runs) > MOST_RUNS_SPELLED and steps.min() == steps.max():
            return f"the totals that fit are {least} to {most} in steps of {steps[0]}"
        words = [word for run in runs for word in _run_words(*run)]
        if len(runs) > MOST_RUNS_SPELLED:
            words[4:-2] = [f"some between ({len(self.values)} totals in all)"]
        listed = ", ".join(words[:-1]) + " and " * (len(words) > 1) + words[-1]
        return f"the totals that fit are {listed}"


def _run_words(first: int, last: int) -> list[str]:
    return [f"{first} to {last}"] if last > first + 1 else [*map(str, range(first, last + 1))]


def possible_totals(reduction: Reduction) -> Totals:
    """The totals of a reduction that has a solution: counted, or bounded where that is too hard."""
    from gridsolve.mines.counting import fitting_totals

    try:
        return Totals(fitting_totals(reduction), True)
    except LimitError:
        return Totals(_bounds(reduction), False)


def disjoint(rows: Sequence[Row], order: Iterable[int]) -> list[int]:
    """Rows that share no variable, picked greedily in this order."""
    taken: set[int] = set()
    picked = []
    for index in order:
        if taken.isdisjoint(rows[index].members):
            taken.update(rows[index].members)
            picked.append(index)
    return picked


def _bounds(reduction: Reduction) -> range:
    """Rows that share no variable each have a range of their own, and these add up."""
    rows, weights = list(reduction.system.rows()), reduction.weights.tolist()
    least, most = reduction.base, reduction.base + reduction.interior
    is_loose = np.ones(len(weights), bool)
    for index in disjoint(rows, range(len(rows))):
        members, coefficients, total = rows[index]
        low, high = _range_of(tuple(coefficients), total, tuple(weights[m] for m in members))
        least, most = least + low, most + high
        is_loose[members] = False
    loose = reduction.weights[is_loose]
    return range(least + int(loose[loose < 0].sum()), most + int(loose[loose > 0].sum()) + 1)


@cache
def _range_of(
    coefficients: tuple[int, ...], total: int, weights: tuple[int, ...]
) -> tuple[int, int]:
    found = [
        sum(itertools.compress(weights, values))
        for values in itertools.product((0, 1), repeat=len(weights))
        if sum(itertools.compress(coefficients, values)) == total
    ]
    return min(found), max(found)
