import numpy as np
import pytest

from gridsolve import mines
from gridsolve.mines.logic import mending
from gridsolve.mines.logic.reduction import reduce_board
from tests.mines import oracle
from tests.mines.counting import odds_boards


def meets(system, values):
    return all(np.dot(values[row.members], row.coefficients) == row.sum for row in system.rows())


@pytest.mark.parametrize("seed", range(12))
def test_any_values_are_mended_if_and_only_if_counting_finds_a_solution(monkeypatch, seed):
    monkeypatch.setattr(mending, "FEWEST_ROWS", 0)
    monkeypatch.setattr(mending, "MOST_ROUNDS", 5)
    cells = odds_boards.lattice(11, 11, seed=seed).cells.copy()
    cells[4, 4] += seed % 2
    reduction = reduce_board(cells)
    if reduction.broken < 0:
        found = mending.mended(reduction.system, np.zeros(reduction.system.variables, np.uint8))
        assert (found is not None) == mines.odds(cells).consistent
        assert found is None or meets(reduction.system, found)


def test_a_lattice_that_defeats_local_repair_is_solved():
    cells = odds_boards.lattice(101, 101, seed=2).cells
    layout = np.zeros(cells.shape, bool)
    x, y = mines.solve(cells).mines.T
    layout[y, x] = True
    assert np.array_equal(oracle.numbers_of(layout)[::2, ::2], cells[::2, ::2])
