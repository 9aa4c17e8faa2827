"""The shapes that an open cell may show, and how like them a patch of ink is.

Shapes are compared after each is centred and stretched to the same spread, so that neither the
typeface's size nor its width matters.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

# Strokes through points on a 10 x 10 square, each point two digits: x, then y.
_STROKES = {
    "1": ("22 50 59, 19 99", "22 50 59", "12 50 59, 09 99", "31 50 59, 19 89"),
    "2": ("02 20 70 92 93 07 09 99", "11 30 70 82 84 19 99", "01 10 80 91 93 74 25 06 09 99"),
    "3": ("00 80 91 93 74 34, 74 96 98 89 09", "11 30 60 82 64 44, 64 96 97 69 29 08"),
    "4": ("30 04 94, 70 79", "69 60 06 96", "79 70 50 06 96", "10 05 95, 80 89"),
    "5": ("90 00 04 74 95 98 79 09", "80 20 14 63 95 97 69 29 08"),
    "6": ("80 20 01 08 19 89 98 95 84 04", "81 60 30 03 07 39 69 97 96 64 34 05"),
    "7": ("00 90 92 49", "00 90 39"),
    "8": (
        "10 80 91 93 84 14 03 01 10, 14 05 08 19 89 98 95 84",
        "30 60 82 64 34 12 30, 34 06 07 39 69 97 96 64",
    ),
    "?": ("12 20 70 82 83 45 46, 49 59",),
    "*": ("",),
}
NAMES = "".join(_STROKES)

_POINTS = np.linspace(-2, 2, 12)  # in standard deviations from the centre
_CANVAS = 48


def likeness(inks: NDArray[np.float32]) -> NDArray[np.float32]:
    """`[patch, glyph]`: the correlation of each patch `inks[patch, y, x]` with each of NAMES."""
    shapes = _normalised(inks)
    return np.stack([(shapes @ forms.T).max(axis=1) for forms in _forms()], axis=1)


def _normalised(inks: NDArray[np.float32]) -> NDArray[np.float32]:
    down, across = _sampler(inks.sum(axis=2)), _sampler(inks.sum(axis=1))
    shapes = (down @ inks @ across.transpose(0, 2, 1)).reshape(len(inks), len(_POINTS) ** 2)
    shapes -= shapes.mean(axis=1, keepdims=True)
    unit: NDArray[np.float32] = shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-6)
    return unit


def _sampler(masses: NDArray[np.float32]) -> NDArray[np.float32]:
    """`[patch, point, sample]`: Gaussian weights that take a patch to the common points."""
    places = np.arange(masses.shape[1])
    shares = masses / (masses.sum(axis=1, keepdims=True) + 1e-6)
    centre = (shares @ places)[:, None]
    spread = np.sqrt((shares * (places - centre) ** 2).sum(axis=1, keepdims=True)) + 0.05
    distance = (places - centre)[:, None, :] / spread[:, None] - _POINTS[:, None]
    weights: NDArray[np.float32] = np.exp(-((distance / 0.3) ** 2)).astype(np.float32)
    return weights


@cache
def _forms() -> list[NDArray[np.float32]]:
    return [
        _normalised(np.stack([_drawn(form, weight) for form in forms for weight in (4, 8)]))
        for forms in _STROKES.values()
    ]


def _drawn(form: str, weight: int) -> NDArray[np.float32]:
    picture = Image.new("L", (_CANVAS, _CANVAS))
    pen = ImageDraw.Draw(picture)
    for stroke in filter(None, form.split(",")):
        points = [(9 + 3.3 * int(at[0]), 9 + 3.3 * int(at[1])) for at in stroke.split()]
        pen.line(points, 255, weight, joint="curve")
    if not form:  # A mine: a ball with spikes.
        pen.circle((24, 24), 11 + weight / 2, 255)
        pen.line([(24, 5), (24, 43), (24, 24), (5, 24), (43, 24)], 255, 3)
    return np.asarray(picture.filter(ImageFilter.GaussianBlur(1)), np.float32)
