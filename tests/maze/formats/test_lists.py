"""Cells listed in ways that also read as a drawing, and maps in JSON among other long values."""

import base64
import json
import random
import zlib

import numpy as np
import pytest

from gridsolve import maze
from tests.maze.formats.carver import carve

NUMBERS = [1, 0, 2, 3]
CARVED = [carve(seed, 5 + seed, 8 - 2 * seed) for seed in range(3)]
LISTS = {
    "0x with spaces": lambda cells: " ".join(f"{cell:#04x}" for cell in cells),
    "0x words": lambda cells: " ".join(f"{cell:#010x}" for cell in cells),
    "bytes of words": lambda cells: ", ".join(map(hex, np.array(cells, "<u4").tobytes())),
    "colons": lambda cells: bytes(cells).hex(":"),
    "a column": lambda cells: "\n".join(map(str, cells)),
}
OTHER_VALUES = {
    "signature": base64.b64encode(random.Random(0).randbytes(256)).decode(),
    "digest": random.Random(0).randbytes(512).hex(),
    "remark": "lorem ipsum dolor sit amet " * 40,
    "scores": random.Random(0).choices(range(1000), k=300),
}


def moves(text):
    return maze.solve(maze.Maze.parse(text)).moves


@pytest.mark.parametrize("carved", CARVED)
@pytest.mark.parametrize("style", LISTS)
def test_a_list_without_brackets(style, carved):
    assert moves(LISTS[style](carved.flat(NUMBERS))) == carved.moves


@pytest.mark.parametrize("carved", CARVED)
@pytest.mark.parametrize("key", OTHER_VALUES)
def test_a_longer_value_that_is_no_map_is_passed_over(key, carved):
    blob = base64.b64encode(zlib.compress(bytes(carved.flat(NUMBERS)))).decode()
    assert moves(json.dumps({key: OTHER_VALUES[key], "x": blob})) == carved.moves


@pytest.mark.parametrize("carved", CARVED)
@pytest.mark.parametrize("order", [1, -1])
def test_a_size_in_either_order(order, carved):
    size = [carved.width, carved.height][::order]
    assert moves(json.dumps({"size": size, "data": carved.flat(NUMBERS)})) == carved.moves


@pytest.mark.parametrize("carved", CARVED)
def test_rows_of_base64(carved):
    rows = [base64.b64encode(bytes(row)).decode() for row in carved.spelled(NUMBERS)]
    assert moves(json.dumps(rows)) == carved.moves
