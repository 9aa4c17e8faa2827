"""`Maze`, its text, and the generator."""

import numpy as np
import pytest

from gridsolve import InputError, LimitError, maze


def test_characters_become_codes_and_digits_numbers():
    world = maze.Maze(["#1 ", "é#2"])
    assert world.tiles.dtype == np.uint8
    assert world.counts == {" ": 1, "#": 2, 1: 1, 2: 1, "é": 1}
    assert (str(world), repr(world)) == ("#1 \né#2", "<Maze 3 x 2>")


@pytest.mark.parametrize("tiles", [[[-5, 70000], [70000, 3]], np.array([[-5, 9], [9, 3]], "i1")])
def test_any_numbers_are_counted(tiles):
    assert list(maze.Maze(tiles).counts.values()) == [1, 1, 2]


def test_an_array_of_numbers_is_not_copied():
    floor = np.ones((3, 4), bool)
    assert np.shares_memory(maze.Maze(floor).tiles, floor)


def test_thin_walls_print_with_their_one_way_sides():
    world = maze.Maze([[0, 0], [0, 0]], exits=[[1 | 8, 4], [0, 1]])
    assert str(world).split("\n") == [
        "+   +---+",
        "|   >   |",
        "+---+   +",
        "|   |   |",
        "+---+---+",
    ]


@pytest.mark.parametrize(
    ("tiles", "options"),
    [
        ("#.#", {}),
        ([], {}),
        (["##", "#"], {}),
        ([[0.5]], {}),
        ([[None]], {}),
        ([[2]], {"names": "ab"}),
        ([[0]], {"names": "aa"}),
        ([[0]], {"exits": [[0, 0]]}),
        ([[0]], {"exits": [[64]]}),
    ],
)
def test_what_is_no_maze(tiles, options):
    with pytest.raises(InputError):
        maze.Maze(tiles, **options)


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (12, 7)])
def test_a_new_maze_is_a_tree_over_all_its_rooms(size):
    world = maze.new(*size, seed=5)
    route = maze.solve(world)
    assert route.unique
    assert (route.reached() >= 0).sum() == world.counts[" "] == 2 * size[0] * size[1] + 1


def test_the_seed_decides_a_new_maze():
    one, same, other = (str(maze.new(9, 9, seed=seed, loops=0.2)) for seed in (1, 1, 2))
    assert one == same != other


def test_with_every_loop_only_the_posts_are_left():
    assert (maze.new(5, 4, loops=1).tiles[1:-1, 1:-1] == 0).sum() == 4 * 3


def test_a_new_maze_keeps_to_the_limit():
    with pytest.raises(LimitError):
        maze.new(10**6, 10**6)
