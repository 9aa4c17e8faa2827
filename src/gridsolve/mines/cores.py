"""Cores: sets of rows that have no solution, and would have one if any row were left out."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.clock import checkpoint
from gridsolve.mines.constraints import Constraints, Row, System
from gridsolve.mines.reduction import reduce_constraints
from gridsolve.mines.search import Search
from gridsolve.mines.totals import disjoint

Rows = NDArray[np.intp]

# Trials times the rows in each, for a core that involves the total: a few seconds' work.
MOST_WORK = 4_000_000


def holds(constraints: Constraints, rows: Rows, total: int | None = None) -> bool:
    """Whether these rows alone have a solution."""
    system, used = constraints.system.take(rows)
    interior = constraints.interior + constraints.system.variables - len(used)
    kept = Constraints(system, constraints.cells[used], constraints.mines, interior)
    return Search(reduce_constraints(kept)).find(total)


def core_near(constraints: Constraints, place: int, width: int) -> Rows:
    """A core of constraints that have no solution, looked for in ever larger squares."""
    y, x = np.divmod(constraints.system.clues, width)
    distances = np.maximum(np.abs(x - place % width), np.abs(y - place // width))
    reach = 0
    while reach < distances.max() and holds(constraints, np.flatnonzero(distances <= reach)):
        reach = 2 * reach or 1
    rows = np.flatnonzero(distances <= reach)
    rows = rows[np.argsort(distances[rows], kind="stable")]
    rows = rows[_distinct(constraints.system.take(rows)[0])]
    return np.sort(rows[_core(constraints.system.take(rows)[0])])


def _distinct(system: System) -> Rows:
    """The first of each set of equal rows, whose coefficients are all 1."""
    table = np.full((len(system.sums), 9), -1, np.int32)
    rows = system.term_rows()
    table[rows, np.arange(len(rows)) - system.starts[rows]] = system.members
    table[:, 8] = system.sums
    return np.sort(np.unique(table.view("V36").ravel(), return_index=True)[1])


def _core(system: System) -> list[int]:
    """Leave out each row in turn: either the rest fail too, or the row is needed."""
    from gridsolve.mines.sat import Sat

    rows = list(system.rows())
    needed: list[int] = []
    with Sat(system, optional=True) as sat:
        sat.solve([sat.switch(row) for row in range(len(rows))])
        untested = set(sat.blamed_rows())
        users = _users(rows, untested, system.variables)
        sat.add([-sat.switch(row)] for row in range(len(rows)) if row not in untested)
        while untested:
            row = max(untested)
            if sat.solve([sat.switch(other) for other in sorted(untested) if other != row]):
                found = untested.intersection(_rotate(rows, users, sat.values().tolist(), row))
                sat.add([sat.switch(other)] for other in found)
                needed += found
            else:
                found = untested.difference(sat.blamed_rows())
                sat.add([-sat.switch(other)] for other in found)
                for other in found:
                    for member in rows[other].members:
                        users[member].remove(other)
            untested -= found
    return needed


def _users(rows: list[Row], kept: set[int], variables: int) -> list[list[int]]:
    users: list[list[int]] = [[] for _ in range(variables)]
    for row in kept:
        for member in rows[row].members:
            users[member].append(row)
    return users


def _rotate(rows: list[Row], users: list[list[int]], values: list[int], start: int) -> set[int]:
    """Rows that are needed, given `values` that break the row `start` alone.

    Where one flip mends the broken row and breaks just one other, that one is needed too. This
    walks the length of a wire without another search.
    """

    def is_broken(row: int) -> bool:
        return sum([values[member] for member in rows[row].members]) != rows[row].sum

    def moves(row: int) -> Iterator[int]:
        for member in rows[row].members:
            values[member] ^= 1
            broken = [other for other in users[member] if is_broken(other)]
            if len(broken) == 1 and broken[0] not in seen:
                yield broken[0]
            values[member] ^= 1

    seen = {start}
    path = [moves(start)]
    while path:
        row = next(path[-1], None)
        if row is None:
            path.pop()
        else:
            seen.add(row)
            path.append(moves(row))
    return seen


def core_with_total(constraints: Constraints, total: int) -> tuple[Rows, bool]:
    """Rows that hold, but not with this total; and whether they were cut all the way to a core."""
    rows = crowded_rows(constraints, total)
    if rows is not None:
        return rows, True
    untested, needed = np.arange(len(constraints.system.sums)), np.arange(0)
    bite, work = 1, 0
    while len(untested) and work < MOST_WORK:
        checkpoint()
        work += len(needed) + len(untested) + 100
        if not holds(constraints, np.append(needed, untested[bite:]), total):
            untested, bite = untested[bite:], 2 * bite
        elif bite > 1:
            bite //= 2
        else:
            needed, untested = np.append(needed, untested[0]), untested[1:]
    return np.append(needed, untested), not len(untested)


def crowded_rows(constraints: Constraints, total: int) -> Rows | None:
    """A core of rows that share no cell and need more mines, or safe cells, than there are."""
    system = constraints.system
    rows, sizes = list(system.rows()), np.diff(system.starts)
    mines = total - constraints.mines
    safe = system.variables + constraints.interior - mines
    for needs, room in ((system.sums, mines), (sizes - system.sums, safe)):
        if needs.sum() <= room:
            continue
        order = np.lexsort((-needs, -needs / np.maximum(sizes, 1)))
        picked = np.array(disjoint(rows, order.tolist()), np.intp)
        picked = picked[np.argsort(-needs[picked], kind="stable")]
        count = int(np.searchsorted(np.cumsum(needs[picked]), room, "right"))
        if count < len(picked):
            return np.sort(picked[: count + 1])
    return None
