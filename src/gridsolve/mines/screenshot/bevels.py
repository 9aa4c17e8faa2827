"""What the edges of a cell look like in the classic skin, at 16 samples to a cell.

A hidden cell is raised: light along its top and left, dark along its bottom and right. An open
cell is flat, with a dark line along its top and left.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

SIDE = 16
APRON = SIDE // 2  # samples taken beyond the outermost cells

_ALONG = slice(3, 13)  # the part of an edge that is clear of the corners
# The least differences from the face, in grey levels.
_LIGHT, _DARK, _DEEP, _LINE, _OFF_FACE = 17, 14, 50, 9, 28


class Profiles(NamedTuple):
    """Each is `[y, x, sample]`: the grey across a cell and its apron, less the face's."""

    across: NDArray[np.float32]
    down: NDArray[np.float32]


def profiles_of(samples: NDArray[np.uint8], face: float) -> Profiles:
    relief = np.clip(samples.astype(np.float32) - face, -64, 64)
    return Profiles(_across(relief), _across(relief.T).transpose(1, 0, 2))


def raised_and_flat(profiles: Profiles) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The cells that look hidden, and those that look open. What is no cell is neither."""
    raised = _is_raised(profiles.across) & _is_raised(profiles.down)
    return raised, _is_flat(profiles.across) & _is_flat(profiles.down)


def lenient_raised_and_flat(profiles: Profiles) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Inside a known grid, one clear direction will do: shrinking can drop a thin edge."""
    raised, flat = np.zeros((2, *profiles.across.shape[:2]), bool)
    for clear, other in (profiles, profiles[::-1]):
        raised |= _is_raised(clear) & (_is_lit(other) | (_is_shaded(other) & ~_is_flat(other)))
        flat |= _is_flat(clear) & (
            _is_flat(other) | (_is_bare(other) & (_darkest(other, 14, 15) > -_OFF_FACE))
        )
    return raised, flat & ~raised


def has_edges(profile: NDArray[np.float32]) -> NDArray[np.bool_]:
    return _is_raised(profile) | _is_flat(profile)


def fit_at_shifts(profile: NDArray[np.float32], reach: int) -> NDArray[np.float32]:
    """`[y, x, shift]`: how sharply each cell's edges would fit if moved by -reach to reach."""

    def at(sample: int) -> NDArray[np.float32]:
        return profile[..., APRON + sample - reach : APRON + sample + reach + 1]

    raised = (at(0) + at(1) - at(14) - at(15)) / 6 + (at(0) - at(15)) / 4 - abs(at(3)) / 4
    flat = -at(0) - np.maximum(at(1), -at(1) / 2) - abs(at(2)) - abs(at(14))
    fit: NDArray[np.float32] = np.maximum(np.maximum(raised, flat), 0)
    return fit


def _across(relief: NDArray[np.float32]) -> NDArray[np.float32]:
    bands = relief[APRON:-APRON].reshape(-1, SIDE, relief.shape[1])[:, _ALONG].mean(axis=1)
    return sliding_window_view(bands, SIDE + 2 * APRON, axis=1)[:, ::SIDE]


def _lightest(profile: NDArray[np.float32], start: int, stop: int) -> NDArray[np.float32]:
    return np.asarray(profile[..., APRON + start : APRON + stop].max(axis=-1))


def _darkest(profile: NDArray[np.float32], start: int, stop: int) -> NDArray[np.float32]:
    return np.asarray(profile[..., APRON + start : APRON + stop].min(axis=-1))


def _is_lit(profile: NDArray[np.float32]) -> NDArray[np.bool_]:
    """White hardly shows on a light face, but then the shade is deep."""
    light = _lightest(profile, 0, 3)
    return (light > _LIGHT) | ((light > -_LINE) & (_lightest(profile, 14, 16) < -_DEEP))


def _is_shaded(profile: NDArray[np.float32]) -> NDArray[np.bool_]:
    return _darkest(profile, 13, 16) < -_DARK


def _is_raised(profile: NDArray[np.float32]) -> NDArray[np.bool_]:
    return _is_lit(profile) & _is_shaded(profile) & (_darkest(abs(profile), 2, 14) < _OFF_FACE)


def _is_bare(profile: NDArray[np.float32]) -> NDArray[np.bool_]:
    """The face shows just inside both edges."""
    near, far = _lightest(profile, 0, 4), _lightest(profile, 12, 15)
    return (near < _LIGHT) & (near > -_OFF_FACE) & (np.abs(far) < _OFF_FACE)


def _is_flat(profile: NDArray[np.float32]) -> NDArray[np.bool_]:
    beside = _lightest(profile, 1, 4).clip(max=0)
    return (_darkest(profile, -1, 2) + _LINE < beside) & _is_bare(profile)
