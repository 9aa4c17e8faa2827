"""Open ground with scattered walls, whose floor may run round the rim as an outer wall does."""

import io

import numpy as np
import pytest
from PIL import Image

from gridsolve import maze
from tests.maze.formats.carver import walk

COLOURS = {".": (255, 255, 255), "#": (0, 0, 0), "S": (0, 200, 0), "E": (255, 0, 0)}


def fields(width, height):
    """Each with the length of its route from corner to corner."""
    for seed in range(25):
        cells = np.where(np.random.default_rng(seed).random((height, width)) < 0.3, "#", ".")
        cells[0, 0], cells[-1, -1] = "S", "E"
        if moves := walk(cells.tolist(), (0, 0), (width - 1, height - 1)):
            yield cells, len(moves)


@pytest.mark.parametrize(("width", "height"), [(8, 7), (12, 7)])
def test_the_ends_stand_on_the_floor(width, height):
    for cells, steps in fields(width, height):
        walls = (cells == "#").astype(int)
        assert maze.solve(walls, start=(0, 0), goal=(width - 1, height - 1)).steps == steps


@pytest.mark.parametrize("scale", [1, 8])
def test_light_ground_in_a_picture_is_floor(scale):
    for cells, steps in fields(12, 7):
        pixels = np.array([[COLOURS[cell] for cell in row] for row in cells], np.uint8)
        file = io.BytesIO()
        Image.fromarray(pixels.repeat(scale, 0).repeat(scale, 1)).save(file, "PNG")
        assert maze.solve(maze.load(file.getvalue())).steps == steps
