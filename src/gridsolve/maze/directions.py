"""The directions of a step, numbered in the order that `--keys` names them."""

UP, LEFT, DOWN, RIGHT, BACK, FORWARD = range(6)
DIAGONALS = ((UP, LEFT), (UP, RIGHT), (DOWN, LEFT), (DOWN, RIGHT))  # directions 6 to 9
STRAIGHT_NAMES = ("up", "left", "down", "right", "back", "forward")
NAMES = STRAIGHT_NAMES + tuple(f"{STRAIGHT_NAMES[a]}-{STRAIGHT_NAMES[b]}" for a, b in DIAGONALS)

# (dx, dy, dz) of each direction. Back is to the layer before, forward to the next.
OFFSETS = (
    (0, -1, 0),
    (-1, 0, 0),
    (0, 1, 0),
    (1, 0, 0),
    (0, 0, -1),
    (0, 0, 1),
    (-1, -1, 0),
    (1, -1, 0),
    (-1, 1, 0),
    (1, 1, 0),
)

# The bits of `Maze.exits`.
EXIT_UP, EXIT_LEFT, EXIT_DOWN, EXIT_RIGHT, EXIT_BACK, EXIT_FORWARD = (1 << n for n in range(6))
