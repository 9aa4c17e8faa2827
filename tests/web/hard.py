import numpy as np


def wide_position(side=61):
    """A clue at every even x and y: a frontier far too wide to count."""
    layout = np.random.default_rng(1).random((side, side)) < 0.4
    layout[::2, ::2] = False
    around = np.lib.stride_tricks.sliding_window_view(np.pad(layout, 1), (3, 3)).sum(axis=(2, 3))
    cells = np.full((side, side), "?")
    cells[::2, ::2] = around[::2, ::2]
    return "\n".join(map("".join, cells))
