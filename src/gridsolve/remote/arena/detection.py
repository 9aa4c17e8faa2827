"""Telling a program from a person, by timing and by results.

Times are shares of the move clock, so a scaled clock scales the test. Either sign is enough when
it is flagrant; when both are merely odd, they are enough together.
"""

import statistics
from collections import deque

FLAGRANT_SHARE = 1 / 1000
QUICK_SHARE = 1 / 40
EVEN_SPREAD = 0.03  # of the median: the mark of a fixed sleep
FLAGRANT_STREAK = 20
ROUNDS_BEFORE_JUDGING = 3
MOVES_KEPT = 500


class Detector:
    def __init__(self, clock: float) -> None:
        self._clock = clock
        self._times: deque[float] = deque(maxlen=MOVES_KEPT)
        self._rounds = self._streak = 0

    def add_move(self, seconds: float) -> None:
        self._times.append(seconds)

    def add_round(self, is_won: bool) -> None:
        self._rounds += 1
        self._streak = self._streak + 1 if is_won else 0

    def objection(self, is_last_round: bool) -> str | None:
        """Why this player cannot be a person, if there is evidence enough."""
        if self._rounds < ROUNDS_BEFORE_JUDGING and not is_last_round:
            return None
        median = statistics.median(self._times)
        timing = self._odd_timing(median)
        accuracy = f"your accuracy is too perfect ({self._streak} of {self._streak} rounds won)"
        if timing and self._streak == self._rounds:
            return f"{accuracy}, and {timing}"
        if median < self._clock * FLAGRANT_SHARE:
            return timing
        return accuracy if self._streak >= FLAGRANT_STREAK else None

    def _odd_timing(self, median: float) -> str | None:
        if median < self._clock * QUICK_SHARE:
            return f"your timing is too fast (a median of {median * 1000:.1f} ms a move)"
        low, _, high = statistics.quantiles(self._times)
        if high - low < median * EVEN_SPREAD:
            return f"your timing is too even (nearly every move takes {median * 1000:.0f} ms)"
        return None
