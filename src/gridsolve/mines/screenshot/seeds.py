"""Places in a picture where grey repeats at one pitch both across and down."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from gridsolve.grid.clock import checkpoint

FACE_GREYS = 160, 244  # the darkest and the lightest that a cell's face may be

_STEP = 32
_WINDOW = 2 * _STEP
_PITCHES = np.arange(7, 22)  # Larger cells are found in the picture halved, and halved again.
_STEEPEST = 24  # A window's frame must not outweigh the faint lines between open cells.
_LEAST_GREY_SHARE = 0.25
_LEAST_STRENGTH = 0.25


class Seed(NamedTuple):
    strength: float
    x: float
    y: float
    pitch: float


def find_seeds(grey: Image.Image) -> list[Seed]:
    """The strongest first."""
    seeds: list[Seed] = []
    shrink = 1
    while min(grey.size) >= _STEP:
        pixels = np.asarray(grey)
        for top in range(0, max(1, grey.height - _STEP), _STEP):
            checkpoint()
            for strength, x, pitch in _seeds_in_strip(pixels[top : top + _WINDOW]):
                y = (top + min(top + _WINDOW, grey.height)) / 2
                seeds.append(Seed(strength, x * shrink, y * shrink, pitch * shrink))
        grey, shrink = grey.reduce(2), shrink * 2
    return sorted(seeds, reverse=True)


def _seeds_in_strip(strip: NDArray[np.uint8]) -> Iterator[tuple[float, float, float]]:
    height, width = strip.shape
    padding = (0, _WINDOW + 1 - height), (0, -width % _STEP + 1 + _STEP * (width <= _STEP))
    pixels = np.pad(strip, padding, mode="edge").astype(np.int16)
    here = pixels[:-1, :-1]
    is_face = (here >= FACE_GREYS[0]) & (here <= FACE_GREYS[1])
    grey_share = _windows(is_face.mean(axis=0)).mean(axis=1)
    chosen = np.flatnonzero(grey_share > _LEAST_GREY_SHARE)
    if not len(chosen):
        return
    across = _windows(np.minimum(abs(pixels[:-1, 1:] - here), _STEEPEST).sum(axis=0))
    blocks = np.minimum(abs(pixels[1:, :-1] - here), _STEEPEST).reshape(_WINDOW, -1, _STEP).sum(2)
    down = (blocks[:, :-1] + blocks[:, 1:]).T
    echo = np.minimum(_autocorrelation(across[chosen]), _autocorrelation(down[chosen]))
    before, at, after = (echo[:, _PITCHES + shift] for shift in (-1, 0, 1))
    is_peak = (at >= before) & (at > after) & (at > _LEAST_STRENGTH)
    for row, column in np.argwhere(is_peak):
        low, peak, high = before[row, column], at[row, column], after[row, column]
        pitch = _PITCHES[column] + (high - low) / (2 * (2 * peak - low - high))
        left = chosen[row] * _STEP
        yield float(peak), (left + min(left + _WINDOW, width)) / 2, float(pitch)


def _windows(profile: NDArray[np.generic]) -> NDArray[np.float64]:
    return sliding_window_view(profile.astype(np.float64), _WINDOW)[::_STEP]


def _autocorrelation(profiles: NDArray[np.generic]) -> NDArray[np.float64]:
    """Of each row, smoothed so that a pitch between two whole pixels still gives one peak."""
    values = profiles.astype(np.float64)
    values = values[:, :-1] + values[:, 1:]
    values -= values.mean(axis=1, keepdims=True)
    power = abs(np.fft.rfft(values, 2 * _WINDOW)) ** 2
    sums = np.fft.irfft(power)[:, :_STEP] / (_WINDOW - 1 - np.arange(_STEP))
    flat = _WINDOW**2 / 4  # Less variation than this is noise.
    scaled: NDArray[np.float64] = sums / (sums[:, :1] + flat)
    return scaled
