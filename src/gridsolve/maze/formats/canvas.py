"""Lines of text as an array of characters, and the ways in which one cell takes up several."""

import unicodedata
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.limits import check_cells

Canvas: TypeAlias = NDArray[Any]  # code points, in one byte or four

SPACE = ord(" ")
FILLER = 0  # the second column of a double-width character
ACROSS = "-=—–─━═┄┅┈┉╌╍"
DOWNWARD = "|¦│┃║┆┇┊┋╎╏"
JOINTS = "+" + "".join(c for c in map(chr, range(0x2500, 0x2580)) if c not in ACROSS + DOWNWARD)
_JOINERS = dict.fromkeys((0xFE0E, 0xFE0F, 0x200D, *range(0x1F3FB, 0x1F400)))
_UPPER_HALVES = str.maketrans("▀▄", "█ ")
_LOWER_HALVES = str.maketrans("▀▄", " █")


def canvas_of(rows: list[str]) -> Canvas:
    """Code points `[y, x]`, short rows being filled with spaces."""
    width = max(map(len, rows))
    check_cells(width, len(rows))
    text = "".join(row.ljust(width) for row in rows)
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8).reshape(len(rows), width)
    return np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").reshape(len(rows), width)


def characters(canvas: Canvas) -> NDArray[np.bytes_ | np.str_]:
    return np.ascontiguousarray(canvas).view("S1" if canvas.itemsize == 1 else "U1")


def among(canvas: Canvas, wanted: str) -> NDArray[np.bool_]:
    table = np.zeros(max(255, int(canvas.max(initial=0))) + 1, np.bool_)
    table[[point for point in map(ord, wanted) if point < len(table)]] = True
    return table[canvas]


def as_displayed(rows: list[str]) -> list[str]:
    """The rows as a terminal lays them out: half blocks are two rows, and emoji two columns."""
    if all(row.isascii() for row in rows):
        return rows
    rows = [row.translate(_JOINERS) for row in rows]
    used = set().union(*rows)
    if {"▀", "▄"} <= used or (used & {"▀", "▄"} and "█" in used):
        halves = [row.translate(half) for row in rows for half in (_UPPER_HALVES, _LOWER_HALVES)]
        return halves[not halves[0].strip() : len(halves) - (not halves[-1].strip())]
    wide = {ord(c): c + chr(FILLER) for c in used if unicodedata.east_asian_width(c) in "WF"}
    if not wide or len(set(map(len, rows))) == 1:
        return rows
    widened = [row.translate(wide) for row in rows]
    is_paired = all(_is_in_pairs(row) for row in widened)
    return widened if is_paired else rows


def narrowed(canvas: Canvas) -> tuple[Canvas, int]:
    """One character a cell, and how many each took: padded as in `# . #`, or doubled as `██`."""
    for pitch in (4, 3, 2):
        if canvas.shape[1] < 2 * pitch - 1:
            continue
        for squeeze in (_unpadded, _undoubled):
            if (cells := squeeze(canvas, pitch)) is not None:
                return cells, pitch
    return canvas, 1


def outer_wall_of(rows: Sequence[str]) -> str | None:
    """The character that runs all round these rows, but for two gaps, and is not all there is."""
    if len(rows) < 5 or len(rows[0]) < 5 or len(set(map(len, rows))) > 1:
        return None
    ring = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows[1:-1])
    wall = rows[0][0]
    is_ring = wall.strip() and len(ring) - ring.count(wall) <= 2
    return wall if is_ring and rows[1].strip(wall) else None


def _is_in_pairs(row: str) -> bool:
    return chr(FILLER) not in row[::2]


def _unpadded(canvas: Canvas, pitch: int) -> Canvas | None:
    is_padded = all(
        np.isin(part[:, offset::pitch], (SPACE, FILLER)).all()
        for part in (canvas[:2], canvas)
        for offset in range(1, pitch)
    )
    return canvas[:, ::pitch] if is_padded else None


def _undoubled(canvas: Canvas, pitch: int) -> Canvas | None:
    """Each cell repeats a character, or is a marker among spaces. Rows must not repeat too."""
    height, width = canvas.shape
    if width % pitch or width < 3 * pitch or height < 3 or _repeats_rows(canvas, pitch):
        return None
    groups = canvas.reshape(height, width // pitch, pitch)
    first = groups[..., 0]
    is_brackets = (first == ord("[")) & (groups[..., -1] == ord("]"))
    is_mixed = (groups[..., 1:] != groups[..., :-1]).any(axis=2) & ~is_brackets
    is_mixed &= groups[..., 1] != FILLER
    walls = first[0][first[0] != SPACE]
    if is_mixed.sum() > max(4, first.size // 50) or len(walls) * 3 < first.shape[1] * 2:
        return None
    if (first[:, 0] == first[0, 0]).mean() < 0.6 or (first[0] == first[0, 0]).mean() < 0.6:
        return None
    cells = np.where(is_brackets, ord("#"), first).astype(canvas.dtype)
    bulk = {SPACE, *np.unique(first[~is_mixed]).tolist()}
    for y, x in np.argwhere(is_mixed):
        group = groups[y, x].tolist()
        markers = [point for point in group if point not in bulk]
        if not markers or first[0, 0] in group or not _is_one_marker(markers):
            return None
        cells[y, x] = markers[0]
    return cells


def _is_one_marker(points: list[int]) -> bool:
    return len(set(points)) == 1 or not all(chr(point).isalpha() for point in points)


def _repeats_rows(canvas: Canvas, pitch: int) -> bool:
    return len(canvas) % pitch == 0 and bool((canvas[::pitch] == canvas[1::pitch]).mean() > 0.97)
