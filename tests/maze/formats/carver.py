"""Mazes with known answers, made and solved without the code under test."""

import random
from dataclasses import dataclass

STEPS = {"U": (0, -1), "L": (-1, 0), "D": (0, 1), "R": (1, 0)}


@dataclass(frozen=True)
class Carved:
    """`rows` are blocks: `#` wall, `.` floor, and either `S` and `E` or two gaps in the border."""

    rows: list[str]
    start: tuple[int, int]
    goal: tuple[int, int]

    @property
    def width(self):
        return len(self.rows[0])

    @property
    def height(self):
        return len(self.rows)

    @property
    def moves(self):
        return walk(self.rows, self.start, self.goal)

    @property
    def room_moves(self):
        """From the first room to the last."""
        return walk(self.rows, self.room_of(self.start), self.room_of(self.goal))[::2]

    def room_of(self, cell):
        return min(max(cell[0], 1), self.width - 2), min(max(cell[1], 1), self.height - 2)

    def spelled(self, tiles):
        """The rows with `tiles` in place of wall, floor, start and goal."""
        table = dict(zip("#.SE", tiles, strict=False))
        return [[table[tile] for tile in row] for row in self.rows]

    def text(self, tiles="#.SE", between=""):
        return "".join(between.join(map(str, row)) + "\n" for row in self.spelled(tiles))

    def flat(self, tiles):
        return [tile for row in self.spelled(tiles) for tile in row]


def carve(seed, columns=7, rows=5, ends="markers"):
    """A perfect maze. `ends`: "markers" in rooms, "gaps" above and below, or "sides"."""
    rng = random.Random(seed)
    grid = [["#"] * (2 * columns + 1) for _ in range(2 * rows + 1)]
    trail = [(1, 1)]
    grid[1][1] = "."
    while trail:
        x, y = trail[-1 if rng.random() < 0.8 else rng.randrange(len(trail))]
        ways = [
            (dx, dy)
            for dx, dy in STEPS.values()
            if 0 < x + 2 * dx < 2 * columns
            and 0 < y + 2 * dy < 2 * rows
            and grid[y + 2 * dy][x + 2 * dx] == "#"
        ]
        if not ways:
            trail.remove((x, y))
            continue
        dx, dy = rng.choice(ways)
        grid[y + dy][x + dx] = grid[y + 2 * dy][x + 2 * dx] = "."
        trail.append((x + 2 * dx, y + 2 * dy))
    xs = [2 * rng.randrange(columns) + 1 for _ in range(2)]
    start, goal = {
        "markers": ((xs[0], 1), (xs[1], 2 * rows - 1)),
        "gaps": ((xs[0], 0), (xs[1], 2 * rows)),
        "sides": ((0, 1), (2 * columns, 2 * rows - 1)),
    }[ends]
    for (x, y), marker in ((start, "S"), (goal, "E")):
        grid[y][x] = marker if ends == "markers" else "."
    return Carved(["".join(row) for row in grid], start, goal)


def walk(rows, start, goal):
    ways = {start: ""}
    queue = [start]
    for x, y in queue:
        for move, (dx, dy) in STEPS.items():
            near = x + dx, y + dy
            is_inside = 0 <= near[0] < len(rows[0]) and 0 <= near[1] < len(rows)
            if is_inside and near not in ways and rows[near[1]][near[0]] != "#":
                ways[near] = ways[x, y] + move
                queue.append(near)
    return ways.get(goal)


def ruled(carved, post="+", dash="-", bar="|", room=2, tall=1):
    lines = []
    for y, row in enumerate(carved.rows):
        for repeat in range(tall if y % 2 else 1):
            line = ""
            for x, tile in enumerate(row):
                if x % 2 == 0:
                    line += post if y % 2 == 0 else bar if tile == "#" else " "
                elif tile in "SE" and repeat == 0:
                    line += tile.center(room)
                else:
                    line += (dash if tile == "#" else " ") * room
            lines.append(line)
    return "\n".join(lines) + "\n"


def boxed(carved, joints=" ╵╴┘╷│┐┤╶└─┴┌├┬┼", room=1):
    """`joints` is indexed by the walls that meet: 1 up, 2 left, 4 down, 8 right."""
    lines = [list(line) for line in ruled(carved, "+", joints[10], joints[5], room).splitlines()]
    for y in range(0, carved.height, 2):
        for x in range(0, carved.width, 2):
            near = [(x + dx, y + dy) for dx, dy in STEPS.values()]
            meeting = sum(
                1 << side
                for side, (u, v) in enumerate(near)
                if 0 <= u < carved.width and 0 <= v < carved.height and carved.rows[v][u] == "#"
            )
            lines[y][x // 2 * (room + 1)] = joints[meeting]
    return "".join("".join(line) + "\n" for line in lines)


def underlined(carved, room=1, is_joined=False):
    lines = []
    for y in range(0, carved.height, 2):
        line = ""
        for x, tile in enumerate(carved.rows[y]):
            if x % 2:
                line += ("_" if tile == "#" else " ") * room
            elif y and carved.rows[y - 1][x] == "#":
                line += "|"
            else:
                line += (
                    "_" if is_joined and "." not in carved.rows[y][max(x - 1, 0) : x + 2] else " "
                )
        lines.append(line)
    return "\n".join(lines) + "\n"


def open_sides(carved, order):
    """For each room, 1 for each side that is open, in the order of the letters."""
    return [
        [
            [int(carved.rows[y + STEPS[side][1]][x + STEPS[side][0]] != "#") for side in order]
            for x in range(1, carved.width, 2)
        ]
        for y in range(1, carved.height, 2)
    ]
