import pytest

from gridsolve import InputError, OutOfTimeError
from gridsolve.grid.clock import Cancelled, cancel_when, checkpoint, seconds_left, time_limit


def test_an_inner_limit_cannot_outlast_the_outer_one():
    with time_limit(0), time_limit(1000), pytest.raises(OutOfTimeError):
        checkpoint()
    assert seconds_left() == float("inf")


def test_cancelling_stops_at_the_next_checkpoint():
    answers = iter([False, True])
    with cancel_when(lambda: next(answers)):
        checkpoint()
        with pytest.raises(Cancelled):
            checkpoint()


@pytest.mark.parametrize("seconds", [-1, float("nan"), "3"])
def test_a_timeout_is_a_number_of_seconds(seconds):
    with pytest.raises(InputError), time_limit(seconds):
        checkpoint()
