import io

import numpy as np
import pytest

from gridsolve import InputError, LimitError
from gridsolve.grid.arrays import as_grid, parse_json, parse_npy
from gridsolve.grid.cells import check_cell, check_crop


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize("order", "CF")
def test_npy_agrees_with_numpy(order):
    array = np.arange(6, dtype=">i2").reshape(2, 3).copy(order)
    assert as_grid(parse_npy(npy(array)), "a map").tolist() == array.tolist()


def test_an_npy_header_is_not_believed():
    data = npy(np.zeros((3, 3), np.uint8))
    with pytest.raises(LimitError):
        parse_npy(data.replace(b"(3, 3), }          ", b"(999999, 999999), }"))
    with pytest.raises(InputError, match="cut short"):
        parse_npy(data[:-1])


def test_pickles_are_never_loaded():
    with pytest.raises(InputError, match="no grid"):
        parse_npy(npy(np.array([[{}]], object)))


def test_bad_json_is_placed():
    with pytest.raises(InputError) as refusal:
        parse_json("[[1, 2],\n [3 4]]")
    assert (refusal.value.line, refusal.value.column) == (2, 5)


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ([[1, 2], [3]], "row 1 has 1 cells"),
        ([[1, 2.5]], r"2.5 at \(1, 0\)"),
        ([[np.nan]], "whole number"),
        ([[]], "no cells"),
        ([1, 2], "2 dimensions"),
        ([[None]], "whole numbers or characters"),
    ],
)
def test_what_is_no_grid_is_refused(values, complaint):
    with pytest.raises(InputError, match=complaint):
        as_grid(values, "a map")


def test_a_swap_is_suggested_only_where_it_would_help():
    with pytest.raises(InputError, match=r"did you mean \(7,1\)"):
        check_cell((1, 7), (3, 9))
    with pytest.raises(InputError, match=r"9 x 3 grid$"):
        check_cell((7, 7), (3, 9))


def test_a_crop_is_cut_to_fit():
    assert check_crop((7, 1, 50, 50), (3, 9)) == (7, 1, 2, 2)


def test_a_number_too_long_to_print_is_refused_like_any_other():
    with pytest.raises(InputError, match="too large"):
        check_crop((10**5000, 0, 1, 1), (3, 9))
