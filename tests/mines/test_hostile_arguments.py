"""Whatever `solve`, `odds`, `hint` and `OddsTracker` are given, they answer or refuse."""

import json
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from gridsolve import GridsolveError, mines
from tests.mines import oracle

DTYPES = ["u1", "i1", ">i2", "u8", "i8", "f2", "f8", "g", "c8", "?", "O", "U2", "S2", "m8[s]", "V1"]
VIEWS = [
    lambda cells: cells,
    np.asfortranarray,
    lambda cells: cells[::-1, ::-1],
    lambda cells: cells.repeat(2, axis=1)[:, ::2],
    lambda cells: np.broadcast_to(cells[:1], cells.shape),
    lambda cells: cells[:1],
    lambda cells: cells[:, :1],
    lambda cells: cells[:0],
    lambda cells: cells[None],
    lambda cells: np.ma.masked_array(cells, np.eye(*cells.shape)),
    np.ravel,
    np.ndarray.tolist,
]
ODD = [
    *(True, False, np.True_, -1, 2**31, 2**63, -(2**63) - 1, 10**400),
    *(np.uint8(2), np.uint64(2**64 - 1), np.int8(-1), np.array(2), np.array([1, 2]), np.array([])),
    *(2.0, 0.5, 1e-320, 1e308, np.nan, np.inf, -np.inf, np.float16(0.3), np.float32(9), 1j),
    *(Fraction(1, 3), Fraction(10**400), Fraction(10**400, 10**401 + 1), Decimal("0.2")),
    *("2", "", b"2", [], [1], (1, 1), {}, {1: 2}, object(), int),
]
odd = st.integers(0, len(ODD) - 1).map(ODD.__getitem__)
small = st.integers(0, 6)
hashable = odd.filter(lambda value: type(value).__hash__ is not None)
cells = st.tuples(small, small) | st.tuples(hashable, small) | hashable
states = st.sampled_from(["mine", "safe"]) | odd
switch = st.booleans() | odd


COMMON = {"total": small | odd, "timeout": st.just(60) | odd}
WEIGHING = {"density": st.just(0.2) | odd, "ignore_flags": switch, "seed": small | odd}


@st.composite
def boards(draw):
    position = oracle.random_position(np.random.default_rng(draw(st.integers(0, 999))))[0]
    kind = draw(st.integers(0, 9))
    if kind < 6:
        return position
    if kind == 6:
        return draw(odd)
    position = position.astype(np.int64)
    position[0, 0] = draw(st.sampled_from([position[0, 0], -128, -1, 13, 255, 265, 2**40]))
    with np.errstate(over="ignore"):
        return draw(st.sampled_from(VIEWS))(position.astype(draw(st.sampled_from(DTYPES))))


def some_of(arguments):
    names = st.lists(st.sampled_from(sorted(arguments)), max_size=2, unique=True)
    return names.flatmap(lambda some: st.fixed_dictionaries({key: arguments[key] for key in some}))


def check(call):
    with suppress(GridsolveError):
        result = call()
        assert str(result) and repr(result)
        assert isinstance(json.loads(json.dumps(result.to_dict()))["consistent"], bool)


many = settings(max_examples=300, deadline=None)
SOLVING = {
    **dict.fromkeys(("forced", "count", "ignore_flags"), switch),
    **dict.fromkeys(("bits_row", "bits_column"), small | odd),
    "assume": st.dictionaries(cells, states, max_size=2) | odd,
}


@many
@given(boards(), some_of(COMMON | SOLVING))
def test_solve(board, arguments):
    check(lambda: mines.solve(board, **arguments))


@many
@given(boards(), some_of(COMMON | WEIGHING | {"fractions": switch}))
def test_odds(board, arguments):
    check(lambda: mines.odds(board, **arguments))


@many
@given(boards(), some_of(COMMON | {"all": switch, "nudge": switch}))
def test_hint(board, arguments):
    check(lambda: mines.hint(board, **arguments))


@many
@given(st.lists(boards(), min_size=1, max_size=2), some_of(COMMON | WEIGHING))
def test_tracker(positions, arguments):
    with suppress(GridsolveError):
        tracker = mines.OddsTracker(**arguments)
        for board in positions:
            check(lambda board=board: tracker.update(board))
        assert repr(tracker)
