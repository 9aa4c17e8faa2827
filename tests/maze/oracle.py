"""A plain Dijkstra that counts shortest routes, and a replayer, written from the manual alone."""

import heapq
import itertools
import math
import re
from dataclasses import dataclass, field

import numpy as np

from gridsolve import maze

STRAIGHT = {
    "U": (0, -1, 0),
    "L": (-1, 0, 0),
    "D": (0, 1, 0),
    "R": (1, 0, 0),
    "B": (0, 0, -1),
    "F": (0, 0, 1),
}
DIAGONALS = ["[UL]", "[UR]", "[DL]", "[DR]"]
OPPOSITE = dict(zip("ULDRBF", "DRULFB", strict=True))
WORDS = dict(zip("ULDR", ("up", "left", "down", "right"), strict=True))


@dataclass
class Case:
    """`tiles[z, y, x]` holds "#" walls, "." and "," floor, "~" ice, keys, doors and portals."""

    tiles: np.ndarray
    start: tuple
    goals: list
    exits: np.ndarray | None = None
    diagonal: bool = False
    costs: dict = field(default_factory=dict)
    doors: bool = False
    links: dict = field(default_factory=dict)
    ice: str = ""  # "all", "~" or none
    enter: str | None = None
    wrap: bool = False
    breaks: int = 0

    def tile(self, cell):
        return str(self.tiles[cell[::-1]])

    def solve(self, *more_rules, **options):
        size = 3 if len(self.tiles) > 1 else 2
        layers = slice(None) if size == 3 else 0
        links = {one[:size]: other[:size] for one, other in self.links.items()}
        rules = [
            self.doors and maze.Doors(),
            links and maze.Portals(links=links),
            self.ice and maze.Ice(None if self.ice == "all" else "~", enter=WORDS.get(self.enter)),
            self.wrap and maze.Wrap(),
            self.breaks and maze.BreakWalls(self.breaks),
        ]
        exits = None if self.exits is None else self.exits[layers]
        return maze.solve(
            maze.Maze(self.tiles[layers], exits=exits),
            start=self.start[:size],
            goal=[goal[:size] for goal in self.goals],
            wall="#",
            diagonal=self.diagonal,
            cost=self.costs or None,
            rules=[*filter(None, rules), *more_rules],
            **options,
        )


def random_case(seed, features, longest=7):
    rng = np.random.default_rng(seed)
    shape = (rng.integers(2, 4) if "3d" in features else 1, *rng.integers(1, longest + 1, 2))
    share = rng.choice([0.05, 0.2, 0.35])
    tiles = rng.choice([*"#.,~"], shape, p=[share, *[(1 - share) / 3] * 3])

    def somewhere(tile):
        cell = tuple(int(rng.integers(side)) for side in shape[::-1])
        tiles[cell[::-1]] = tile
        return cell

    for letter in "AAABBBaabC" if "doors" in features else "":
        somewhere(letter)
    links = {somewhere("."): somewhere(".") for _ in range(3 * ("portals" in features))}
    goals = [somewhere(".") for _ in range(3 if "goals" in features else 1)]
    case = Case(tiles, somewhere("."), goals, links=links)
    if "ice" in features:
        case.ice = "~" if rng.random() < 0.5 and (tiles == "~").any() else "all"
        case.enter = rng.choice([None, None, *"ULDR"])
    if "thin" in features:
        case.exits = sum((rng.random(shape) < 0.8) << side for side in range(6))
    if "costs" in features:
        case.costs = {",": float(rng.choice([0.1, 0.5, 2, 3])), "~": float(rng.choice([0.3, 2]))}
    case.diagonal, case.doors, case.wrap = (
        name in features for name in ("diagonal", "doors", "wrap")
    )
    case.breaks = int(rng.integers(1, 4)) if "break" in features else 0
    return case


def _cross(case, cell, letter, keys):
    """The neighbour and the number of walls on the way, or None."""
    sides = case.tiles.shape[::-1]
    ahead = tuple(at + by for at, by in zip(cell, STRAIGHT[letter], strict=True))
    wrapped = tuple(at % side for at, side in zip(ahead, sides, strict=True))
    if wrapped != ahead and (not case.wrap or wrapped == cell):
        return None
    tile = case.tile(wrapped)
    if case.doors and tile.isupper() and tile.lower() not in keys:
        return None
    walls = int(tile == "#")
    if case.exits is not None:
        needed = [(cell, letter)] + [(wrapped, OPPOSITE[letter])] * (wrapped != ahead)
        walls += not all(case.exits[at[::-1]] >> "ULDRBF".index(side) & 1 for at, side in needed)
    return wrapped, walls


def _picked_up(case, cell, keys):
    tile = case.tile(cell)
    is_key = case.doors and tile.islower() and (case.tiles == tile.upper()).any()
    return keys | {tile} if is_key else keys


def _step(case, state, move, may_break):
    cell, keys, broken = state
    for letters in itertools.permutations(move.strip("[]")):
        at = cell
        for letter in letters:
            crossed = _cross(case, at, letter, keys)
            spare = case.breaks - broken if may_break and len(move) == 1 else 0
            if crossed is None or crossed[1] > spare:
                return None
            at, walls = crossed
    twin = case.links.get(at, at)
    return twin, _picked_up(case, twin, _picked_up(case, at, keys)), broken + walls


def _is_ice(case, cell):
    return case.tile(cell) != "#" if case.ice == "all" else case.tile(cell) == case.ice


def make_move(case, state, move):
    """The next state and the cost, or None."""
    state = _step(case, state, move, may_break=True)
    seen = set()
    while state and _is_ice(case, state[0]) and (ahead := _step(case, state, move, False)):
        if ahead in seen:
            return None
        seen.add(ahead)
        state = ahead
    length = math.sqrt(2) if len(move) > 1 else 1
    return state and (state, case.costs.get(case.tile(state[0]), 1) * length)


def opening(case):
    """The state and the cost after any forced first move, and that move."""
    state = (case.start, _picked_up(case, case.start, frozenset()), 0)
    if case.enter and _is_ice(case, case.start) and _step(case, state, case.enter, False):
        forced = make_move(case, state, case.enter)
        if forced:
            return *forced, case.enter
    return state, 0, None


def shortest(case):
    """The least cost, or None, and the number of routes that have it."""
    first, spent, _ = opening(case)
    moves = [*STRAIGHT, *DIAGONALS * case.diagonal]
    order = itertools.count()
    costs, counts, heap, done = {first: spent}, {first: 1}, [(spent, next(order), first)], set()
    while heap:
        cost, _, state = heapq.heappop(heap)
        if state in done or state[0] in case.goals:
            continue
        done.add(state)
        for ahead, price in filter(None, (make_move(case, state, move) for move in moves)):
            if cost + price < costs.get(ahead, math.inf) - 1e-9:
                costs[ahead], counts[ahead] = cost + price, counts[state]
                heapq.heappush(heap, (cost + price, next(order), ahead))
            elif cost + price < costs[ahead] + 1e-9:
                counts[ahead] += counts[state]
    ends = [state for state in costs if state[0] in case.goals]
    best = min((costs[state] for state in ends), default=None)
    return best, sum(counts[state] for state in ends if costs[state] < best + 1e-9)


def replay(case, route):
    """Make the route's moves, and check its path, steps and cost against what happens."""
    moves = re.findall(r"\[..\]|.", route.moves)
    forced = opening(case)[2]
    assert forced is None or moves[0] == forced
    state = (case.start, _picked_up(case, case.start, frozenset()), 0)
    path, cost = [case.start], 0
    for move in moves:
        state, price = make_move(case, state, move)
        path.append(state[0])
        cost += price
    assert path[-1] in case.goals
    assert route.path.tolist() == [list(cell[: route.path.shape[1]]) for cell in path]
    assert route.steps == len(moves)
    assert math.isclose(route.cost, cost)


def check(case, route):
    cost, count = shortest(case)
    assert route.found == (cost is not None)
    if route.found:
        assert math.isclose(route.cost, cost)
        assert route.unique == (count == 1)
        replay(case, route)
