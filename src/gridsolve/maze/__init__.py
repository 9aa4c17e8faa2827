"""Mazes and tile maps: from whatever file to a shortest route.

tile    what a cell holds: a number, a character or a colour
code    the number that stands for a tile in the array
open    a tile that can be walked on; any other is a wall
exits   the sides by which a cell can be left, in a maze whose walls are thin
step    going from a cell to its neighbour
move    one letter of the answer: a step, or on ice a whole slide
route   the moves from the start to a goal; its path is the cells that they pass
rule    a change to how one moves: keys and doors, portals, ice
course  a maze made ready for search: what is open, the start, the goals and the rules
state   a cell, with whatever the rules remember there, such as the keys held
"""

from typing import TYPE_CHECKING

from gridsolve.grid.lazy import lazy_exports

if TYPE_CHECKING:
    from gridsolve.maze.formats import load
    from gridsolve.maze.model import Maze

__all__ = ["Maze", "load"]
__getattr__, __dir__ = lazy_exports(__name__, {"formats": ["load"], "model": ["Maze"]})
