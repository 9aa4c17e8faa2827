"""Timeouts, cancelling and Ctrl-C, through one call that long loops make: `checkpoint`.

A kernel calls it every few milliseconds of work, `with cython.gil`. Entering any Python function
also runs pending signal handlers, which is how Ctrl-C reaches compiled code.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Real

from gridsolve.grid.errors import InputError, OutOfTimeError

FOR_EVER = 1e18

_deadline = ContextVar("deadline", default=(math.inf, math.inf))  # when, and after how long
_is_cancelled: ContextVar[Callable[[], bool] | None] = ContextVar("is_cancelled", default=None)


class Cancelled(BaseException):
    """Whoever waited for the answer has gone. Like Ctrl-C, no solver catches it."""


def checkpoint() -> None:
    is_cancelled = _is_cancelled.get()
    if is_cancelled is not None and is_cancelled():
        raise Cancelled
    deadline, seconds = _deadline.get()
    if time.monotonic() >= deadline:
        raise OutOfTimeError(f"no answer within the timeout of {seconds:g} s")


def seconds_left() -> float:
    return max(0.0, _deadline.get()[0] - time.monotonic())


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Make `checkpoint` raise after `seconds`, or at an enclosing limit if that comes first."""
    if seconds is None:
        yield
        return
    if not (isinstance(seconds, Real) and seconds >= 0):
        raise InputError(f"a timeout is a number of seconds, not {seconds!r}")
    seconds = float(min(seconds, FOR_EVER))
    before = _deadline.set(min(_deadline.get(), (time.monotonic() + seconds, seconds)))
    try:
        yield
    finally:
        _deadline.reset(before)


@contextmanager
def cancel_when(is_cancelled: Callable[[], bool]) -> Iterator[None]:
    before = _is_cancelled.set(is_cancelled)
    try:
        yield
    finally:
        _is_cancelled.reset(before)
