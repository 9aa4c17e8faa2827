"""Mazes: the map as an atlas, the route as its corners, and the command that gives the same."""

import heapq
import shlex
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsolve import maze
from gridsolve.grid.errors import InputError
from gridsolve.grid.pictures import picture_format
from gridsolve.grid.result import reading_notes
from gridsolve.grid.source import Source
from gridsolve.maze.display.palette import tile_colours
from gridsolve.maze.tiles import Tile, count_codes, name_of, tile_text
from gridsolve.web.atlas import Atlas, Samples, scattered_cells
from gridsolve.web.questions import Answer, Question
from gridsolve.web.shelf import Shelf

MAX_LEGEND = 1000
# A sample holds the tile's place in the legend, whether the search reached it, and its exits.
NOT_IN_LEGEND, REACHED, EXITS_SHIFT = 0x7FF, 0x800, 12
ROOM_COLOUR = (247, 249, 252)


@dataclass(frozen=True)
class Map:
    """`codes` are those of the legend, ascending. `command` is as far as reading the file goes."""

    world: maze.Maze
    codes: list[int]
    command: list[str]

    @property
    def tiles(self) -> list[Tile]:
        return [name_of(self.world, code) for code in self.codes]


def example(question: Question) -> Answer:
    return {"text": str(maze.new(30, 19, loops=0.04))}


def hold(world: maze.Maze, source: Source, flags: list[str], shelf: Shelf) -> Answer:
    counts = count_codes(world.tiles)
    codes = sorted(heapq.nlargest(MAX_LEGEND, counts, key=counts.__getitem__))
    file = source.name or f"maze.{(picture_format(source.data) or 'txt').lower()}"
    path = f"./{file}" if file.startswith("-") else file
    held = Map(world, codes, ["gridsolve", "maze", "solve", path, *flags])
    colours = tile_colours(world)
    return {
        "id": shelf.put(held, world.tiles.nbytes),
        "atlas": shelf.put(_atlas(held, None), world.tiles.nbytes),
        "file": file,
        "width": world.width,
        "height": world.height,
        "depth": world.depth,
        "is_thin": world.exits is not None,
        "legend": [
            {
                "label": tile_text(tile),
                "count": counts[code],
                "colour": f"#{bytes(colours.get(code, ROOM_COLOUR)).hex()}",
            }
            for code, tile in zip(codes, held.tiles, strict=True)
        ],
    }


def solve(question: Question) -> Answer:
    held = question.shelf.get(question.key, Map)
    texts = {name: question.optional(name, str) for name in ("start", "goal", "keys")}
    switches = [name for name in ("diagonal", "ice", "wrap") if question.flag(name)]
    chosen = _chosen_tiles(held, question.optional("open", list))
    route = maze.solve(
        held.world,
        start=texts["start"],
        goal=texts["goal"],
        open=chosen,
        keys=texts["keys"],
        diagonal="diagonal" in switches or None,
        rules=[
            rule() for name, rule in (("ice", maze.Ice), ("wrap", maze.Wrap)) if name in switches
        ],
    )
    already_said = reading_notes(held.world)
    answer = {
        "start": route.start,
        "goal": route.goal,
        "open": [place for place, tile in enumerate(held.tiles) if tile in route.open],
        "summary": _summary(route),
        "notes": [note for note in reading_notes(route) if note not in already_said],
    }
    if route.path is None or not route.found:
        reached = route.reached() >= 0
        return {**answer, "atlas": question.shelf.put(_atlas(held, reached), reached.nbytes)}
    if chosen is not None:
        texts["open"] = ",".join(map(tile_text, chosen))
    flags = [f"--{name}={text}" for name, text in texts.items() if text]
    return {
        **answer,
        "moves": route.moves,
        "length": len(route.path) - 1,
        "corners": _corners(route.path, slides="ice" in switches),
        "command": shlex.join([*held.command, *flags, *(f"--{name}" for name in switches)]),
    }


def _chosen_tiles(held: Map, places: list[Any] | None) -> list[Tile] | None:
    if places is None:
        return None
    if not places:
        raise InputError("no tile is open: tick one in the legend")
    return [tile for place, tile in enumerate(held.tiles) if place in places]


def _summary(route: maze.Route) -> str:
    if not route.found:
        return "There is no route. What can be reached from the start is lit."
    cost = "" if route.cost == route.steps else f", cost {route.cost:.6g}"
    only = "the only shortest route" if route.unique else "one of several shortest routes"
    return f"{route.steps:,} steps{cost}: {only}."


def _corners(path: NDArray[np.integer[Any]], *, slides: bool) -> NDArray[np.int64]:
    """x, y, z and the step's number for each turn, flat. After a jump the number is negative."""
    cells = np.zeros((len(path), 4), np.int64)
    cells[:, : path.shape[1]] = path
    moves = np.diff(cells[:, :3], axis=0)
    is_jump = (moves[:, 2] != 0) | ((np.abs(moves).max(axis=1) > 1) & (not slides))
    cells[1:, 3] = np.arange(1, len(path)) * np.where(is_jump, -1, 1)
    is_corner = np.ones(len(path), bool)
    is_corner[1:-1] = (moves[1:] != moves[:-1]).any(axis=1) | is_jump[1:]
    return cells[is_corner].reshape(-1)


def _atlas(held: Map, reached: NDArray[np.bool_] | None) -> Atlas:
    world = held.world
    shape = (world.depth, world.height, world.width)
    codes = np.array(held.codes, world.tiles.dtype)

    def sample(layer: int, rows: slice, columns: slice, step: int) -> Samples:
        cells = (layer, *scattered_cells(rows, columns, step))
        tiles = world.tiles.reshape(shape)[cells]
        places = np.searchsorted(codes, tiles).clip(max=len(codes) - 1)
        samples = np.where(codes[places] == tiles, places, NOT_IN_LEGEND).astype(np.uint16)
        if reached is not None:
            samples[reached.reshape(shape)[cells]] |= REACHED
        if world.exits is not None:
            samples |= world.exits.reshape(shape)[cells].astype(np.uint16) << EXITS_SHIFT
        return samples

    return Atlas(shape, sample)
