"""Ways through one maze: all at once, a step at a time, or feeling along with a small view."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from gridsolve import maze
from gridsolve.grid.errors import RemoteError
from gridsolve.maze.inference import roles_of
from gridsolve.maze.model import Maze
from gridsolve.maze.tiles import name_of
from gridsolve.remote.bots.base import Change

UNKNOWN, WALL, FLOOR, GOAL, WALKER = range(5)
CODE_OF_ROLE = {"unknown": UNKNOWN, "wall": WALL, "open": FLOOR, "goal": GOAL, "start": WALKER}
MAX_SAME_VIEWS = 1000
MAX_MAP_SIDE = 1 << 13


def split_moves(moves: str, keys: str) -> list[str]:
    return moves.split() if "," in keys else list(moves)


class Walk(ABC):
    """`step` gives the next key, or None when there is nowhere left to go."""

    has_arrived = False

    @abstractmethod
    def change(self, world: Maze) -> Change: ...

    @abstractmethod
    def follow(self, world: Maze) -> None: ...

    @abstractmethod
    def step(self, refusals: int) -> str | None: ...

    @abstractmethod
    def expects_change(self) -> bool: ...


class KnownWalk(Walk):
    """Along a route through a maze that is seen whole. The server need not draw it again."""

    def __init__(self, world: Maze, route: "maze.Route", keys: str) -> None:
        self.world = world
        self.route = route
        self.keys = split_moves(route.spell(keys=keys) or "", keys) if route.found else []
        self.is_sent_whole = False
        self._taken = 0
        self._is_redrawn = False

    def change(self, world: Maze) -> Change:
        if world.tiles.shape != self.world.tiles.shape:
            return Change.FRESH
        changed = _tiles(world) != _tiles(self.world)
        if not np.array_equal(world.exits, self.world.exits):  # type: ignore[arg-type]
            return Change.FRESH
        if not changed.any():
            return Change.SAME
        if not self.keys:
            return Change.FRESH
        # If only the walker has moved, the last step's two ends are all that differ.
        taken = 1 if self.is_sent_whole else self._taken
        for cell in self.route.path[max(taken - 1, 0) : taken + 1]:
            changed[tuple(cell[::-1])] = False
        if changed.any():
            return Change.FRESH
        return Change.OVER if taken == len(self.keys) else Change.NEXT

    def follow(self, world: Maze) -> None:
        self.world, self._is_redrawn = world, True
        if self.is_sent_whole:  # The server took only the first key.
            self.is_sent_whole, self.has_arrived, self._taken = False, False, 1

    def step(self, refusals: int) -> str | None:
        if refusals and self._taken:
            self._taken -= 1
        if self._taken == len(self.keys):
            return None
        self._taken += 1
        self.is_sent_whole, self.has_arrived = False, self._taken == len(self.keys)
        return self.keys[self._taken - 1]

    def expects_change(self) -> bool:
        return self.is_sent_whole or self._is_redrawn


def _tiles(world: Maze) -> NDArray[np.generic]:
    """Tiles by name: codes differ between two readings when a marker comes or goes."""
    return world.tiles if world.names is None else np.array(world.names, str)[world.tiles]


def view_of(world: Maze) -> NDArray[np.uint8]:
    """What each cell is to a walker. Of several start markers, the walker is the middle one."""
    roles = roles_of(world)
    present, places = np.unique(world.tiles, return_inverse=True)
    codes = [CODE_OF_ROLE[roles.get(name_of(world, code), "open")] for code in present.tolist()]
    view: NDArray[np.uint8] = np.array(codes, np.uint8)[places].reshape(world.tiles.shape)
    middle = tuple(side // 2 for side in view.shape)
    if view[middle] == WALKER:
        view[view == WALKER] = FLOOR
        view[middle] = WALKER
    return view


def is_partial(world: Maze) -> bool:
    """Whether it is a window on a maze: fogged, or round the walker and without the whole wall."""
    if world.exits is not None or world.tiles.ndim != 2:
        return False
    view = view_of(world)
    if (view == WALKER).sum() != 1:
        return False
    rim = np.concatenate((view[0], view[-1], view[:, 0], view[:, -1]))
    is_centred = view[world.height // 2, world.width // 2] == WALKER
    is_closed = (view == GOAL).any() and np.isin(rim, (WALL, GOAL)).all()
    return bool((view == UNKNOWN).any() or (is_centred and not is_closed))


class BlindWalk(Walk):
    """Explores with a map of all it has seen, to the nearest unknown cell until the goal shows.

    Corridors look alike, so views cannot tell where the walker is. But it steps only on known
    floor, so it knows by counting; a view that disagrees with the map is then another maze.
    """

    def __init__(self, world: Maze, keys: str) -> None:
        self._keys = keys
        self._map = np.zeros((1, 1), np.uint8)
        self._here = self._target = np.zeros(2, np.int64)  # y, x on the map
        self._plan: list[tuple[str, NDArray[np.int64]]] = []
        self._view = np.zeros((0, 0), np.uint8)
        self._same_views = 0
        self.follow(world)

    def change(self, world: Maze) -> Change:
        view = view_of(world)
        if (view == WALKER).sum() != 1:
            return Change.OVER
        if self.has_arrived:
            is_on_goal = view.shape == self._view.shape and self._fits(view, self._target)
            return Change.OVER if is_on_goal and self._is_telling(view) else Change.FRESH
        if self._fits(view, self._target):
            return Change.NEXT
        return Change.SAME if np.array_equal(view, self._view) else Change.FRESH

    def follow(self, world: Maze) -> None:
        view = view_of(world)
        self._same_views = self._same_views + 1 if np.array_equal(view, self._view) else 0
        if self._same_views > MAX_SAME_VIEWS:
            raise RemoteError(f"the view has not changed in {MAX_SAME_VIEWS} steps: check --keys")
        self._view, self._here = view, self._target
        self._make_room(max(view.shape))
        known = self._window(view, self._here)
        news = (view != UNKNOWN) & ((known == UNKNOWN) | ((view == GOAL) & (known != GOAL)))
        known[news] = np.where(view == WALKER, FLOOR, view)[news]
        if news.any():
            self._plan = []

    def step(self, refusals: int) -> str | None:
        if refusals > 2:  # It looks like floor, but is none.
            self._map[tuple(self._target)] = WALL
        if refusals or not self._plan:
            self._plan = self._next_plan()
        if not self._plan:
            return None
        key, self._target = self._plan.pop()
        self.has_arrived = self._map[tuple(self._target)] == GOAL
        return key

    def expects_change(self) -> bool:
        return True

    def _next_plan(self) -> list[tuple[str, NDArray[np.int64]]]:
        """Last step first. Unknown cells count as floor: any that is seen ends the plan anyway."""
        start = (int(self._here[1]), int(self._here[0]))
        for wanted in (GOAL, UNKNOWN):
            if (self._map == wanted).any():
                tiles = {FLOOR, GOAL, UNKNOWN}
                route = maze.solve(self._map, start=start, goal=wanted, open=tiles, keys=self._keys)
                if route.found and route.moves:
                    keys = split_moves(route.moves, self._keys)
                    return list(zip(keys, route.path[1:, ::-1].astype(np.int64), strict=True))[::-1]
        return []

    def _fits(self, view: NDArray[np.uint8], place: NDArray[np.int64]) -> bool:
        known = self._window(view, place)
        if known.shape != view.shape:
            return False
        both = (known != UNKNOWN) & (view != UNKNOWN)
        return np.array_equal(known[both] == WALL, view[both] == WALL)

    def _is_telling(self, view: NDArray[np.uint8]) -> bool:
        """Whether a view that fits the map is too large to do so by chance."""
        return view.size > 9

    def _window(self, view: NDArray[np.uint8], place: NDArray[np.int64]) -> NDArray[np.uint8]:
        """The part of the map that the view shows, if the walker is at `place`."""
        top, left = np.maximum(place - np.argwhere(view == WALKER)[0], 0)
        return self._map[top : top + view.shape[0], left : left + view.shape[1]]

    def _make_room(self, reach: int) -> None:
        """Keep a margin of unknown cells round all that the next view can show."""
        margin = min(*self._here, *(np.array(self._map.shape) - self._here - 1))
        if margin > reach + 2:
            return
        added = max(reach + 3, len(self._map) // 4)
        if len(self._map) > MAX_MAP_SIDE:
            raise RemoteError(f"the maze seems endless: no goal within {MAX_MAP_SIDE // 2} cells")
        self._map = np.pad(self._map, added)
        self._here = self._target = self._here + added
        self._plan = []
