"""Shortest routes over four neighbours at equal cost: Hadlock's search by least detour.

This is A* toward the box that holds the goals. A step changes the estimate of the whole route by
0, 1 or 2, so three stacks replace the heap, and a byte a cell is all that is stored. Stacks, unlike
queues, dive: across open ground the search touches little more than the route itself.

The caller vouches that the start and the goals are inside and that no side reaches `MAX_SIDE`.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.gridsolve.maze.kernels.detours import DIRECTION, DISTANCE, GOAL, REACHED
from cython.cimports.gridsolve.maze.kernels.memory import resize
from cython.cimports.libc.stdlib import free

from gridsolve.grid.clock import checkpoint
from gridsolve.grid.kernels import require_compiled

require_compiled(cython.compiled, __name__)

MAX_SIDE = 1 << 29


# An entry is a cell that waits to be reached: y << 34 | x << 4 | the low bits of its mark.
Stack = cython.struct(entries=cython.p_longlong, size=cython.Py_ssize_t, room=cython.Py_ssize_t)
Box = cython.struct(
    left=cython.Py_ssize_t, top=cython.Py_ssize_t, right=cython.Py_ssize_t, bottom=cython.Py_ssize_t
)


@cython.final
@cython.cclass
class Detours:
    """One search of `tiles[y, x]`, where `is_open` has a 0 or a 1 for each of the 256 tiles."""

    tiles: cython.const[cython.uchar][:, ::1]
    marks: cython.uchar[:, ::1]
    order: cython.int[:, ::1]
    is_open: cython.uchar[256]
    is_recording: cython.bint
    box: Box
    stacks: Stack[3]  # by how much the estimate exceeds the least that is left
    start: cython.longlong
    goal: cython.longlong
    goals_reached: cython.Py_ssize_t
    cells_reached: cython.Py_ssize_t

    def __init__(
        self,
        tiles: cython.const[cython.uchar][:, ::1],
        is_open: bytes,
        start: tuple[int, ...],
        goals: cython.const[cython.longlong][:, :],
    ) -> None:
        self.tiles = tiles
        self.marks = np.zeros((tiles.shape[0], tiles.shape[1]), np.uint8)
        tile: cython.int
        for tile in range(256):
            self.is_open[tile] = is_open[tile]
        self.box = Box(tiles.shape[1], tiles.shape[0], 0, 0)
        row: cython.Py_ssize_t
        for row in range(goals.shape[0]):
            x: cython.Py_ssize_t = goals[row, 0]
            y: cython.Py_ssize_t = goals[row, 1]
            self.marks[y, x] = GOAL
            self.box.left, self.box.right = min(self.box.left, x), max(self.box.right, x)
            self.box.top, self.box.bottom = min(self.box.top, y), max(self.box.bottom, y)
        self.start = _entry(start[0], start[1])
        self._make_room(cython.address(self.stacks[0]))
        self.stacks[0].entries[0] = self.start
        self.stacks[0].size = 1

    def __dealloc__(self) -> None:
        rise: cython.int
        for rise in range(3):
            free(self.stacks[rise].entries)

    def advance(self, cells: cython.Py_ssize_t) -> bool:
        """Search about this many more cells. True once a goal is reached or no cell is left."""
        limit: cython.Py_ssize_t = self.cells_reached + cells
        while not self.goals_reached and self._has_entries():
            if self.cells_reached >= limit:
                return False
            with cython.nogil:
                self._search(min(limit, self.cells_reached + 500_000))
            checkpoint()
        return True

    def route(self) -> tuple[Any, Any] | None:
        """The path `(x, y)` and the direction of each step, or None if no goal was reached."""
        if not self.goals_reached:
            return None
        steps: cython.Py_ssize_t = 0
        at: cython.longlong = self.goal
        while at != self.start:
            at = self._before(at)
            steps += 1
        path, directions = np.empty((steps + 1, 2), np.int32), np.empty(steps, np.uint8)
        cells: cython.int[:, ::1] = path
        taken: cython.uchar[::1] = directions
        at = self.goal
        step: cython.Py_ssize_t
        for step in range(steps, -1, -1):
            cells[step, 0], cells[step, 1] = _x(at), _y(at)
            if step:
                taken[step - 1] = self.marks[_y(at), _x(at)] & DIRECTION
                at = self._before(at)
        return path, directions

    def is_unique(self) -> bool:
        """Whether the route found is the only shortest one. This first completes the search."""
        while self.stacks[0].size and self.goals_reached == 1:
            with cython.nogil:
                self._drain(self.cells_reached + 500_000)
            checkpoint()
        at: cython.longlong = self.goal
        while at != self.start and self._ways_into(_x(at), _y(at)) == 1:
            at = self._before(at)
        return at == self.start and self.goals_reached == 1

    def record(self, order: cython.int[:, ::1]) -> None:
        """Search breadth first instead, and number the cells in `order` as they are reached."""
        self.order, self.is_recording = order, True
        self.box = Box(0, 0, self.tiles.shape[1], self.tiles.shape[0])

    def region(self) -> Any:
        """True where the search has been. This uses up the marks."""
        marks = np.asarray(self.marks)
        marks &= REACHED
        marks //= REACHED
        return marks.view(np.bool_)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _has_entries(self) -> cython.bint:
        return self.stacks[0].size + self.stacks[1].size + self.stacks[2].size > 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _search(self, limit: cython.Py_ssize_t) -> cython.int:
        while self.cells_reached < limit and not self.goals_reached and self._has_entries():
            if self.stacks[0].size == 0:
                spent: Stack = self.stacks[0]
                self.stacks[0] = self.stacks[1]
                self.stacks[1] = self.stacks[2]
                self.stacks[2] = spent
            self._drain(limit)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _drain(self, limit: cython.Py_ssize_t) -> cython.int:
        """Reach the cells of least estimate, until none is left, or a goal, or the limit."""
        width: cython.Py_ssize_t = self.tiles.shape[1]
        marks: cython.p_uchar = cython.address(self.marks[0, 0])
        while self.stacks[0].size and self.cells_reached < limit:
            self.stacks[0].size -= 1
            entry: cython.longlong = self.stacks[0].entries[self.stacks[0].size]
            x: cython.Py_ssize_t = _x(entry)
            y: cython.Py_ssize_t = _y(entry)
            mark: cython.int = marks[y * width + x]
            if mark & REACHED:
                continue
            marks[y * width + x] = mark | REACHED | (entry & (DISTANCE | DIRECTION))
            if self.is_recording:
                self.order[y, x] = self.cells_reached
            self.cells_reached += 1
            if mark & GOAL:
                self.goal = self.goal if self.goals_reached else _entry(x, y)
                self.goals_reached += 1
                break
            rise: cython.int
            for rise in range(3):
                if self.stacks[rise].size + 4 > self.stacks[rise].room:
                    self._make_room(cython.address(self.stacks[rise]))
            self._offer_neighbours(x, y, (entry + 4) & DISTANCE)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _offer_neighbours(
        self, x: cython.Py_ssize_t, y: cython.Py_ssize_t, distance: cython.int
    ) -> cython.void:
        # The axis with further to go is offered last and so tried first. That keeps a dive
        # near the diagonal, where it has two ways round whatever it meets.
        is_wide: cython.bint = _gap(x, self.box.left) > _gap(y, self.box.top)
        if not is_wide:
            self._offer_sideways(x, y, distance)
        if y > 0:
            self._offer(x, y - 1, distance | 0, (y <= self.box.top) + (y <= self.box.bottom))
        if y + 1 < self.tiles.shape[0]:
            self._offer(x, y + 1, distance | 2, (y >= self.box.top) + (y >= self.box.bottom))
        if is_wide:
            self._offer_sideways(x, y, distance)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _offer_sideways(
        self, x: cython.Py_ssize_t, y: cython.Py_ssize_t, distance: cython.int
    ) -> cython.void:
        if x > 0:
            self._offer(x - 1, y, distance | 1, (x <= self.box.left) + (x <= self.box.right))
        if x + 1 < self.tiles.shape[1]:
            self._offer(x + 1, y, distance | 3, (x >= self.box.left) + (x >= self.box.right))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _offer(
        self, x: cython.Py_ssize_t, y: cython.Py_ssize_t, mark: cython.int, rise: cython.int
    ) -> cython.void:
        # Written always and counted only if wanted: a maze's walls defeat branch prediction.
        stack: cython.pointer[Stack] = cython.address(self.stacks[rise])
        stack.entries[stack.size] = _entry(x, y) | mark
        stack.size += self.is_open[self.tiles[y, x]] & ~(self.marks[y, x] // REACHED)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def _make_room(self, stack: cython.pointer[Stack]) -> cython.int:
        """Drop the entries whose cell was reached another way; grow if that frees too little."""
        kept: cython.Py_ssize_t = 0
        place: cython.Py_ssize_t
        for place in range(stack.size):
            entry: cython.longlong = stack.entries[place]
            stack.entries[kept] = entry
            kept += not self.marks[_y(entry), _x(entry)] & REACHED
        stack.size = kept
        if 4 * kept >= stack.room:
            resize(cython.address(stack.entries), 2 * stack.room + 1024, 8)
            stack.room = 2 * stack.room + 1024
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def _before(self, at: cython.longlong) -> cython.longlong:
        direction: cython.int = self.marks[_y(at), _x(at)] & DIRECTION
        x: cython.Py_ssize_t = _x(at) + (direction == 1) - (direction == 3)
        return _entry(x, _y(at) + (direction == 0) - (direction == 2))

    @cython.cfunc
    @cython.exceptval(check=False)
    def _ways_into(self, x: cython.Py_ssize_t, y: cython.Py_ssize_t) -> cython.int:
        """Neighbours are one step nearer or one further, which the distance modulo 4 tells."""
        nearer: cython.int = REACHED | ((self.marks[y, x] + 12) & DISTANCE)
        known: cython.int = REACHED | DISTANCE
        return (
            (y > 0 and self.marks[y - 1, x] & known == nearer)
            + (x > 0 and self.marks[y, x - 1] & known == nearer)
            + (y + 1 < self.marks.shape[0] and self.marks[y + 1, x] & known == nearer)
            + (x + 1 < self.marks.shape[1] and self.marks[y, x + 1] & known == nearer)
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _entry(x: cython.longlong, y: cython.longlong) -> cython.longlong:
    return y << 34 | x << 4


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _x(entry: cython.longlong) -> cython.Py_ssize_t:
    return (entry >> 4) & 0x3FFFFFFF


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _y(entry: cython.longlong) -> cython.Py_ssize_t:
    return entry >> 34


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gap(a: cython.Py_ssize_t, b: cython.Py_ssize_t) -> cython.Py_ssize_t:
    return max(a - b, b - a)
