"""A maze server, in the styles that contests use."""

import base64
import random
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridsolve import maze
from gridsolve.grid.errors import InputError
from gridsolve.maze.directions import OFFSETS
from gridsolve.remote.arena.hosts import SHORTEST_LINE_LIMIT, Ask, Host, Reply, Venue, client_seed

Floor: TypeAlias = NDArray[np.bool_]  # [y, x] of a block maze, whose rooms lie at odd x and y
Cell: TypeAlias = tuple[int, int]
Round: TypeAlias = Generator[Ask, Reply, bool]

START = (1, 1)
KEYS = "ULDR"
STEPS = {key: OFFSETS[direction][:2] for direction, key in enumerate(KEYS)}
VIEW_REACH = 2
PIXELS = 8
MAX_SIDE = 500
STEPS_PER_CELL = 8  # More than any exploring needs, so that a walk in circles ends.


def _goal(floor: Floor) -> Cell:
    return floor.shape[1] - 2, floor.shape[0] - 2


def _characters(floor: Floor, walker: Cell = START, mark: str = "S") -> NDArray[np.str_]:
    characters = np.where(floor, " ", "#")
    characters[_goal(floor)[::-1]] = "E"
    characters[walker[::-1]] = mark
    return characters


def _text(characters: NDArray[np.str_]) -> str:
    return "".join("".join(row) + "\n" for row in characters.tolist())


def _blocks(floor: Floor) -> str:
    return _text(_characters(floor))


def _thin_walls(floor: Floor) -> str:
    characters = _characters(floor).astype("U3")
    rooms = characters[1::2, 1::2]
    rooms[...] = np.char.center(rooms, 3)
    characters[::2, ::2] = "+"
    characters[::2, 1::2] = np.where(floor[::2, 1::2], "   ", "---")
    characters[1::2, ::2] = np.where(floor[1::2, ::2], " ", "|")
    return _text(characters)


def _picture(floor: Floor) -> str:
    from PIL import Image

    from gridsolve.grid.drawing import png_bytes

    pixels = np.repeat(floor[..., None] * np.uint8(255), 3, axis=2)
    pixels[START[::-1]], pixels[_goal(floor)[::-1]] = (0, 200, 0), (220, 0, 0)
    picture = Image.fromarray(pixels.repeat(PIXELS, axis=0).repeat(PIXELS, axis=1))
    return base64.b64encode(png_bytes(picture)).decode() + "\n"


def _whole_view(floor: Floor, walker: Cell) -> str:
    return _text(_characters(floor, walker, "@"))


def _near_view(floor: Floor, walker: Cell) -> str:
    padded = np.pad(_characters(floor, walker, "@"), VIEW_REACH, constant_values="#")
    (x, y), side = walker, 2 * VIEW_REACH + 1
    return _text(padded[y : y + side, x : x + side]).replace(" ", ".")


def _after(floor: Floor, cell: Cell, key: str) -> Cell | None:
    """Where the key leads, unless it is no key or meets a wall."""
    if key not in STEPS:
        return None
    x, y = cell[0] + STEPS[key][0], cell[1] + STEPS[key][1]
    return (x, y) if floor[y, x] else None


def _ask_route(draw: Callable[[Floor], str], stride: int, floor: Floor, text: str) -> Round:
    reply = yield Ask(f"{text}{draw(floor)}Your route: ")
    cell: Cell | None = START
    for key in "".join(key * stride for key in reply.line.strip().upper()):
        cell = cell and _after(floor, cell, key)
    return cell == _goal(floor)


def _ask_length(floor: Floor, text: str) -> Round:
    route = maze.solve(floor, start=START, goal=_goal(floor))
    reply = yield Ask(f"{text}{_blocks(floor)}Length: ")
    return reply.line.strip() == str(route.steps if route.found else -1)


def _ask_steps(draw: Callable[[Floor, Cell], str], floor: Floor, text: str) -> Round:
    walker = START
    for _ in range(STEPS_PER_CELL * floor.size):
        reply = yield Ask(f"{text}{draw(floor, walker)}Step: ")
        while (cell := _after(floor, walker, reply.line.strip().upper())) is None:
            reply = yield Ask("You cannot go that way.\nStep: ", is_repeat=True)
        walker, text = cell, ""
        if walker == _goal(floor):
            return True
    return False


class Style(NamedTuple):
    rules: str
    ask: Callable[[Floor, str], Round]
    blocked_share: float = 0.0  # of the mazes, which have no route


_ROUTE = "Send the route from S to E as one line of U, D, L, R."
_PICTURE = "Each maze is a PNG in base64. Send the squares' route from green to red: U, D, L, R."
_LENGTH = "How many steps is it from S to E? If there is no route, send -1."
_STEPS = "You are @. Walk to E, one step at a time: U, D, L, R."
STYLES = {
    "blocks": Style(_ROUTE, partial(_ask_route, _blocks, 1)),
    "thin": Style(_ROUTE, partial(_ask_route, _thin_walls, 2)),
    "png": Style(_PICTURE, partial(_ask_route, _picture, 1)),
    "length": Style(_LENGTH, _ask_length, blocked_share=0.25),
    "steps": Style(_STEPS, partial(_ask_steps, _whole_view)),
    "local": Style(_STEPS, partial(_ask_steps, _near_view)),
}


@dataclass(frozen=True, kw_only=True)
class MazeArena:
    """`size` is in rooms. The match is won at `rounds` mazes solved, and lost at one mistake."""

    flag: str
    clock: float = 10.0
    rounds: int = 5
    style: str = "blocks"
    size: tuple[int, int] = (12, 8)
    seed: int | None = None

    def venue(self) -> Venue:
        if not all(2 <= side <= MAX_SIDE for side in self.size):
            raise InputError(f"--size takes 2 to {MAX_SIDE} rooms a side")
        cells = 4 * self.size[0] * self.size[1]
        return Venue(self._host, self.clock, line_limit=SHORTEST_LINE_LIMIT + cells)

    def _deal(self, seed: int) -> Floor:
        floor: Floor = maze.new(*self.size, seed=seed).tiles == 1
        floor[[0, -1]] = False  # Markers take the place of the gaps.
        return floor

    def _host(self, client: int) -> Host:
        seeds = random.Random(client_seed(self.seed, client))
        style = STYLES[self.style]
        text = f"Solve {self.rounds} mazes for the flag.\n{style.rules}\n"
        for number in range(1, self.rounds + 1):
            floor = self._deal(seeds.getrandbits(63))
            if seeds.random() < style.blocked_share:
                floor[:, floor.shape[1] // 4 * 2] = False
            if not (yield from style.ask(floor, f"{text}\nMaze {number} of {self.rounds}\n")):
                return "Wrong. Game over.\n"
            text = "Correct!\n"
        return f"{text}Congratulations!\n{self.flag}\n"
