"""The board's grid: grown from a seed while the cells look like cells, and refitted as it grows."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gridsolve.grid.clock import checkpoint
from gridsolve.mines.screenshot import bevels
from gridsolve.mines.screenshot.bevels import APRON, SIDE
from gridsolve.mines.screenshot.seeds import FACE_GREYS, Seed, find_seeds

_SEED_CELLS = 4
_SMALLEST_SIDE = 3
_MOST_SEEDS = 150
_MOST_ROUNDS = 24
_OPEN_CELL_WORTH = 0.25  # Any table has lines; few things but a board have raised squares.


class Axis(NamedTuple):
    start: float  # in pixels
    pitch: float
    cells: int

    @property
    def stop(self) -> float:
        return self.start + self.pitch * self.cells

    def part(self, first: int, stop: int) -> "Axis":
        """Cells `first` to `stop`, which may lie beyond either end."""
        return Axis(self.start + first * self.pitch, self.pitch, stop - first)


class Lattice(NamedTuple):
    x: Axis
    y: Axis
    face: int  # the grey of a cell

    def covers(self, x: float, y: float) -> bool:
        return self.x.start <= x <= self.x.stop and self.y.start <= y <= self.y.stop

    def widened(self, columns: int, rows: int) -> "Lattice":
        x, y = self.x, self.y
        return Lattice(
            x.part(-columns, x.cells + columns), y.part(-rows, y.cells + rows), self.face
        )

    def samples(self, picture: Image.Image) -> NDArray[np.uint8]:
        """The picture at 16 samples to a cell, with an apron. Beyond its edges it is bare."""
        spans = [
            (axis.start - axis.pitch * APRON / SIDE, axis.stop + axis.pitch * APRON / SIDE)
            for axis in (self.x, self.y)
        ]
        (left, right), (top, bottom) = spans
        x, y = math.floor(left), math.floor(top)
        bare = (self.face,) * len(picture.getbands())
        part = Image.new(picture.mode, (math.ceil(right) - x, math.ceil(bottom) - y), bare)
        part.paste(picture, (-x, -y))
        size = self.x.cells * SIDE + 2 * APRON, self.y.cells * SIDE + 2 * APRON
        box = left - x, top - y, right - x, bottom - y
        return np.asarray(part.resize(size, Image.Resampling.BICUBIC, box))

    def profiles(self, grey: Image.Image) -> bevels.Profiles:
        return bevels.profiles_of(self.samples(grey), self.face)


def find_lattices(grey: Image.Image) -> list[Lattice]:
    """The grids of cells in a picture, the most like a board first."""
    found: list[tuple[float, Lattice]] = []
    tried = 0
    for seed in find_seeds(grey):
        if any(_is_within(seed, lattice) for _, lattice in found):
            continue
        checkpoint()
        lattice = _grown(grey, seed)
        if lattice is not None:
            raised, flat = bevels.lenient_raised_and_flat(lattice.profiles(grey))
            if (raised | flat).mean() > 0.5:
                found.append((raised.sum() + _OPEN_CELL_WORTH * flat.sum(), lattice))
        tried += 1
        if tried == _MOST_SEEDS:
            break
    ranked = [lattice for _, lattice in sorted(found, reverse=True)]
    return [one for at, one in enumerate(ranked) if not any(_overlap(one, b) for b in ranked[:at])]


def _is_within(seed: Seed, lattice: Lattice) -> bool:
    return seed.pitch > 0.8 * lattice.x.pitch and lattice.widened(1, 1).covers(seed.x, seed.y)


def _overlap(one: Lattice, other: Lattice) -> bool:
    pairs = (one.x, other.x), (one.y, other.y)
    return all(max(a.start, b.start) + a.pitch / 2 < min(a.stop, b.stop) for a, b in pairs)


def _grown(grey: Image.Image, seed: Seed) -> Lattice | None:
    lattice = _sown(grey, seed)
    sizes = set()
    for _ in range(_MOST_ROUNDS):
        if lattice is None:
            return None
        size = lattice.x.cells, lattice.y.cells
        if size in sizes:
            return lattice if min(size) >= _SMALLEST_SIDE else None
        sizes.add(size)
        lattice = _extended(grey, _refitted(grey, lattice))
    return None


def _sown(grey: Image.Image, seed: Seed) -> Lattice | None:
    """A few cells round the seed, shifted to where their edges fit best."""
    half = seed.pitch * _SEED_CELLS / 2
    x, y = (Axis(middle - half, seed.pitch, _SEED_CELLS) for middle in (seed.x, seed.y))
    samples = Lattice(x, y, 0).samples(grey)
    greys = np.convolve(np.bincount(samples.ravel(), minlength=256), np.ones(5), "same")
    face = FACE_GREYS[0] + int(greys[slice(*FACE_GREYS)].argmax())
    face = int(np.median([face, *samples[abs(samples.astype(np.int16) - face) < 5]]))
    axes = []
    for axis, profile in zip((x, y), bevels.profiles_of(samples, face), strict=True):
        shift = int(bevels.fit_at_shifts(profile, APRON).sum(axis=(0, 1)).argmax()) - APRON
        axes.append(axis._replace(start=axis.start + shift * axis.pitch / SIDE))
    lattice = Lattice(axes[0], axes[1], face)
    raised, flat = bevels.raised_and_flat(lattice.profiles(grey))
    return lattice if np.count_nonzero(raised | flat) >= _SEED_CELLS else None


def _refitted(grey: Image.Image, lattice: Lattice) -> Lattice:
    profiles = lattice.profiles(grey)
    is_cell = np.logical_or(*bevels.raised_and_flat(profiles))[..., None]
    across, down = (bevels.fit_at_shifts(profile, 3) * is_cell for profile in profiles)
    x, y = _fitted(lattice.x, across.sum(axis=0)), _fitted(lattice.y, down.sum(axis=1))
    return Lattice(x, y, lattice.face)


def _fitted(axis: Axis, fits: NDArray[np.float32]) -> Axis:
    """The straight line through the best shift of each column (or row) of cells."""
    peaks = fits.max(axis=1)
    used = np.flatnonzero(peaks > 0)
    if len(used) < 2:
        return axis
    weights = np.maximum(fits[used] - 0.4 * peaks[used, None], 0)
    shifts = weights @ (np.arange(fits.shape[1]) - fits.shape[1] // 2) / weights.sum(axis=1)
    slope, offset = np.polyfit(used + 0.5, shifts * axis.pitch / SIDE, 1, w=np.sqrt(peaks[used]))
    return Axis(axis.start + float(offset), axis.pitch + float(slope), axis.cells)


def _extended(grey: Image.Image, lattice: Lattice) -> Lattice | None:
    """Only a little way at a time, since a small error in the pitch adds up."""
    columns, rows = (max(2, axis.cells // 2) for axis in (lattice.x, lattice.y))
    wide = lattice.widened(columns, rows)
    profiles = wide.profiles(grey)
    is_cell = np.logical_or(*bevels.raised_and_flat(profiles))
    blocks = is_cell[:-1, :-1] & is_cell[1:, :-1] & is_cell[:-1, 1:] & is_cell[1:, 1:]
    corners = np.argwhere(blocks)
    if not len(corners):
        return None
    top, left = corners[abs(corners + 1 - np.array(is_cell.shape) / 2).sum(axis=1).argmin()]
    left, right, top, bottom = _rectangle(is_cell, profiles, int(left), int(top))
    return Lattice(wide.x.part(left, right), wide.y.part(top, bottom), lattice.face)


def _rectangle(
    is_cell: NDArray[np.bool_], profiles: bevels.Profiles, left: int, top: int
) -> tuple[int, int, int, int]:
    """Grown from a 2 x 2 block, a column or a row at a time.

    A few whole cells make a column, since a window may cover the rest. So do row lines along half
    of it, since its own line may be too thin to show.
    """
    across, down = map(bevels.has_edges, profiles)

    def is_side(lined: NDArray[np.bool_], rows: slice, columns: slice) -> bool:
        cells = is_cell[rows, columns]
        is_lined = np.count_nonzero(lined[rows, columns]) >= max(3, cells.size / 2)
        return bool(is_lined or np.count_nonzero(cells) >= max(2, cells.size / 5))

    right, bottom = left + 2, top + 2
    before = None
    while before != (left, right, top, bottom):
        before = left, right, top, bottom
        left -= is_side(down, slice(top, bottom), slice(max(0, left - 1), left))
        right += is_side(down, slice(top, bottom), slice(right, right + 1))
        top -= is_side(across, slice(max(0, top - 1), top), slice(left, right))
        bottom += is_side(across, slice(bottom, bottom + 1), slice(left, right))
    return left, right, top, bottom
