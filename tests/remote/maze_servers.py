"""Mock maze servers in the styles of contest tasks."""

import base64
import io
import json
import random
import textwrap

from PIL import Image

from tests.remote.servers import FLAG

OFFSETS = ((0, -1), (-1, 0), (0, 1), (1, 0))


class Labyrinth:
    """Rooms lie at odd x and y. The walk goes from the top left room to the bottom right one."""

    def __init__(self, width, height, seed, keys="ULDR"):
        chance = random.Random(seed)
        self.width, self.height = 2 * width + 1, 2 * height + 1
        self.here, self.goal = (1, 1), (self.width - 2, self.height - 2)
        self.steps = dict(zip(keys, OFFSETS, strict=True))
        self.floor, trail = {self.here}, [self.here]
        while trail:
            x, y = trail[-1]
            ways = [(dx, dy) for dx, dy in OFFSETS if self.is_new_room(x + 2 * dx, y + 2 * dy)]
            if not ways:
                trail.pop()
                continue
            dx, dy = chance.choice(ways)
            trail.append((x + 2 * dx, y + 2 * dy))
            self.floor |= {(x + dx, y + dy), trail[-1]}

    def is_new_room(self, x, y):
        return 0 < x < self.width and 0 < y < self.height and (x, y) not in self.floor

    def distance(self):
        seen, edge, steps = {self.here}, {self.here}, 0
        while edge and self.goal not in edge:
            edge = {(x + dx, y + dy) for x, y in edge for dx, dy in OFFSETS} & self.floor - seen
            seen, steps = seen | edge, steps + 1
        return steps if edge else None

    def step(self, key):
        dx, dy = self.steps.get(key, (0, 0))
        there = (self.here[0] + dx, self.here[1] + dy)
        if key in self.steps and there in self.floor:
            self.here = there
            return True
        return False

    def accepts(self, keys):
        return all(map(self.step, keys)) and self.here == self.goal

    def rows(self, symbols="# SE", xs=None, ys=None):
        wall, floor, walker, goal = symbols
        marks = {self.goal: goal, self.here: walker}
        return [
            [
                marks.get((x, y), floor if (x, y) in self.floor else wall)
                for x in xs or range(self.width)
            ]
            for y in ys or range(self.height)
        ]

    def text(self, symbols="# SE", gap="", **window):
        return "".join(gap.join(row) + "\n" for row in self.rows(symbols, **window))

    def view(self, reach, symbols, gap=""):
        xs, ys = (range(at - reach, at + reach + 1) for at in self.here)
        return self.text(symbols, gap, xs=xs, ys=ys)


def growing(wire, rounds=8, secret=FLAG):
    wire.send("Use w/a/s/d. Flag format: CTF{...}\nPress enter to start\n")
    wire.ask()
    for number in range(1, rounds + 1):
        world = Labyrinth(2 + 2 * number, 2 + number, number, "wasd")
        if not world.accepts(wire.ask(f"Round {number}/{rounds}\n{world.text()}Path: ")):
            return wire.send("Wrong!\n")
        wire.send("Correct!\n")
    return wire.send(f"Congratulations\n{secret}\n")


def lengths(wire):
    """Only the length is wanted, and every third maze has no route."""
    for number in range(7):
        world = Labyrinth(6, 5, number)
        if number % 3 == 0:
            world.floor -= {(6, y) for y in range(world.height)}
        answer = wire.ask(world.text("█·AB") + "\n>>> ")
        if answer != str(world.distance() or "INVALID"):
            return wire.send("Nope\n")
    return wire.send(FLAG)


def pictures(wire, is_raw=False):
    colours = [(0, 0, 0), (255, 255, 255), (0, 255, 0), (255, 0, 0)]
    for number in range(6):  # enough for every length of padding
        world = Labyrinth(5 + number, 5, number, "NWSE")
        picture = Image.new("RGB", (world.width, world.height))
        picture.putdata([colour for row in world.rows(colours) for colour in row])
        file = io.BytesIO()
        picture.resize((world.width * 10, world.height * 10), Image.NEAREST).save(file, "PNG")
        encoded = base64.b64encode(file.getvalue()).decode()
        body = textwrap.fill(encoded, 76) if number else encoded
        wire.send("-----BEGIN-----\n")
        wire.send(file.getvalue() if is_raw else body)
        if not world.accepts(wire.ask("\n-----END-----\nYour answer (N/S/E/W): ")):
            return wire.send("Wrong\n")
    return wire.send(f"{FLAG}\n")


def worded(wire):
    """JSON with no prompt; the answer is words with commas."""
    for number in range(3):
        world = Labyrinth(4, 4 + number, number, ("up", "left", "down", "right"))
        rows = ["".join(row) for row in world.rows("#.SE")]
        if not world.accepts(wire.ask(json.dumps({"maze": rows}) + "\n").split(",")):
            return None
    return wire.send(FLAG + "\n")


def stepwise(wire, redraws=True, takes_first_key=False):
    for number in range(2):
        world = Labyrinth(6, 4, number, "wasd")
        text = world.text("#.@X")
        while world.here != world.goal:
            line = wire.ask(text + "Move: ")
            while not world.step(line[:1] if takes_first_key else line):
                line = wire.ask("You bump your head.\nMove: ")
            text = world.text("#.@X") if redraws else ""
        wire.send("You escaped!\n")
    wire.send(FLAG + "\n")


def near_sighted(wire, reach=1, symbols="#.@E", gap="", rounds=3):
    """Long corridors that all look alike, and the same first view in every round."""
    for number in range(rounds):
        world = Labyrinth(9, 6, number, "nwse")
        while world.here != world.goal:
            assert world.step(
                wire.ask(f"You see:\n{world.view(reach, symbols, gap)}Go (n/s/e/w)? ")
            )
    wire.send(FLAG + "\n")


def clipped(wire):
    """A window that stops at the maze's edge, so its size changes and the walker is off centre."""
    for number in range(2):
        world = Labyrinth(6, 6, number, "wasd")
        while world.here != world.goal:
            places = zip(world.here, (world.width, world.height), strict=True)
            xs, ys = (range(max(at - 2, 0), min(at + 3, side)) for at, side in places)
            assert world.step(wire.ask(world.text("#.@E", xs=xs, ys=ys) + "Move (w/a/s/d): "))
    wire.send(FLAG)


def unmarked(wire):
    """The ends are given only in words, row first."""
    for number in range(3):
        world = Labyrinth(7, 3 + number, number)
        ends = f"Go from {world.here[::-1]} to {world.goal[::-1]}, as (row, col).\n"
        if not world.accepts(wire.ask(ends + world.text("#...") + "Path: ")):
            return None
    return wire.send(FLAG)


def cornered(wire, symbols="1000"):
    """No outer wall and no markers."""
    wire.send("Always from the top left to the bottom right.\n")
    for number in range(3):
        world = Labyrinth(6, 5, number)
        text = world.text(symbols, " ", xs=range(1, 12), ys=range(1, 10))
        assert world.accepts(wire.ask(f"{text}Path: "))
    wire.send(FLAG)


def painted(wire, wall="\x1b[40m  "):
    symbols = [wall, "\x1b[47m  ", "\x1b[42mS ", "\x1b[41mE "]
    for number in range(3):
        world = Labyrinth(6, 5, number)
        assert world.accepts(wire.ask(world.text([f"{s}\x1b[0m" for s in symbols]) + "Path: "))
    wire.send(FLAG)


def repetitive(wire):
    for number in range(5):
        assert Labyrinth(3, 3, 0).accepts(
            wire.ask("OK\n" * bool(number) + Labyrinth(3, 3, 0).text() + "> ")
        )
    wire.send(FLAG)


def foggy(wire):
    """The whole map, with `?` on all that is not beside the walker."""
    world = Labyrinth(7, 5, 9)
    while world.here != world.goal:
        x, y = world.here
        text = "".join(
            "".join(c if max(abs(a - x), abs(b - y)) < 2 else "?" for a, c in enumerate(row)) + "\n"
            for b, row in enumerate(world.rows("# PG"))
        )
        assert world.step(wire.ask(text + "> "))
    wire.send(FLAG + "\n")
