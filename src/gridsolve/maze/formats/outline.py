"""Which of a picture's two main colours is the wall, and where on the page the maze is."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.cells import Crop
from gridsolve.maze.formats.inks import LARGEST_SEARCHED, Bytes
from gridsolve.maze.inference.border import Mask, bounds, count_gaps

SAMPLED_LINES = 96


@dataclass(frozen=True)
class Outline:
    """`box` is round the outer wall if there is one, which has `gaps` gaps."""

    wall: int
    box: Crop | None = None
    gaps: int | None = None


def runs_of(mask: Mask) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The column at which each horizontal run of true cells begins, and its length."""
    changes = np.flatnonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return changes[::2] % (mask.shape[1] + 1), changes[1::2] - changes[::2]


def usual_run(codes: Bytes, code: int) -> int:
    """The usual thickness of a colour, across and down."""
    samples = (grid[:: 1 + len(grid) // SAMPLED_LINES | 1] == code for grid in (codes, codes.T))
    inner = []
    for sample in samples:
        starts, lengths = runs_of(sample)
        inner.append(lengths[(starts > 0) & (starts + lengths < sample.shape[1])])
    return thinnest(np.concatenate(inner))


def thinnest(lengths: NDArray[np.int64]) -> int:
    """The least length that is common. Longer runs go along a wall, or across several."""
    counts = np.bincount(lengths, minlength=1)
    least = int((counts * 4 >= counts.max()).argmax())
    return least + int(counts[least : least + 2 + least // 8].argmax())


def find_outline(codes: Bytes, thickness: list[int], is_marked: bool) -> Outline:
    """Walls are usually dark and thin, but an outer wall with gaps counts for more."""
    outlines = [_outline_of(codes, code, max(thickness) > 1) for code in (0, 1)]
    scores = [1.5, 0.0]
    for code, outline in enumerate(outlines):
        if outline.box is not None:
            is_page = (outline.box.height, outline.box.width) == codes.shape and outline.gaps == 0
            is_margin = is_page and outlines[1 - code].box is not None
            is_like_walls = is_marked and _is_as_thick(codes, code, thickness[code])
            scores[code] += 0 if is_margin and not is_like_walls else 4 if outline.gaps == 2 else 3
        scores[code] += 2 * (thickness[code] * 2.5 <= thickness[1 - code])
    return outlines[int(scores[1] > scores[0])]


def _is_as_thick(codes: Bytes, code: int, thickness: int) -> bool:
    """Whether what runs round the page is as thick as the lines of its colour."""
    inside = bounds(codes != code)
    return inside is not None and abs(inside.x - thickness) <= max(0, thickness // 4)


def _outline_of(codes: Bytes, code: int, may_have_text: bool) -> Outline:
    mask = codes == code
    boxes = [bounds(mask)]
    if may_have_text and mask.size <= LARGEST_SEARCHED:
        boxes = _main_boxes(mask) + boxes
    for box in boxes:
        if box is not None and (gaps := _gaps_round(codes[box.slices], code)) is not None:
            return Outline(code, box, gaps)
    return Outline(code)


def _main_boxes(mask: Mask) -> list[Crop | None]:
    """Round the large pieces, which leaves out lettering; and round the largest alone."""
    from gridsolve.maze.kernels.regions import regions

    pieces = regions(mask, True)[1]
    if not len(pieces):
        return []
    sides = (pieces[:, 2:4] - pieces[:, :2]).astype(np.int64)
    largest = sides.prod(axis=1).argmax()
    is_beside = (pieces[:, :2] < pieces[largest, 2:4]) & (pieces[:, 2:4] > pieces[largest, :2])
    is_large = sides.max(axis=1) * 4 >= sides.max()
    choices = (is_large & is_beside.all(axis=1), is_large, np.arange(len(pieces)) == largest)
    return [_round(pieces[chosen]) for chosen in choices if chosen.any()]


def _round(pieces: NDArray[np.int32]) -> Crop:
    (left, top), (right, bottom) = pieces[:, :2].min(axis=0), pieces[:, 2:4].max(axis=0)
    return Crop(int(left), int(top), int(right - left), int(bottom - top))


def _gaps_round(codes: Bytes, code: int) -> int | None:
    """Lines may end short of a corner or jut out, so the rim is taken a few pixels deep."""
    if min(codes.shape) < 5:
        return None
    for depth in (1, 2, 3, 5, 8):
        if depth > 1 and depth * 16 > min(codes.shape):
            break
        frame = np.zeros((codes.shape[0] - 2 * depth + 2, codes.shape[1] - 2 * depth + 2), np.bool_)
        inner = slice(depth - 1, 1 - depth or None)
        frame[0] = (codes[:depth, inner] == code).any(axis=0)
        frame[-1] = (codes[-depth:, inner] == code).any(axis=0)
        frame[:, 0] |= (codes[inner, :depth] == code).any(axis=1)
        frame[:, -1] |= (codes[inner, -depth:] == code).any(axis=1)
        if (gaps := count_gaps(frame)) is not None:
            return gaps
    return None
