"""Boards as arrays: NumPy's, Python's lists, JSON and .npy files."""

import re
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.arrays import as_grid, parse_json, parse_npy
from gridsolve.grid.errors import InputError
from gridsolve.grid.limits import check_cells
from gridsolve.mines.codes import HIDDEN, SAFE
from gridsolve.mines.formats.kernels.symbols import present
from gridsolve.mines.formats.meanings import decode
from gridsolve.mines.formats.reading import Given, Reading, within_memory
from gridsolve.mines.formats.symbols import MOST_SYMBOLS, SymbolGrid, grid_of_rows

_BOARD_KEYS = ("board", "grid", "cells", "field", "view", "state", "map", "data")
_TOTAL_KEY = r"(?i)(?:(?:n|num|total|number_?of)_?)?(?:mines?|bombs?)(?:_?(?:count|total))?|total"
_DEEPEST_BOARD = 3
_JSON_OPENING = (
    r"""\{\s*+["']\w"""  # an object
    r"""|\[\s*+(?P<flat>["'])"""  # a list of strings
    r"""|\[\s*+\[(?:[^\]]{0,200},|\s*+\[|[-\w."'?]{1,8}\]\s*+[,\]])"""  # a list of lists
)
_TITLE_REACH = 2000


@within_memory()
def read_array(values: Any, given: Given) -> Reading:
    """An array of nothing but a board's own codes is taken at its word."""
    if isinstance(values, str):
        raise InputError("a Board takes an array: use Board.parse for text, and load for a path")
    array = _numbers(values)
    if array is not None and not given.legend and 0 <= array.min() <= array.max() <= SAFE:
        return Reading(array.astype(np.uint8, order="C"))
    return _read_cells(values if array is None else array, given)


def read_npy(data: bytes, given: Given) -> Reading:
    return _read_cells(parse_npy(data), given)


def is_json(text: str) -> bool:
    opening = re.search(_JSON_OPENING, text[:_TITLE_REACH])
    # One flat list to a line is a table.
    return opening is not None and not (opening["flat"] and re.search(r"\],? ?\n[ \t]*+\[", text))


def read_json(text: str, given: Given) -> Reading:
    """Rows of codes or characters, bare or under a key. A printed Python list is read too."""
    document = parse_json(_bare_json(text))
    rows, total = _find_rows(document, _DEEPEST_BOARD)
    if rows is None:
        raise InputError("the JSON holds no board: expected a list of rows")
    reading = _read_cells(rows, given if given.total is not None else given._replace(total=total))
    return reading._replace(total=total)


def _bare_json(text: str) -> str:
    """Without the words round it or Python's spellings, and with every character in its place."""
    opening = re.search(_JSON_OPENING, text[:_TITLE_REACH])
    if opening is not None:
        start = opening.start()
        end = text.rfind("}" if text[start] == "{" else "]") + 1
        is_remark = end > start and not re.search(r'[\[{"]', text[end:])
        text = re.sub(r"[^\n]", " ", text[:start]) + text[start : end if is_remark else None]
    if '"' not in text:
        text = text.replace("'", '"').replace("None", "null")
    # Looking back from the few closing brackets is far quicker than on from every comma.
    may_trail = any(re.search(rf"\{closing}(?<=[\s,].)", text) for closing in "]}")
    return re.sub(r",(?=\s*+[\]}])", " ", text) if may_trail else text


def _find_rows(document: Any, depth: int) -> tuple[list[Any] | None, int | None]:
    if isinstance(document, list):
        is_rows = document and all(isinstance(row, list | str) for row in document)
        return (document if is_rows else None), None
    if not isinstance(document, dict) or not depth:
        return None, None
    totals = (value for key, value in document.items() if re.fullmatch(_TOTAL_KEY, key))
    counts = (re.fullmatch(r"([0-9]{1,18})(?:\.0)?", _symbol(value)) for value in totals)
    total = next((int(count[1]) for count in counts if count), None)
    for key in sorted(document, key=lambda key: key.lower() not in _BOARD_KEYS):
        if not re.fullmatch(_TOTAL_KEY, key):
            rows, inner_total = _find_rows(_in_rows(document[key], document), depth - 1)
            if rows is not None:
                return rows, total if inner_total is None else inner_total
    return None, None


def _in_rows(value: Any, document: dict[str, Any]) -> Any:
    """A flat list of cells, cut by the width that stands beside it."""
    width = next((document[key] for key in ("width", "cols", "columns") if key in document), None)
    is_flat = isinstance(value, list) and value and isinstance(value[0], int | None)
    if is_flat and type(width) is int and 0 < width < len(value):
        return [value[start : start + width] for start in range(0, len(value), width)]
    return value


def _read_cells(values: Any, given: Given) -> Reading:
    array = _numbers(values)
    grid = grid_of_rows(_rows_of_symbols(values)) if array is None else _grid_of_numbers(array)
    reading = decode(grid, given, {"None": (HIDDEN,)})
    return reading if given.is_in_play else reading._replace(spelling=None)


def _numbers(values: Any) -> NDArray[Any] | None:
    """`values` as an array of integers; None if it holds characters or gaps."""
    if isinstance(values, list | tuple) and any(map(_has_text, values)):
        return None
    if isinstance(values, np.ndarray):
        check_cells(*values.shape[::-1])
    if isinstance(values, np.ndarray) and values.dtype.kind in "OSU":
        return None
    if isinstance(values, np.ndarray) and values.dtype.kind == "f" and np.isnan(values).any():
        return None
    with np.errstate(all="ignore"):  # A float too large for its cast is refused, not warned of.
        array = as_grid(values, "a board")
    if array.dtype.kind == "b":
        raise InputError("a board needs clues and hidden cells, not only True and False")
    return array if array.dtype.kind in "iu" else None


def _has_text(row: Any) -> bool:
    if not isinstance(row, list | tuple):
        return isinstance(row, str | bytes)
    kinds = set(map(type, row))
    has_gap = float in kinds and any(value != value for value in row if type(value) is float)
    return has_gap or not kinds.isdisjoint((str, bytes, type(None)))


def _rows_of_symbols(values: Any) -> list[Any]:
    if isinstance(values, np.ndarray):
        _check_characters(values)
    rows = values if isinstance(values, list | tuple) else np.asarray(values).tolist()
    if not isinstance(rows, list | tuple):
        raise InputError("a board needs 2 dimensions, not 0")
    return [_row_of_symbols(row, y) for y, row in enumerate(rows)]


def _check_characters(array: NDArray[Any]) -> None:
    """NumPy takes any four bytes for a character, and Python does not."""
    if array.dtype.kind == "U":
        code_points = np.frombuffer(array.tobytes(), f"{array.dtype.str[0]}u4")
        if code_points.max(initial=0) > sys.maxunicode:
            raise InputError("the array holds a character that is not in Unicode")


def _row_of_symbols(row: Any, y: int) -> str | list[str]:
    if isinstance(row, str | bytes):
        return row if isinstance(row, str) else row.decode("latin-1")
    if not isinstance(row, list | tuple | np.ndarray) or not np.iterable(row):
        raise InputError(f"row {y} of the board is not a list of cells")
    return [_symbol(value) for value in row]


def _symbol(value: Any) -> str:
    if isinstance(value, str | bytes):
        return (value if isinstance(value, str) else value.decode("latin-1")).strip() or " "
    if isinstance(value, float | np.floating):
        return "None" if np.isnan(value) else f"{value:.17g}"
    if isinstance(value, int | np.integer) and abs(int(value)) < 2**63:
        return str(value)
    return "None" if value is None else type(value).__name__


def _grid_of_numbers(array: NDArray[Any]) -> SymbolGrid:
    least, most = int(array.min()), int(array.max())
    if most - least < 256:
        indices = (array - array.dtype.type(least)).astype(np.uint8, order="C")
        return SymbolGrid(indices, {index: str(index + least) for index in present(indices)})
    numbers, inverse = np.unique(array, return_inverse=True)
    if len(numbers) > MOST_SYMBOLS:
        raise InputError(f"this is no board: it has {len(numbers):,} different numbers")
    indices = inverse.reshape(array.shape).astype(np.uint8, order="C")
    return SymbolGrid(indices, dict(enumerate(map(str, numbers))))
