"""Every search against a plain Dijkstra: the cost, whether it is unique, and the route replayed."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridsolve import OutOfTimeError, maze
from gridsolve.maze.kernels.detours import Dive
from gridsolve.maze.search.methods import ONLY_TRUE
from tests.maze.oracle import Case, check, random_case, replay, shortest

FEATURES = ["diagonal", "costs", "goals", "thin", "3d", "doors", "portals", "ice", "wrap", "break"]
ALONE_AND_IN_PAIRS = [*itertools.combinations(FEATURES, 1), *itertools.combinations(FEATURES, 2)]


@pytest.mark.parametrize("features", ALONE_AND_IN_PAIRS, ids="+".join)
def test_rules_alone_and_in_pairs(features):
    for seed in range(16):
        case = random_case(seed, features)
        check(case, case.solve())


@given(st.integers(0, 2**32), st.sets(st.sampled_from(FEATURES), min_size=3))
def test_any_rules_together(seed, features):
    case = random_case(seed, features, longest=5)
    check(case, case.solve())


@given(st.integers(0, 2**32), st.sets(st.sampled_from(FEATURES)))
def test_a_rule_that_changes_nothing_changes_nothing(seed, features):
    case = random_case(seed, features, longest=5)
    check(case, case.solve(maze.Rule()))


@pytest.mark.parametrize("features", [(), ("goals",), ("diagonal",)], ids="+".join)
def test_the_fast_searches_on_larger_maps(features):
    for seed in range(80):
        case = random_case(seed, features, longest=18)
        check(case, case.solve())


@pytest.mark.parametrize("shape", [(62, 63), (64, 130), (127, 65), (3, 300), (200, 200)])
@pytest.mark.parametrize("walls", [0.002, 0.1, 0.3])
def test_jump_points_across_words_agree_with_the_general_search(shape, walls):
    rng = np.random.default_rng(shape[0])
    floor = rng.random(shape) >= walls
    world = maze.Maze(floor)
    for start, goal in rng.choice(np.argwhere(floor)[:, ::-1], (12, 2)):
        ends = {"start": start, "goal": goal, "open": {1}, "diagonal": True}
        expected = maze.solve(world, cost={1: 1}, **ends).cost
        assert maze.solve(world, **ends).cost == (expected and pytest.approx(expected))


@pytest.mark.parametrize(
    "blocked", [[], [(598, 599), (598, 598), (599, 597)], [(598, 599), (599, 598)]]
)
def test_a_large_map_whose_goal_is_open_hooked_or_shut(blocked):
    floor = np.random.default_rng(1).random((600, 600)) >= 0.2
    floor[:5, :5] = floor[-5:, -5:] = True
    for x, y in blocked:
        floor[y, x] = False
    ends = {"start": (0, 0), "goal": (599, 599), "open": {1}}
    route = maze.solve(floor, **ends)
    assert route.cost == maze.solve(floor, cost={1: 1}, **ends).cost
    if route.found:
        replay(Case(np.where(floor, ".", "#")[None], (0, 0, 0), [(599, 599, 0)]), route)


@pytest.mark.parametrize("dtype", [bool, "i1", "u1", "i2", ">u2", "i4", "i8", "u8", "f8"])
@pytest.mark.parametrize("options", [{}, {"diagonal": True}, {"cost": {1: 1}}])
def test_any_dtype_and_layout(dtype, options):
    floor = maze.new(6, 5, seed=3).tiles
    ends = {"start": (1, 0), "goal": (11, 10), "open": {1, -1000, 2**70}}
    expected = maze.solve(floor, **ends).moves
    spaced = floor.repeat(2, axis=1).astype(dtype)[:, ::2]
    spaced.flags.writeable = False
    for array in (np.asfortranarray(floor.astype(dtype)), spaced):
        assert maze.solve(array, **ends, **options).moves == expected


def test_negative_tiles():
    tiles = np.array([[-1, -1, 127], [-128, -1, -1]], np.int8)
    for options in ({}, {"cost": {-1: 1}}):
        assert maze.solve(tiles, start=(0, 0), goal=(2, 1), open=-1, **options).moves == "RDR"


@pytest.mark.parametrize("diagonal", [False, True])
def test_an_array_changed_between_searches_is_read_again(diagonal):
    floor = np.ones((3, 3), bool)
    world = maze.Maze(floor)
    ends = {"start": (0, 0), "goal": (2, 0), "open": {1}, "diagonal": diagonal}
    assert maze.solve(world, **ends).steps == 2
    floor[:2, 1] = False
    assert maze.solve(world, **ends).steps == 6


def test_threads_may_share_a_maze():
    world = maze.new(60, 60, seed=1, loops=0.4)

    def cost(x):
        return maze.solve(world, goal=(2 * x + 1, 119), diagonal=True).cost

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(cost, range(60))) == [cost(x) for x in range(60)]


@pytest.mark.parametrize("options", [{}, {"cost": {" ": 2}}, {"diagonal": True}])
def test_a_timeout_stops_each_search(options):
    with pytest.raises(OutOfTimeError):
        maze.solve(maze.new(600, 600, seed=1, loops=0.05), timeout=0, **options)


def test_moves_that_cost_nothing():
    options = {"start": (0, 0), "goal": "G", "cost": {".": 0, "#": 1}}
    corridor = maze.solve(["..#.G"], **options)
    assert (corridor.cost, corridor.moves, corridor.unique) == (2, "RRRR", True)
    hall = maze.solve(["..#..", "..#.G"], **options)
    assert (hall.cost, hall.steps, hall.unique) == (2, 5, None)


@pytest.mark.parametrize("options", [{}, {"cost": {".": 1}}])
def test_the_order_of_the_search_and_its_region(options):
    route = maze.solve(["..#.", ".##."], start=(1, 0), goal=(3, 0), wall="#", **options)
    assert not route.found
    assert route.reached().tolist() == [[1, 0, -1, -1], [2, -1, -1, -1]]


def test_a_dive_that_settles_is_right():
    settled = 0
    for seed in range(300):
        case = random_case(seed, (), longest=12)
        ends = case.start[:2], case.goals[0][:2]
        dive = Dive((case.tiles[0] != "#").view(np.uint8), ONLY_TRUE, *ends)
        if dive.settles(20):
            settled += 1
            path, directions = dive.route() or (None, None)
            assert shortest(case)[0] == (None if path is None else len(directions))
    assert 200 < settled < 300
