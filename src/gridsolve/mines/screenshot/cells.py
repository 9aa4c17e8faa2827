"""What each cell of a grid shows. A number must have both its colour and its shape."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsolve.mines.codes import FLAG, HIDDEN, MINE, SAFE
from gridsolve.mines.screenshot import glyphs
from gridsolve.mines.screenshot.bevels import APRON, SIDE

DOUBTFUL = 255

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
# What an open cell may show: its code, its glyph and its classic ink.
_SIGNS = (
    (1, "1", (0, 0, 255)),
    (2, "2", (0, 128, 0)),
    (3, "3", (255, 0, 0)),
    (4, "4", (0, 0, 128)),
    (5, "5", (128, 0, 0)),
    (6, "6", (0, 128, 128)),
    (7, "7", (0, 0, 0)),
    (8, "8", (128, 128, 128)),
    (HIDDEN, "?", (0, 0, 0)),  # a question mark under the mouse button
    (MINE, "*", (0, 0, 0)),
    (MINE, "*", (110, 0, 0)),  # perhaps crossed out in red
)
_BLANK_DEPTH, _INK_DEPTH = 22, 32  # in grey levels below the face; between them lies doubt
_WIDEST_ANGLE = 20  # degrees between the ink seen and the classic one
_LEAST_LIKENESS = 0.5
_LEAST_LEAD = 0.08
_DEGREES_PER_LIKENESS = 60


def read_cells(
    samples: NDArray[np.uint8], raised: NDArray[np.bool_], flat: NDArray[np.bool_], grey: float
) -> NDArray[np.uint8]:
    """Codes `[y, x]`, DOUBTFUL where unsure. `samples` are a lattice's, in colour."""
    height, width = raised.shape
    tiles = samples[APRON:-APRON, APRON:-APRON].reshape(height, SIDE, width, SIDE, 3)
    tiles = tiles.transpose(0, 2, 1, 3, 4)
    codes = np.full(raised.shape, DOUBTFUL, np.uint8)
    if raised.any():
        codes[raised] = _read_raised(_relative(tiles[raised][:, 3:13, 3:13], grey)[0])
    if not raised.all():
        shown = _read_flat(*_relative(tiles[~raised][:, 2:15, 2:15], grey))
        # A coloured number is a cell even if its lines are lost.
        is_number = (shown > 0) & (shown < 7) & _is_coloured(tiles[~raised][:, 3:13, 3:13])
        codes[~raised] = np.where(flat[~raised] | is_number, shown, DOUBTFUL)
    codes[~raised & _is_exploded(tiles)] = MINE
    if not (codes == MINE).any():  # Only a lost game crosses out flags, and it shows mines.
        codes[codes == SAFE] = DOUBTFUL
    return codes


def _relative(
    tiles: NDArray[np.uint8], grey: float
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The tiles less the colour of their face, and that colour."""
    pixels = tiles.astype(np.float32)
    some = pixels[:: 1 + len(pixels) // 500].reshape(-1, 3)
    near = some[abs(some @ _LUMA - grey) < 16]
    face = np.median(near, axis=0) if len(near) else np.full(3, grey, np.float32)
    return pixels - face, face


def _read_raised(tiles: NDArray[np.float32]) -> NDArray[np.uint8]:
    """A flag is red above and black below. A question mark is only black, and means hidden."""
    redness = tiles[..., 0] - tiles[..., 1:].mean(axis=-1)
    is_red = np.count_nonzero(redness[:, :7, 1:-1] > 24, axis=(1, 2)) >= 6
    has_foot = np.count_nonzero((tiles[:, 6:].max(axis=-1) < -40), axis=(1, 2)) >= 2
    is_tinted = np.median(redness, axis=(1, 2)) > 45
    is_flag = is_red & has_foot & ~is_tinted
    is_clearly_red = np.count_nonzero(redness[:, :7, 1:-1] > 40, axis=(1, 2)) >= 4
    return np.select(
        [is_flag, is_clearly_red | _is_coloured(tiles)], [FLAG, DOUBTFUL], HIDDEN
    ).astype(np.uint8)


def _read_flat(tiles: NDArray[np.float32], face: NDArray[np.float32]) -> NDArray[np.uint8]:
    darkness = -(tiles @ _LUMA)
    depth = np.sort(darkness[:, 1:-1, 1:-1].reshape(len(tiles), -1), axis=1)[:, -4]
    glare = np.count_nonzero(darkness[:, 1:-2, 1:-2] < -48, axis=(1, 2))  # a mouse pointer's white
    codes = np.where(depth < _BLANK_DEPTH, 0, DOUBTFUL).astype(np.uint8)
    inked = depth > _INK_DEPTH
    if inked.any():
        codes[inked] = _read_signs(tiles[inked], darkness[inked], depth[inked], face)
    codes[(glare > 8) & (codes != MINE)] = DOUBTFUL
    return codes


def _read_signs(
    tiles: NDArray[np.float32],
    darkness: NDArray[np.float32],
    depth: NDArray[np.float32],
    face: NDArray[np.float32],
) -> NDArray[np.uint8]:
    """Blur and JPEG mix ink with the face, but keep the direction from the one to the other."""
    codes, names, inks = zip(*_SIGNS, strict=True)
    seen, classic = _unit(tiles.sum(axis=(1, 2))), _unit(np.array(inks, np.float32) - face)
    angles = np.degrees(np.arccos(np.clip(seen @ classic.T, -1, 1)))
    shapes = glyphs.likeness(np.clip(darkness / depth[:, None, None] - 0.2, 0, 0.7))
    likeness = shapes[:, [glyphs.NAMES.index(name) for name in names]]
    scores = likeness - angles / _DEGREES_PER_LIKENESS
    is_faint = depth < 0.52 * (face @ _LUMA)
    # Grey and black differ only in depth, and neither may pass for a dark colour.
    is_black, is_grey = ~np.any(inks, axis=1), np.array(codes) == 8
    is_possible = np.where(is_faint[:, None], ~is_black, ~is_grey)
    is_possible &= angles < angles[:, is_black].min(axis=1, keepdims=True) + 6
    scores -= 0.3 * ~is_possible
    rows, best = np.arange(len(tiles)), scores.argmax(axis=1)
    read = np.array(codes, np.uint8)[best]
    runner_up = np.where(np.array(codes) == read[:, None], -np.inf, scores).max(axis=1)
    is_sure = (
        is_possible[rows, best]
        & (angles[rows, best] < _WIDEST_ANGLE)
        & (likeness[rows, best] > np.maximum(_LEAST_LIKENESS, shapes.max(axis=1) - 0.2))
        & (scores[rows, best] - runner_up > _LEAST_LEAD)
    )
    read[read == MINE] = _read_mines(seen[read == MINE])
    return np.where(is_sure, read, np.uint8(DOUBTFUL))


def _read_mines(inks: NDArray[np.float32]) -> NDArray[np.uint8]:
    """A mine crossed out in red is a flag that was wrong."""
    redness = inks[:, 0] - inks[:, 1:].mean(axis=1)
    return np.select([redness < 0.05, redness > 0.12], [MINE, SAFE], DOUBTFUL).astype(np.uint8)


def _is_coloured(tiles: NDArray[Any]) -> NDArray[np.bool_]:
    return np.asarray(np.count_nonzero(np.ptp(tiles, axis=-1) > 60, axis=(1, 2)) > 12)


def _is_exploded(tiles: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Black in the middle, and red all round, even where no cross would pass."""
    rim = tiles[:, :, (2, 5, 14, 11), (11, 2, 5, 14)].astype(np.int16)
    is_red = (rim[..., 0] - rim[..., 1:].max(axis=-1) > 70).all(axis=-1)
    exploded: NDArray[np.bool_] = is_red & (tiles[:, :, 8:11, 8:11].mean(axis=(2, 3, 4)) < 70)
    return exploded


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    unit: NDArray[np.float32] = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
    return unit
