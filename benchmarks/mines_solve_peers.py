"""A plain board solved by a general solver: `python mines_solve_peers.py kissat|cp-sat FILE`."""

import itertools
import json
import sys
from pathlib import Path

import numpy as np


def with_kissat(count: int, neighbours: np.ndarray, clues: np.ndarray) -> np.ndarray:
    """One clause for each way of having a mine too many or too few, built with NumPy."""
    from pysat.solvers import Kissat404

    solver = Kissat404()
    sizes = (neighbours > 0).sum(axis=1)
    for size, clue in np.unique(np.stack((sizes, clues), axis=1), axis=0).tolist():
        members = neighbours[(sizes == size) & (clues == clue)]
        for sign, length in ((-1, clue + 1), (1, size - clue + 1)):
            for columns in itertools.combinations(range(size), length):
                solver.append_formula((sign * members[:, columns]).tolist())
    assert solver.solve()
    return np.isin(np.arange(1, count + 1), solver.get_model())


def with_cp_sat(count: int, neighbours: np.ndarray, clues: np.ndarray) -> np.ndarray:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    mines = [model.new_bool_var("") for _ in range(count)]
    for members, clue in zip(neighbours.tolist(), clues.tolist(), strict=True):
        model.add(cp_model.LinearExpr.sum([mines[m - 1] for m in members if m]) == clue)
    solver = cp_model.CpSolver()
    assert solver.solve(model) == cp_model.OPTIMAL
    return np.array(solver.response_proto.solution, bool)


def main(peer: str, path: str) -> None:
    codes = np.array([np.frombuffer(row, np.uint8) for row in Path(path).read_bytes().split()])
    is_hidden = codes == ord("?")
    numbers = np.pad(np.cumsum(is_hidden).reshape(codes.shape) * is_hidden, 1)
    windows = np.lib.stride_tricks.sliding_window_view(numbers, (3, 3))[~is_hidden]
    neighbours = np.sort(windows.reshape(-1, 9))[:, ::-1]
    solve = {"kissat": with_kissat, "cp-sat": with_cp_sat}[peer]
    is_mine = solve(int(is_hidden.sum()), neighbours, codes[~is_hidden] - ord("0"))
    print(json.dumps({"mines": np.argwhere(is_hidden)[is_mine, ::-1].tolist()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
