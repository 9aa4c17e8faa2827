"""Odds for a census in which some groups are too wide to count.

Independent Markov chains (`kernels/gibbs.py`) sample the wide groups. With a total, the counted
groups and the interior give each number of mines in the wide groups its exact weight, and get
their own odds exactly from the numbers that a chain saw. The chains' spread gives the error.
"""

import time
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.clock import seconds_left, time_limit
from gridsolve.grid.errors import OutOfTimeError
from gridsolve.mines.census import (
    COUNTED,
    LEAST_ODDS,
    MOST_ODDS,
    STEPS_A_SECOND,
    Census,
    Chances,
    Floats,
)
from gridsolve.mines.constraints import System
from gridsolve.mines.kernels.gibbs import Chain
from gridsolve.mines.reduction import Reduction
from gridsolve.mines.search import Search

CHAINS = 10
STUDENT = 3.25  # Student's t for a 99% interval from that many chains
WARM_UP_ROUNDS, ROUNDS = 8, 24
STEPS_A_VISIT = 120  # Patches are made as large as this cost for each of their variables allows.

Values = NDArray[np.uint8]


class Estimate(NamedTuple):
    """The errors are half the width of a 99% interval, and 0 where the odds are exact."""

    chances: Chances
    errors: Chances


class Weights(NamedTuple):
    """For each number of mines in the wide groups, from their least."""

    logs: Floats
    allowed: Values


def estimate(
    census: Census,
    solution: Values,
    total: int | None,
    tilt: float,
    width: int,
    seed: int,
    seconds: float,
) -> Estimate:
    """Work for about `seconds` of steps. `solution` has the total; `tilt` serves without one."""
    sampler = _Sampler(census, total, tilt, width)
    sampler.start(solution, np.random.default_rng(seed))
    steps = max(1, int(seconds * STEPS_A_SECOND / (CHAINS * (WARM_UP_ROUNDS + ROUNDS))))
    sampler.warm_up(solution, steps)
    sampler.run(ROUNDS, steps)
    return sampler.summary()


class _Sampler:
    def __init__(self, census: Census, total: int | None, tilt: float, width: int) -> None:
        self.census, self.total, self.tilt, self.width = census, total, tilt, width
        reduction = census.reduction
        self.is_wide = np.array([group.status != COUNTED for group in census.groups])
        rows = np.flatnonzero(np.repeat(self.is_wide, np.diff(reduction.group_rows)))
        self.system, self.variables = reduction.system.take(rows)
        self.links = _rows_by_variable(self.system)
        self.mines = reduction.weights[self.variables]
        self.least, self.length = int(self.mines.clip(max=0).sum()), int(abs(self.mines).sum()) + 1
        logs = np.arange(self.length) * np.log(tilt)
        self.weights = Weights(logs, np.ones(self.length, np.uint8))
        self.alone = census.odds_alone(tilt)
        self.scales = census.scales()
        self.chains: list[Chain] = []
        self.size = 48
        self.penalty = 1.5  # the logarithm of weight lost for each mine beyond what is allowed
        self.warm_sweeps = 0
        self.reserve = 0.0  # seconds that the summary will take

    def start(self, solution: Values, rng: np.random.Generator) -> None:
        """Start each chain from a solution of its own, as far as time allows."""
        starts = [solution[self.variables]]
        reduction = self.census.reduction
        parts = [reduction.part(group, group + 1) for group in np.flatnonzero(self.is_wide)]
        with suppress(OutOfTimeError), time_limit(seconds_left() / 5):
            while len(starts) < CHAINS:
                starts.append(np.concatenate([_random_solution(part, rng) for part in parts]))
        self.seeds = rng.integers(1 << 63, size=CHAINS).tolist()
        self.chains = [self._chain(starts[i % len(starts)], i) for i in range(CHAINS)]

    def warm_up(self, solution: Values, steps: int) -> None:
        """Forget the starts, while fitting the patches' size and the weights."""
        reserve = seconds_left() * 0.6
        for _ in range(WARM_UP_ROUNDS):
            self._weigh_counts()
            before = sum(chain.visits for chain in self.chains)
            self._clear()
            self.run(1, steps, reserve)
            visits = sum(chain.visits for chain in self.chains) - before
            is_cheap = CHAINS * steps < STEPS_A_VISIT * visits
            self.size = min(400, self.size * 3 // 2) if is_cheap else max(24, self.size * 3 // 4)
            if not all(np.any(chain.counts) for chain in self.chains):
                self.penalty *= 1.5
        self.warm_sweeps = min(chain.sweeps for chain in self.chains) - 1
        for index, chain in enumerate(self.chains):
            if not np.any(chain.counts):
                self.chains[index] = self._chain(solution[self.variables], index)
        self._clear()

    def run(self, rounds: int, steps: int, reserve: float = 0) -> None:
        """Fewer steps are taken if the clock demands it."""
        spare = seconds_left() - max(reserve, self.reserve)
        last = time.monotonic() + 0.8 * spare
        with suppress(OutOfTimeError), time_limit(max(0.0, 0.8 * spare)):
            for _ in range(rounds * 8):
                for chain in self.chains:
                    chain.run(self.census.desk, steps // 8 + 1, self.size, self.weights)
                if time.monotonic() > last:
                    break

    def summary(self) -> Estimate:
        draws = np.array([self._chances_of(chain) for chain in self.chains])
        is_seen = ~np.isnan(draws)
        seen = is_seen.sum(axis=0)
        mean = np.where(seen, np.nansum(draws, axis=0) / seen.clip(1), 0.5)
        spread = np.sqrt(np.nansum((draws - mean) ** 2, axis=0) / (seen * (seen - 1)).clip(1))
        # What no chain has met can still happen, and a short warm-up leaves the starts' bias.
        sweeps = sum(chain.sweeps for chain in self.chains)
        doubt = 0.5 / sweeps + 0.6 ** max(self.warm_sweeps, 0)
        alone = np.append(self.alone.boxes[:, 0], self.alone.interior)
        error = STUDENT * spread + np.where(np.isnan(alone), doubt, doubt * spread + 1e-12)
        error = np.where(seen < CHAINS, 1, error).clip(max=np.maximum(mean, 1 - mean))
        is_exact = ~np.isnan(alone) if self.total is None else np.isin(alone, (0, 1))
        both = np.stack((mean, 1 - mean), axis=1).clip(LEAST_ODDS, MOST_ODDS)
        both[:-1][is_exact[:-1]] = self.alone.boxes[is_exact[:-1]]
        errors = np.repeat(np.where(is_exact, 0, error)[:, None], 2, axis=1)
        interior = self.alone.interior if self.total is None else float(both[-1, 0])
        return Estimate(Chances(both[:-1], interior), Chances(errors[:-1], float(errors[-1, 0])))

    def _chain(self, values: Values, index: int) -> Chain:
        return Chain(self.system, self.links, self.mines, values, self.width, self.seeds[index])

    def _clear(self) -> None:
        for chain in self.chains:
            np.asarray(chain.sums)[:] = np.asarray(chain.counts)[:] = 0

    def _weigh_counts(self) -> None:
        """Weigh each number of mines by the ways of the rest, around where the chains are now."""
        if self.total is None:
            return
        began = time.monotonic()
        most = self.total - self.census.base - self.least
        held = round(np.median([chain.held for chain in self.chains]))
        self.census.tally_at(self.tilt)
        self.tilt = min(max(self.scales.find_tilt(most - held, self.tilt, 30), 1e-3), 1e3)
        ways = self._weigh(np.ones(self.length))
        counts, known = np.arange(self.length), np.flatnonzero(ways > 1e-30 * ways.max())
        if len(known):
            logs = np.log(ways[known]) + known * np.log(self.tilt)
            distance = np.maximum(known[0] - counts, counts - known[-1]).clip(1)
            allowed = np.isin(counts, known)
            logs = np.interp(counts, known, logs) - self.penalty * distance * ~allowed
            self.weights = Weights(logs, allowed.astype(np.uint8))
        self.reserve = 3 * CHAINS * (time.monotonic() - began)

    def _weigh(self, shares: Floats) -> Floats:
        """Weigh the rest by these shares of the wide groups' mine counts; its ways for each."""
        assert self.total is not None
        fewest = self.total - self.census.base - self.least - (self.length - 1)
        self.census.tally_at(self.tilt)
        ways: Floats = self.scales.weigh_tilted(fewest, shares[::-1].copy(), self.tilt)[1]
        return ways[::-1]

    def _chances_of(self, chain: Chain) -> Floats:
        """One chain's odds for each box and last for the interior; NaN where it saw nothing."""
        rest, counts = self.alone, np.asarray(chain.counts)
        if self.total is not None:
            if not counts.any():
                return np.full(len(rest.boxes) + 1, np.nan)
            self._weigh(counts / counts.sum())
            rest = self.census.collect(self.scales)
        odds = np.append(rest.boxes[:, 0], rest.interior)
        boxes = self.census.box_of[self.variables]
        ones, zeros = (np.bincount(boxes, sums, len(odds)) for sums in np.asarray(chain.sums).T)
        return np.asarray(np.divide(ones, ones + zeros, out=odds, where=ones + zeros > 0))


def _rows_by_variable(system: System) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    order = np.argsort(system.members, kind="stable")
    starts = np.searchsorted(system.members[order], np.arange(system.variables + 1))
    return starts.astype(np.int32), system.term_rows()[order].astype(np.int32)


def _random_solution(reduction: Reduction, rng: np.random.Generator) -> Values:
    """The search starts from all zeros, so it is given the system with some variables negated."""
    system = reduction.system
    flips = (rng.random(system.variables) < rng.uniform(0.15, 0.5)).astype(np.uint8)
    negated = system.coefficients * flips[system.members]
    sums = system.sums - np.bincount(system.term_rows(), negated).astype(np.int32)
    flipped = system._replace(coefficients=system.coefficients - 2 * negated, sums=sums)
    search = Search(reduction._replace(system=flipped))
    search.find()
    return search.values() ^ flips
