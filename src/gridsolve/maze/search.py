"""The three searches, and the choice of the fastest that can answer a course exactly."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsolve.maze.course import Course
from gridsolve.maze.directions import NAMES
from gridsolve.maze.reading import Cell

if TYPE_CHECKING:
    from gridsolve.maze.kernels.detours import Detours

EVERY_CELL = 1 << 60
DIVE_FROM_CELLS = 1 << 18
ONLY_TRUE = bytes([0] + [1] * 255)


class Way(NamedTuple):
    """A route as a kernel finds it. `names` tells what the numbers in `directions` mean."""

    path: NDArray[np.int32]
    directions: NDArray[np.uint8]
    cost: float
    names: Sequence[str] = NAMES


class StateSearch:
    """For any course. The faster searches fall back on it for what they cannot tell."""

    def __init__(self, course: Course) -> None:
        self.course = course

    def way(self) -> Way | None:
        kernel, terrain, referee = self._start()
        found = kernel.route()
        if found is None:
            return None
        cells, directions, cost = found
        return Way(terrain.cells(cells), directions, cost, referee.names if referee else NAMES)

    def is_unique(self, way: Way) -> bool | None:
        """None if a tie was seen that may be no more than a loop of moves that cost nothing."""
        kernel, terrain, referee = self._start()
        if kernel.route() is not None and kernel.is_unique():
            return True
        return None if not terrain.costs.all() or (referee and referee.has_free_moves) else False

    def order(self) -> NDArray[np.int32]:
        """When a search with no goal, cheapest first, reaches each cell; -1 if it never does."""
        order = np.full(self.course.world.tiles.shape, -1, np.int32)
        self._start(order)[0].route()
        return order

    def region(self) -> NDArray[np.bool_]:
        return self.order() >= 0

    def _start(self, order: NDArray[np.int32] | None = None) -> tuple[Any, Any, Any]:
        from gridsolve.maze.kernels.best_first import BestFirst
        from gridsolve.maze.referee import Referee
        from gridsolve.maze.terrain import Terrain

        terrain = Terrain(self.course, has_goals=order is None)
        referee = Referee(self.course, terrain) if self.course.rulebook.custom else None
        record = np.zeros(0, np.int32) if order is None else order.reshape(-1)
        return BestFirst(terrain, referee, record), terrain, referee


class DetourSearch(StateSearch):
    """For flat block mazes with four neighbours, equal costs and no rules."""

    def way(self) -> Way | None:
        course, floor = self.course, byte_floor(self.course)
        if len(course.goals) == 1 and floor[0].size >= DIVE_FROM_CELLS:
            # A detour forced near the goal shows from the start only after all else is searched.
            # From the goal it shows at once, so a short dive from there comes first.
            goal = tuple(course.goals[0].tolist())
            dive = _detours(floor, goal, np.array([course.start], np.int64))
            if dive.advance(8 * sum(floor[0].shape)):
                return _reversed(dive.route())
            del dive
        kernel = _detours(floor, course.start, course.goals)
        kernel.advance(EVERY_CELL)
        found = kernel.route()
        return found and Way(*found, len(found[1]))

    def is_unique(self, way: Way) -> bool:
        kernel = _detours(byte_floor(self.course), self.course.start, self.course.goals)
        return kernel.advance(EVERY_CELL) and kernel.is_unique()

    def order(self) -> NDArray[np.int32]:
        order = np.full(self.course.world.tiles.shape, -1, np.int32)
        kernel = self._without_goals()
        kernel.record(order)
        kernel.advance(EVERY_CELL)
        return order

    def region(self) -> NDArray[np.bool_]:
        kernel = self._without_goals()
        kernel.advance(EVERY_CELL)
        region: NDArray[np.bool_] = kernel.region()
        return region

    def _without_goals(self) -> "Detours":
        return _detours(byte_floor(self.course), self.course.start, self.course.goals[:0])


class JumpSearch(StateSearch):
    """For flat block mazes with eight neighbours, one goal, equal costs and no rules."""

    def way(self) -> Way | None:
        from gridsolve.maze.jump_maps import borrow, give_back

        course = self.course
        jump_map = borrow(course.world, *byte_floor(course))
        found = jump_map.kernel.route(*course.start, *course.goals[0].tolist())
        give_back(course.world, jump_map)
        return found and Way(*found)


def search_of(course: Course) -> StateSearch:
    if not is_even_ground(course):
        return StateSearch(course)
    if not course.diagonal:
        from gridsolve.maze.kernels.detours import MAX_SIDE

        fits_detours = max(course.world.tiles.shape) < MAX_SIDE
        return DetourSearch(course) if fits_detours else StateSearch(course)
    from gridsolve.maze.kernels.jump_points import fits

    fits_jumps = len(course.goals) == 1 and fits(*course.world.tiles.shape)
    return JumpSearch(course) if fits_jumps else StateSearch(course)


def is_even_ground(course: Course) -> bool:
    world = course.world
    is_flat_blocks = world.tiles.ndim == 2 and world.exits is None
    return is_flat_blocks and not (course.costs or course.water) and course.rulebook.is_plain()


def byte_floor(course: Course) -> tuple[NDArray[np.uint8], bytes]:
    """The maze as a byte a cell, not copied if it is that already, and which bytes are open."""
    tiles = course.world.tiles
    if tiles.dtype.itemsize > 1 or course.outside is not None:
        return np.ascontiguousarray(course.floor()).view(np.uint8), ONLY_TRUE
    is_open = bytearray(256)
    least = -128 if tiles.dtype.kind == "i" else 0
    for code in course.open:
        if least <= code < least + 256:
            is_open[code] = 1
    return np.ascontiguousarray(tiles).view(np.uint8), bytes(is_open)


def _detours(
    floor: tuple[NDArray[np.uint8], bytes], start: Cell, goals: NDArray[np.int64]
) -> "Detours":
    from gridsolve.maze.kernels.detours import Detours

    return Detours(*floor, start, goals)


def _reversed(found: tuple[NDArray[np.int32], NDArray[np.uint8]] | None) -> Way | None:
    if found is None:
        return None
    path, directions = found
    return Way(path[::-1].copy(), directions[::-1] ^ 2, len(directions))
