"""Cells and crops that a caller names, checked against the grid."""

import operator
from typing import Any, NamedTuple

from gridsolve.grid.errors import InputError

MAX_BITS = 256  # Far past any use, and far below what Python refuses to print in a message.


class Crop(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.y, self.y + self.height), slice(self.x, self.x + self.width)


def cell_text(cell: Any) -> str:
    return "(" + ",".join(str(int(coordinate)) for coordinate in cell) + ")"


def size_text(shape: tuple[int, ...]) -> str:
    return " x ".join(str(side) for side in shape[::-1])


def whole_number(value: Any, what: str, least: int | None = None) -> int:
    try:
        number = _index(value)
    except TypeError:
        raise InputError(f"{what} must be a whole number, not {value!r}") from None
    if least is not None and number < least:
        raise InputError(f"{what} must be at least {least}, not {number}")
    return number


def is_inside(cell: tuple[int, ...], shape: tuple[int, ...]) -> bool:
    return all(0 <= at < side for at, side in zip(cell, shape[::-1], strict=True))


def swapped(cell: tuple[int, ...]) -> tuple[int, ...]:
    return (cell[1], cell[0], *cell[2:])


def swap_advice(cell: tuple[int, ...]) -> str:
    return f"; cells are x,y (column first): did you mean {cell_text(swapped(cell))}?"


def check_cell(cell: Any, shape: tuple[int, ...], what: str = "cell") -> tuple[int, ...]:
    """`cell` as a tuple of ints, if it lies on a grid whose array has this shape."""
    checked = _numbers(cell, len(shape), f"{what} must be {','.join('xyz'[: len(shape)])}")
    if not is_inside(checked, shape):
        advice = swap_advice(checked) if is_inside(swapped(checked), shape) else ""
        raise InputError(
            f"{what} {cell_text(checked)} is outside the {size_text(shape)} grid{advice}"
        )
    return checked


def check_crop(crop: Any, shape: tuple[int, ...]) -> Crop:
    """`(x, y, width, height)` cut to fit the grid; None is all of it."""
    rows, columns = shape[-2:]
    if crop is None:
        return Crop(0, 0, columns, rows)
    x, y, width, height = _numbers(crop, 4, "a crop must be x,y,width,height")
    check_cell((x, y), (rows, columns), "the crop's corner")
    if width < 1 or height < 1:
        raise InputError(f"a crop of {width} x {height} cells is empty")
    return Crop(x, y, min(width, columns - x), min(height, rows - y))


def _numbers(values: Any, count: int, complaint: str) -> tuple[int, ...]:
    try:
        numbers = tuple(_index(value) for value in values)
    except TypeError:
        numbers = ()
    if len(numbers) != count:
        raise InputError(f"{complaint} in whole numbers, not {values!r}")
    return numbers


def _index(value: Any) -> int:
    number = operator.index(value)
    if number.bit_length() > MAX_BITS:
        raise InputError(f"a number of {number.bit_length():,} bits is too large")
    return number
