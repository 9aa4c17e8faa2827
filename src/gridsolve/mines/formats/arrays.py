import numpy as np

from gridsolve.grid.arrays import as_grid
from gridsolve.grid.errors import InputError
from gridsolve.mines.formats.reading import Reading


def read_array(values, legend):
    array = as_grid(values, "a board")
    array = np.where(array < 0, 9, array)
    if array.max() > 12:
        raise InputError("unknown code")
    return Reading(array.astype(np.uint8))
