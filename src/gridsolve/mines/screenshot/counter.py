"""The three red seven-segment digits above the left of a board: the mines not yet flagged."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gridsolve.mines.screenshot.lattice import Lattice

# Where each segment's middle is in a digit's box (x, y from 0 to 1), clockwise from the top, then
# the bar. The last two points lie inside the loops of an 8, and are never lit.
_POINTS = (
    *((0.5, 0.1), (0.82, 0.3), (0.82, 0.7), (0.5, 0.9), (0.18, 0.7), (0.18, 0.3), (0.5, 0.5)),
    *((0.5, 0.3), (0.5, 0.7)),
)
_LIT_SEGMENTS = {
    **{"012345": "0", "12": "1", "01346": "2", "01236": "3", "1256": "4", "02356": "5"},
    **{"023456": "6", "012": "7", "0123456": "8", "012356": "9", "6": "-"},
}
_SAMPLES_PER_CELL = 32
_LIT, _UNLIT = 0.76, 0.66  # shares of the brightest red; between them lies doubt


def read_counter(picture: Image.Image, lattice: Lattice) -> int | None:
    """None unless every segment is clearly lit or clearly not."""
    pitch = lattice.x.pitch
    left, top = lattice.x.start - pitch / 2, lattice.y.start - 4 * pitch
    box = (
        max(0, left),
        max(0, top),
        min(picture.width, left + 4 * pitch),
        lattice.y.start - pitch / 3,
    )
    if box[3] - box[1] < pitch or box[2] <= box[0]:
        return None
    size = [round((box[at + 2] - box[at]) * _SAMPLES_PER_CELL / pitch) for at in (0, 1)]
    pixels = np.asarray(picture.resize((size[0], size[1]), Image.Resampling.BICUBIC, box))
    panel = _panel(pixels)
    return None if panel is None else _number(panel)


def _panel(pixels: NDArray[np.uint8]) -> NDArray[np.uint8] | None:
    """The red channel of the rectangle that holds only black and red."""
    is_dark = pixels[..., 1:].max(axis=-1) < 75
    rows = _longest_run(is_dark.sum(axis=1) > 1.7 * _SAMPLES_PER_CELL)
    if rows.stop - rows.start < _SAMPLES_PER_CELL:
        return None
    panel = pixels[rows, _longest_run(is_dark[rows].mean(axis=0) > 0.7), 0]
    return panel if 1.4 < panel.shape[1] / panel.shape[0] < 2.1 else None


def _longest_run(flags: NDArray[np.bool_]) -> slice:
    runs = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).tolist()
    return slice(*max(runs, key=lambda run: run[1] - run[0], default=(0, 0)))


def _number(panel: NDArray[np.uint8]) -> int | None:
    height, width = panel.shape
    reds = np.zeros((3, len(_POINTS)))
    for digit in range(3):
        for point, (across, down) in enumerate(_POINTS):
            x, y = int((digit + across) * width / 3), int(down * height)
            patch = panel[max(0, y - 2) : y + 3, max(0, x - 2) : x + 3]
            is_upright = across != 0.5
            reds[digit, point] = patch.mean(axis=0 if is_upright else 1).max()
    shares = reds / max(reds.max(), 150)
    if ((shares > _UNLIT) & (shares < _LIT)).any():
        return None
    lit = ("".join(map(str, np.flatnonzero(digit > _LIT))) for digit in shares)
    text = "".join(_LIT_SEGMENTS.get(segments, "?") for segments in lit)
    return int(text) if text.removeprefix("-").isdigit() and text != "999" else None
