import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from gridsolve import AmbiguousInputError, GridsolveError, InputError
from gridsolve.mines import Board

SHAPES = arrays.array_shapes(min_dims=2, max_dims=2, max_side=7)


@given(arrays.arrays(np.uint8, SHAPES, elements=st.integers(0, 12)), st.none() | st.integers(0, 9))
def test_repr_and_array_rebuild_the_board(cells, total):
    board = Board(cells, total)
    assert eval(repr(board)) == board
    assert Board(np.asarray(board), total) == board
    assert hash(Board(board)) == hash(board)


def test_prints_in_the_plain_form():
    assert str(Board.parse("1HH/HFH/*H1")) == "1??\n?F?\n*?1"


def test_a_huge_board_is_summarised():
    board = Board(np.full((2000, 1000), 9), total=5)
    assert str(board) == "1000 x 2000 cells, 2,000,000 hidden, 5 mines in all"
    assert len(repr(board)) < 100


def test_never_changes():
    cells = np.array([[1, 9]], np.uint8)
    board = Board(cells)
    cells[0, 0] = 2
    assert board.cells.tolist() == [[1, 9]]
    with pytest.raises(ValueError, match="read-only"):
        board.cells[0, 0] = 2
    with pytest.raises(AttributeError):
        board.total = 1


def test_the_total_is_part_of_equality():
    assert Board.parse("1?", total=1) != Board.parse("1?")


@pytest.mark.parametrize("text", ["1#/..", "1 ? ?\n? ? ?", " 1#\n 1#\n", "3x2x2\nHHH\n121"])
def test_survives_pickling_and_copying(text):
    board = Board.parse(text, legend="zero=space,hidden=.")
    for twin in (pickle.loads(pickle.dumps(board)), copy.deepcopy(board)):
        assert (twin, twin.format, twin.inferred) == (board, board.format, board.inferred)
        assert not twin.cells.flags.writeable


@pytest.mark.parametrize(
    "cells",
    [
        [[-1, -1], [1, 1]],
        np.array([[-2, -2], [1, 1]], np.int8),
        np.asfortranarray([[-1, -1], [1, 1]]),
        np.array([[9, 9], [1, 1]], ">i4"),
        np.array([[np.nan, np.nan], [1, 1]]),
        [[float("nan")] * 2, [1.0, 1.0]],
        [[None, None], [1, 1]],
        [["?", "?"], [1, "1"]],
        np.array([["H", "H"], ["1", "1"]]),
        np.array([b"##", b"11"]),
        ["??", "11"],
    ],
)
def test_takes_arrays_as_people_have_them(cells):
    assert str(Board(cells)) == "??\n11"


def test_two_negative_codes_are_told_apart_by_the_clues():
    assert str(Board([[-2, -1, -1], [1, 2, 1]])) == "F??\n121"
    assert str(Board([[-2, -2, -2, -1], [-2, 1, -2, -2]])) == "???*\n?1??"


def test_asks_if_the_clues_do_not_tell():
    with pytest.raises(AmbiguousInputError, match="--legend"):
        Board([[-1, 2, -2]])
    assert str(Board([[-1, 2, -2]], legend={-1: "flag", -2: "hidden"})) == "F2?"


@pytest.mark.parametrize(
    ("cells", "complaint"),
    [
        ([[1, 13]], r"cell \(1,0\): unknown cell '13'"),
        ([[1, 2], [1]], "row 1 has 1 cell"),
        ([1, 2], "2 dimensions"),
        ([[]], "no cells"),
        ([[True]], "True and False"),
        ([[0.5]], "not a whole number"),
        ("1?", "Board.parse"),
        (None, "2 dimensions"),
    ],
)
def test_refuses_what_is_no_board(cells, complaint):
    with pytest.raises(InputError, match=complaint):
        Board(cells)


@given(
    arrays.arrays(arrays.scalar_dtypes() | arrays.unicode_string_dtypes(), arrays.array_shapes())
)
def test_any_array_gives_a_valid_board_or_an_error(cells):
    try:
        board = Board(cells)
    except GridsolveError:
        return
    assert board.cells.max() <= 12
    assert board.cells.flags.c_contiguous
