"""Minesweeper boards of any size, with a solution and the forced cells laid over them."""

import numpy as np
from numpy.typing import NDArray

from gridsolve import mines
from gridsolve.web.atlas import Atlas, Samples, greatest_of_blocks
from gridsolve.web.questions import Answer, Question
from gridsolve.web.shelf import Shelf

# Samples rise with what matters most from afar: clues, safe, known mine, flag, hidden, then these.
FORCED_SAFE, FORCED_MINE, SAFE, MINE, CONFLICT = range(13, 18)
SAMPLE_OF_CODE = np.array([*range(9), 12, 10, 11, 9], np.uint8)
HIDDEN = 12


def hold(board: mines.Board, shelf: Shelf) -> Answer:
    return {
        "id": shelf.put(board, board.cells.nbytes),
        "width": board.width,
        "height": board.height,
        "atlas": _hold_atlas(SAMPLE_OF_CODE[board.cells], shelf),
        "samples": [HIDDEN],
        "summary": "Not solved yet.",
    }


def solve(question: Question) -> Answer:
    board = question.shelf.get(question.key, mines.Board)
    forced = question.flag("forced")
    solution = mines.solve(board, forced=forced)
    samples = SAMPLE_OF_CODE[board.cells]
    if solution.consistent:
        samples[samples == HIDDEN] = SAFE
    for cells, sample in (
        (solution.mines, MINE),
        (solution.forced_safe, FORCED_SAFE),
        (solution.forced_mines, FORCED_MINE),
        (solution.conflict, CONFLICT),
    ):
        if cells is not None:
            samples[cells[:, 1], cells[:, 0]] = sample
    is_placed = solution.conflict is not None and len(solution.conflict) > 0
    return {
        "atlas": _hold_atlas(samples, question.shelf),
        "samples": [sample for sample in range(HIDDEN, CONFLICT + 1) if (samples == sample).any()],
        "forced": forced,
        "conflict": solution.conflict[0] if solution.conflict is not None and is_placed else None,
        "summary": _summary(solution),
    }


def _summary(solution: mines.Solution) -> str:
    if solution.mines is None:
        return str(solution)
    text = f"{solution.hidden:,} hidden cells; {len(solution.mines):,} are mines in this solution."
    if solution.forced_mines is None or solution.forced_safe is None:
        return text
    forced = len(solution.forced_mines) + len(solution.forced_safe)
    return f"{text} {forced:,} are the same in every solution."


def _hold_atlas(samples: NDArray[np.uint8], shelf: Shelf) -> str:
    def sample(layer: int, rows: slice, columns: slice, step: int) -> Samples:
        return greatest_of_blocks(samples[rows, columns], step).astype(np.uint16)

    return shelf.put(Atlas((1, samples.shape[0], samples.shape[1]), sample), samples.nbytes)
