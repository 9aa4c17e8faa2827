"""Boards of the shapes that make counting hard or long. Each comes with its layout's total."""

import numpy as np

from gridsolve.mines.board import Board
from gridsolve.mines.codes import HIDDEN
from tests.mines.oracle import numbers_of


def with_clues_at(is_clue, density, seed):
    layout = (np.random.default_rng(seed).random(is_clue.shape) < density) & ~is_clue
    cells = np.where(is_clue, numbers_of(layout), HIDDEN).astype(np.uint8)
    return Board(cells, total=int(layout.sum()))


def lattice(width, height, *, density=0.4, margin=0, seed=0):
    """A clue at every even x and y, and `margin` more rows that are all hidden."""
    is_clue = np.zeros((height + margin, width), bool)
    is_clue[:height:2, ::2] = True
    return with_clues_at(is_clue, density, seed)


def dotted(width, height, lines, *, seed=0):
    """Every other cell is a clue along these level or upright lines (x, y, x, y), ends even."""
    is_clue = np.zeros((height, width), bool)
    for left, top, right, bottom in lines:
        is_clue[top : bottom + 1 : 2, left : right + 1 : 2] = True
    return with_clues_at(is_clue, 0.4, seed)


def ring(side, *, thickness=1):
    last, inner = side - 3, 2 * (thickness - 1)
    lines = [(2, 2, last, 2 + inner), (2, last - inner, last, last)]
    return dotted(side, side, lines + [(y, x, bottom, right) for x, y, right, bottom in lines])


def tree(depth):
    """An H-tree, which no sweep can cross without cutting many branches."""
    side = 16 << depth

    def branches(x, y, reach):
        if reach < 4:
            return
        yield x - reach, y, x + reach, y
        for end in (x - reach, x + reach):
            yield end, y - reach, end, y + reach
            for tip in (y - reach, y + reach):
                yield from branches(end, tip, reach // 2)

    return dotted(side + 1, side + 1, branches(side // 2, side // 2, side // 4))
