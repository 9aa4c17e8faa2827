"""What `show` and `solve` share in drawing a maze, to a file or on the terminal."""

import os
import sys
from typing import TYPE_CHECKING, TypedDict

import click

from gridsolve.cli.options import Command, crop_option, scale_option
from gridsolve.maze.model import Maze

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_LINES = 120


class View(TypedDict):
    crop: tuple[int, ...] | None
    scale: int | None
    palette: str | None


def view_options(command: Command) -> Command:
    palette_option = click.option(
        "--palette", metavar="TILE=COLOUR,...", help="Colours for tiles: 6=white,9=#204080."
    )
    return crop_option(scale_option(palette_option(command)))


def save_picture(picture: "Image", path: str) -> None:
    from gridsolve.grid.drawing import save_png

    save_png(picture, path)


def fits_terminal(world: Maze) -> bool:
    """Whether the output goes to a terminal that has room for the maze as text."""
    lines = world.height * world.depth * (1 if world.exits is None else 2)
    if not sys.stdout.isatty() or lines > MOST_LINES or world.width > 1000:
        return False
    widest = max(len(str(tile)) for tile in world.counts)
    cell = 4 if world.exits is not None else widest + (widest > 1)
    return world.width * cell < (os.get_terminal_size(sys.stdout.fileno()).columns or 80)
