"""Minesweeper by brute force, sharing no code with the solvers. A cell is (x, y)."""

import numpy as np

from gridsolve.mines.codes import FLAG, HIDDEN, MINE, PLAIN_CHARACTERS, SAFE


def position(text):
    """The cells of "H1H/111"."""
    rows = text.replace("H", "?").split("/")
    return np.array([[PLAIN_CHARACTERS.index(mark) for mark in row] for row in rows], np.uint8)


def cells_with(cells, *codes):
    return [(int(x), int(y)) for y, x in np.argwhere(np.isin(cells, codes))]


def as_set(array):
    return {tuple(cell) for cell in np.asarray(array).tolist()}


def touches(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def solutions(cells, total=None, trust_flags=True):
    """Every solution, as the set of hidden cells (and flags, if not trusted) that are mines."""
    hidden = cells_with(cells, HIDDEN) if trust_flags else cells_with(cells, HIDDEN, FLAG)
    known = cells_with(cells, MINE, FLAG) if trust_flags else cells_with(cells, MINE)
    choices = np.arange(1 << len(hidden))
    for x, y in cells_with(cells, *range(9)):
        mask = sum(1 << bit for bit, cell in enumerate(hidden) if touches(cell, (x, y)))
        need = int(cells[y, x]) - sum(touches(cell, (x, y)) for cell in known)
        choices = choices[np.bitwise_count(choices & mask).astype(int) == need]
    if total is not None:
        choices = choices[np.bitwise_count(choices).astype(int) == total - len(known)]
    return [
        frozenset(cell for bit, cell in enumerate(hidden) if choice >> bit & 1)
        for choice in choices.tolist()
    ]


def forced(cells, total=None, trust_flags=True):
    """The forced mines and the forced safe cells of a consistent board."""
    found = solutions(cells, total, trust_flags)
    hidden = cells_with(cells, HIDDEN) if trust_flags else cells_with(cells, HIDDEN, FLAG)
    return set(frozenset.intersection(*found)), set(hidden) - frozenset.union(*found)


def keeping(cells, kept):
    """The board with no clues or flags but those in `kept`."""
    bare = np.where(cells <= 8, SAFE, np.where(cells == FLAG, HIDDEN, cells)).astype(np.uint8)
    for x, y in kept:
        bare[y, x] = cells[y, x]
    return bare


def numbers_of(layout):
    """What each cell of a boolean layout would show."""
    height, width = layout.shape
    padded = np.pad(layout, 1).astype(np.uint8)
    return sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3)) - layout


def scattered(rng, width, height, density, opened):
    """A board with this share of its safe cells open at random, and its layout."""
    layout = rng.random((height, width)) < density
    is_open = ~layout & (rng.random(layout.shape) < opened)
    return np.where(is_open, numbers_of(layout), HIDDEN).astype(np.uint8), layout


def random_position(rng, most_hidden=12, marks=True):
    """A small consistent board and its total. With `marks`, some mines are known or flagged."""
    while True:
        width, height = rng.integers(1, 7), rng.integers(1, 6)
        cells, layout = scattered(rng, width, height, rng.uniform(0.1, 0.5), rng.uniform(0.2, 0.9))
        if marks:
            for code in (MINE, FLAG):
                cells[layout & (rng.random(layout.shape) < 0.12)] = code
        if 0 < len(cells_with(cells, HIDDEN, FLAG)) <= most_hidden:
            return cells, int(layout.sum())


def lattice(rng, side, density):
    """A clue at every even x and y, which makes one wide group; and the layout."""
    layout = rng.random((side, side)) < density
    layout[::2, ::2] = False
    cells = np.full(layout.shape, HIDDEN, np.uint8)
    cells[::2, ::2] = numbers_of(layout)[::2, ::2]
    return cells, layout


def spoil(rng, cells):
    """Change a clue or flag a cell at random, which may or may not leave a solution."""
    y, x = rng.integers(cells.shape)
    if cells[y, x] <= 8 or cells[y, x] == HIDDEN:
        cells[y, x] = FLAG if cells[y, x] == HIDDEN else rng.integers(5)
