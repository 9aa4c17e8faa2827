"""From a board to each cell's odds: counted if that can be done in time, and else estimated."""

import math
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.clock import seconds_left, time_limit
from gridsolve.grid.errors import OutOfTimeError
from gridsolve.mines.codes import FLAG, HIDDEN, MINE, SAFE
from gridsolve.mines.counting.census import (
    EASY_STEPS,
    IMPRECISE,
    LEAST_ODDS,
    MOST_ODDS,
    MOST_STEPS,
    NO_SOLUTION,
    STEPS_A_SECOND,
    TOO_WIDE,
    Census,
    Chances,
    Floats,
)
from gridsolve.mines.counting.kernels.boxes import spread_odds
from gridsolve.mines.counting.kernels.groups import GroupCounter
from gridsolve.mines.counting.rationals import ratios_with_total, ratios_without_total
from gridsolve.mines.counting.wide import wide_part, with_proved_cells
from gridsolve.mines.logic.constraints import Cells, check_total
from gridsolve.mines.logic.reduction import reduce_board

DEFAULT_SECONDS = 30  # for wide groups, when no timeout is given
SAMPLING_SHARE, MOST_SAMPLING_SECONDS = 0.25, 120
HEAVY_EDGES = 200_000  # A circuit with more is sampled too, if it must be run for each chain.


class Terms(NamedTuple):
    """What is asked."""

    total: int | None
    density: Fraction | None
    trust_flags: bool
    seed: int

    @property
    def tilt(self) -> float:
        """The weight of a mine, if there is no total."""
        return float(self.density / (1 - self.density)) if self.density else 1.0


class Assessment(NamedTuple):
    """`odds` is None if the board has no solution, and `error` if the odds are exact.

    If it `is_rough`, nothing has shown that the board has a solution.
    """

    odds: Floats | None
    error: Floats | None
    census: Census
    is_rough: bool = False


def assess(cells: Cells, terms: Terms, known: Mapping[bytes, GroupCounter] | None) -> Assessment:
    census = _census(cells, terms, known)
    try:
        status = census.count(EASY_STEPS)
        if status == NO_SOLUTION:
            return Assessment(None, None, census)
        if status == TOO_WIDE or census.heaviest() > HEAVY_EDGES:
            with _default_limit(census):
                return _assess_wide(cells, terms, census)
        return _assess_counted(cells, terms, census)
    except (OutOfTimeError, MemoryError):
        return _assess_roughly(cells, terms, census)


def exact_fractions(cells: Cells, terms: Terms) -> NDArray[Any]:
    """Each cell's odds as a Fraction, and None where open. The board must have a solution."""
    census = _census(cells, terms._replace(total=None), None)
    with _default_limit(census):
        census.count_or_refuse(MOST_STEPS)
        if terms.total is None:
            ratios = ratios_without_total(census, terms.density or Fraction(1, 2))
        else:
            ratios = ratios_with_total(census, terms.total)
    # Spread each cell's place in a table, since the kernel spreads only numbers.
    table = [None, Fraction(0), Fraction(1), ratios.interior]
    places = np.arange(2 * len(ratios.boxes), dtype=float).reshape(-1, 2) + len(table)
    table += [chance for ratio in ratios.boxes for chance in (ratio, 1 - ratio)]
    spread = _spread(cells, terms, census, Chances(places, 3), (0, 1, 2))
    return np.array(table, object)[spread.astype(np.intp)]


def _default_limit(census: Census) -> AbstractContextManager[None]:
    allowance = DEFAULT_SECONDS + len(census.box_of) // 20_000
    return time_limit(allowance if seconds_left() == math.inf else None)


def _census(cells: Cells, terms: Terms, known: Mapping[bytes, GroupCounter] | None) -> Census:
    reduction = reduce_board(cells, trust_flags=terms.trust_flags)
    return Census(reduction, terms.total is not None, width=cells.shape[1], known=known)


def _assess_counted(cells: Cells, terms: Terms, census: Census) -> Assessment:
    total = terms.total
    chances = census.odds_alone(terms.tilt) if total is None else census.odds_with_total(total)
    if isinstance(chances, int) and chances == IMPRECISE:
        return Assessment(_rounded(exact_fractions(cells, terms)), None, census)
    odds = _spread(cells, terms, census, chances) if isinstance(chances, Chances) else None
    return Assessment(odds, None, census)


def _assess_wide(cells: Cells, terms: Terms, census: Census) -> Assessment:
    """Count briefly; prove cells in patches, which may split groups; count again; then sample."""
    check_total(cells, terms.total)
    seconds = min(SAMPLING_SHARE * seconds_left(), MOST_SAMPLING_SECONDS)
    if found := _try_counting(cells, terms, census, 0.15, STEPS_A_SECOND // 8):
        return found
    if any(group.status == TOO_WIDE for group in census.groups):
        proved = with_proved_cells(cells, census, 0.15 * seconds_left())
        if proved is None:
            return Assessment(None, None, census)
        cells, census = proved, _census(proved, terms, census.distinct)
    if found := _try_counting(cells, terms, census, 0.55, MOST_STEPS):
        return found
    with suppress(OutOfTimeError, MemoryError):
        return _estimate(cells, terms, census, seconds)
    return _assess_roughly(cells, terms, census)


def _try_counting(
    cells: Cells, terms: Terms, census: Census, share: float, steps: int
) -> Assessment | None:
    with suppress(OutOfTimeError, MemoryError), time_limit(share * seconds_left()):
        status = census.count(min(steps, int(min(seconds_left(), 1e3) * STEPS_A_SECOND)))
        if status == NO_SOLUTION:
            return Assessment(None, None, census)
        if status != TOO_WIDE:
            return _assess_counted(cells, terms, census)
        if terms.total is None:
            census.odds_alone(terms.tilt)
    return None


def _estimate(cells: Cells, terms: Terms, census: Census, seconds: float) -> Assessment:
    from gridsolve.mines.counting.estimating import estimate

    if census.count(EASY_STEPS) == NO_SOLUTION:
        return Assessment(None, None, census)
    for group in census.distinct.values():
        if group.edges > HEAVY_EDGES and (terms.total is not None or not group.alone_at):
            group.forget()
    if all(group.status != TOO_WIDE for group in census.groups):
        return _assess_counted(cells, terms, census)
    wide = wide_part(census, cells.shape[1])
    found = estimate(census, wide, terms.total, terms.tilt, terms.seed, seconds)
    return _estimated(cells, terms, census, found)


def _assess_roughly(cells: Cells, terms: Terms, census: Census) -> Assessment:
    from gridsolve.mines.counting.rough import rough_estimate

    found = rough_estimate(census, terms.total, terms.tilt, cells.shape[1])
    rough = _estimated(cells, terms, census, found)
    if terms.total is None and rough.error is not None and not (rough.error > 0).any():
        return rough._replace(error=None)
    return rough._replace(is_rough=True)


def _estimated(
    cells: Cells, terms: Terms, census: Census, found: tuple[Chances, Chances] | None
) -> Assessment:
    if found is None:
        return Assessment(None, None, census)
    chances, errors = found
    error = _spread(cells, terms, census, errors, (math.nan, 0, 0))
    return Assessment(_spread(cells, terms, census, chances), error, census)


def _spread(
    cells: Cells,
    terms: Terms,
    census: Census,
    chances: Chances,
    fixed: tuple[float, float, float] = (math.nan, 0, 1),
) -> Floats:
    """`fixed` has the values for an open cell, a safe one and a mine."""
    opened, safe, mine = fixed
    by_code = [opened] * (SAFE + 1) + [safe, mine]
    by_code[HIDDEN], by_code[MINE], by_code[SAFE] = chances.interior, mine, safe
    by_code[FLAG] = mine if terms.trust_flags else chances.interior
    spread: Floats = spread_odds(
        cells, census.reduction, census.box_of, chances.boxes, np.array(by_code, float)
    )
    return spread


def _rounded(fractions: NDArray[Any]) -> Floats:
    def nearest(ratio: Fraction | None) -> float:
        if ratio is None:
            return math.nan
        return float(ratio) if ratio in (0, 1) else min(max(float(ratio), LEAST_ODDS), MOST_ODDS)

    return np.array([nearest(ratio) for ratio in fractions.flat]).reshape(fractions.shape)
