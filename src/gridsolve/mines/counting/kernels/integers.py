# cython: infer_types=True
"""A group's circuit evaluated in Python's integers, which are exact at any size."""

from collections.abc import Callable
from typing import Any

import cython
from cython.cimports.gridsolve.mines.counting.kernels.groups import GroupCounter
from cython.cimports.gridsolve.mines.counting.kernels.tally import Table

from gridsolve.grid.clock import checkpoint
from gridsolve.grid.kernels import require_compiled

require_compiled(cython.compiled, __name__)

# The weight of a box's value, from its size, its mines per variable, and the value.
Weight = Callable[[int, int, int], int]


def box_shapes(group: GroupCounter) -> list[tuple[int, int]]:
    """Each box's size, and the mines that each of its variables adds."""
    return [(group.group.sizes[box], group.group.mines[box]) for box in range(group.boxes)]


def sum_solutions(group: GroupCounter, weight: Weight) -> int:
    """The sum, over the solutions, of the product of their boxes' weights."""
    return _go_up(group, weight, False)[group.circuit.count - 1][0]


def sum_by_box(group: GroupCounter, weight: Weight) -> tuple[int, list[int]]:
    """That sum, and for each box the same with each solution taken its box's value times."""
    inside = _go_up(group, weight, True)
    root = group.circuit.count - 1
    outside = {root: [1]}
    for index in range(root, group.circuit.leaves - 1, -1):
        table, above = group.circuit.tables + index, outside.pop(index)
        left, right = inside[table.left], inside[table.right]
        outside[table.left] = _multiply(table, above, 2, right, 1, 0, len(left))
        outside[table.right] = _multiply(table, above, 2, left, 0, 1, len(right))
    sums = []
    for box in range(group.boxes):
        pairs = enumerate(zip(inside[box], outside[box], strict=True))
        first = group.circuit.tables[box].first
        sums.append(sum([(first + entry) * own * rest for entry, (own, rest) in pairs]))
    return inside[root][0], sums


@cython.cfunc
def _go_up(group: GroupCounter, weight: Weight, keeps: cython.bint) -> dict[int, list[int]]:
    shapes = [*box_shapes(group), (0, 0), (0, 0)]
    inside = {}
    for index in range(group.circuit.count):
        table = group.circuit.tables + index
        if index < group.circuit.leaves:
            values = range(table.first, table.first + table.entries)
            inside[index] = [weight(*shapes[index], value) for value in values]
            continue
        left, right = inside[table.left], inside[table.right]
        inside[index] = _multiply(table, left, 0, right, 1, 2, table.entries)
        if not keeps:
            del inside[table.left], inside[table.right]
    return inside


@cython.cfunc
def _multiply(
    table: cython.pointer[Table],
    first: list[Any],
    one: cython.int,
    second: list[Any],
    other: cython.int,
    result: cython.int,
    entries: cython.Py_ssize_t,
) -> list[Any]:
    sums = [0] * entries
    for number in range(table.edge_count):
        edge = table.edges + 3 * number
        sums[edge[result]] += first[edge[one]] * second[edge[other]]
        if not number & 255:
            checkpoint()
    return sums
