"""Bytes into cells: of 8, 16, 32 or 64 bits in either byte order, or one bit each."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.errors import AmbiguousInputError, InputError
from gridsolve.grid.limits import check_cells
from gridsolve.maze.formats.flat import from_flat
from gridsolve.maze.formats.layers import reshaped
from gridsolve.maze.formats.options import Options, noted
from gridsolve.maze.formats.widths import MARGIN, Candidate, candidate_of, plausible
from gridsolve.maze.model import Maze

DTYPES = "u8, u16, u32 or u64 (i for signed; le or be after it), bit, bit-msb or bit-lsb"
LARGEST_GUESSED_BITS = 1 << 20
_WORDS = {"byte": "u8", "char": "u8", "word": "u16", "short": "i16", "dword": "u32", "int": "i32"}
_WORDS |= {"qword": "u64", "u1": "u8", "u2": "u16", "u4": "u32"}
_WORDS |= {"i1": "i8", "i2": "i16", "i4": "i32"}
_BITS = r"(?:bits?|packed|1)?[-_ ]?(?:(msb|be|big)|(lsb|le|little))?"
_WHOLE = r"([ui]?)(?:int)?(8|16|32|64)(?:_t)?[-_ ]?(le|be)?"


def read_binary(
    data: bytes, options: Options, format: str = "raw", line_bytes: int | None = None
) -> Maze:
    """`line_bytes` is how many stood on each line of a dump."""
    if (options.offset or 0) >= len(data):
        raise InputError(f"--offset {options.offset or 0} is past the end of {len(data)} bytes")
    raw = np.frombuffer(data, np.uint8)[options.offset or 0 :]
    options = replace(options, offset=None)
    if is_bits(options.dtype):
        return noted(_read_bits(raw, options), format)
    if options.dtype is None and (packed := _guess_bits(raw, options)) is not None:
        return noted(packed, format)
    dtype = _widest_dtype(raw, options) if options.dtype is None else _dtype(options.dtype, raw)
    count = len(raw) // dtype.itemsize
    if not count or (len(raw) % dtype.itemsize and not (options.width and options.height)):
        raise InputError(f"{len(raw)} bytes are no whole number of {_name(dtype)} cells")
    cells = _narrowest(raw[: count * dtype.itemsize].view(dtype))
    row = noted(Maze(cells[None]), format)
    world = from_flat(row, options, line_bytes and line_bytes // dtype.itemsize)
    return noted(world, inferred={"dtype": _name(dtype)} if options.dtype is None else {})


def read_words(numbers: NDArray[Any], options: Options) -> Maze:
    """Numbers whose bits are the cells. A number that is wide enough is a row."""
    size = next(size for size in (1, 2, 4, 8) if int(numbers.max()) < 256**size)
    is_lsb = _bit_orders(options.dtype) == ["little"]
    words = numbers.reshape(-1).astype(f"{'<' if is_lsb else '>'}u{size}")
    width = options.width or 0
    if not (int(numbers.max()).bit_length() <= width <= 8 * size):
        if size > 1:
            options = replace(options, dtype="bit-lsb" if is_lsb else "bit-msb")
        return read_binary(words.tobytes(), options, "array")
    bits = np.unpackbits(words.view(np.uint8), bitorder="little" if is_lsb else "big")
    rows = bits.reshape(len(words), -1)
    world = Maze(np.ascontiguousarray(rows[:, :width] if is_lsb else rows[:, -width:]))
    return noted(world, "array", inferred={"dtype": "bit-lsb" if is_lsb else "bit-msb"})


def is_bits(dtype: str | None) -> bool:
    return bool(_bit_orders(dtype))


def _bit_orders(dtype: str | None) -> list[Any]:
    match = re.fullmatch(_BITS, dtype.lower()) if dtype else None
    if match is None:
        return []
    return ["big"] if match[1] else ["little"] if match[2] else ["big", "little"]


def _dtype(text: str, raw: NDArray[np.uint8]) -> np.dtype[Any]:
    """With no byte order, the one that gives smaller numbers."""
    name = text.lower().lstrip("<>|=")
    match = re.fullmatch(_WHOLE, _WORDS.get(name, name))
    if match is None:
        raise InputError(f"--dtype takes {DTYPES}, not {text!r}")
    kind = "i" if name.startswith("int") else match[1] or "u"
    little, big = (np.dtype(f"{order}{kind}{int(match[2]) // 8}") for order in "<>")
    if match[3] or text[0] in "<>":
        return big if match[3] == "be" or text[0] == ">" else little
    sample = raw[: min(len(raw), 1 << 16) // little.itemsize * little.itemsize]
    return min(little, big, key=lambda dtype: np.abs(sample.view(dtype).astype(float)).sum())


def _widest_dtype(raw: NDArray[np.uint8], options: Options) -> np.dtype[Any]:
    """The widest cell whose upper bytes are all zero, or all one for a small negative number."""
    wanted = (options.width or 1) * (options.height or 1) * (options.depth or 1)
    sizes = [size for size in (4, 2) if size * max(wanted, 4) <= len(raw)]
    for size in sizes:
        if options.width and options.height:
            cells = raw[: wanted * size].reshape(-1, size)
        elif len(raw) % size == 0 and (len(raw) // size) % wanted == 0:
            cells = raw.reshape(-1, size)
        else:
            continue
        for order, ordered in (("<", cells), (">", cells[:, ::-1])):
            if kind := _kind_if_padded(ordered):
                return np.dtype(f"{order}{kind}{size}")
    return _stated_dtype(raw, wanted, options)


def _kind_if_padded(cells: NDArray[np.uint8]) -> str | None:
    """`cells` has a row of bytes for each, lowest first."""
    upper = cells[:, max(1, cells.shape[1] // 2) :]
    for part in (slice(64), slice(None)):
        is_zero = not upper[part].any()
        if not is_zero and not (upper[part] == 255 * (cells[part, :1] >> 7)).all():
            return None
    if not cells[:, 0].any():
        return None
    return "u" if is_zero else "i"


def _stated_dtype(raw: NDArray[np.uint8], wanted: int, options: Options) -> np.dtype[Any]:
    """A stated size that divides the bytes exactly also tells how wide a cell is."""
    size, rest = divmod(len(raw), wanted)
    if options.width and options.height and not rest and size in (2, 4, 8) and raw.max() > 1:
        return _dtype(f"u{8 * size}", raw)
    return np.dtype(np.uint8)


def _name(dtype: np.dtype[Any]) -> str:
    order = "" if dtype.itemsize == 1 else "be" if dtype.str[0] == ">" else "le"
    return f"{dtype.kind}{8 * dtype.itemsize}{order}"


def _narrowest(cells: NDArray[Any]) -> NDArray[Any]:
    if cells.itemsize > 1 and cells.min() >= 0 and cells.max() < 256:
        return cells.astype(np.uint8)
    return cells


def _guess_bits(raw: NDArray[np.uint8], options: Options) -> Maze | None:
    """Bytes of many values are packed bits if so they have an outer wall, or the stated size."""
    if len(raw) > LARGEST_GUESSED_BITS or len(np.unique(raw[:4096])) < min(7, len(raw) // 3 + 1):
        return None
    if options.width and options.height:
        cells = options.width * options.height * (options.depth or 1)
        is_packed = cells / 8 <= len(raw) <= cells / 8 + options.height and len(raw) < cells
    else:
        is_packed = any(fit.is_enclosed for fit, _, _ in _bit_readings(raw, options))
    return _read_bits(raw, options) if is_packed else None


def _read_bits(raw: NDArray[np.uint8], options: Options) -> Maze:
    readings = _bit_readings(raw, options)
    if not readings:
        raise AmbiguousInputError(
            f"{8 * len(raw)} bits fill no rectangle: see --width and --height"
        )
    readings.sort(key=lambda reading: (not reading[0].is_enclosed, reading[0].cost))
    best, name, row = readings[0]
    world = from_flat(row, options)
    other = next((reading for reading in readings if reading[1] != name), None)
    if other is None:
        return world
    is_close = other[0].is_enclosed == best.is_enclosed and other[0].cost < best.cost + MARGIN / 2
    warning = f"the bits were read as {name}, but --dtype {other[1]} fits too"
    return noted(world, inferred={"dtype": name}, warnings=(warning,) * is_close)


def _bit_readings(raw: NDArray[np.uint8], options: Options) -> list[tuple[Candidate, str, Maze]]:
    """Each bit order, with rows that run on or that each begin a byte."""
    if options.width and options.height:
        raw = raw[: -(-options.width // 8) * options.height * (options.depth or 1)]
    check_cells(8 * len(raw))
    readings = []
    for order in _bit_orders(options.dtype or "bit"):
        name = "bit-msb" if order == "big" else "bit-lsb"
        bits = np.unpackbits(raw, bitorder=order)
        for row in _bit_rows(bits, options):
            shape = options.width and (row.width // options.width, options.width)
            fits = [candidate_of(row, shape)] if shape else plausible(row, options.depth or 1)
            readings += [(fit, name, row) for fit in fits[:1]]
    return readings


def _bit_rows(bits: NDArray[np.uint8], options: Options) -> list[Maze]:
    width, height = options.width, options.height and options.height * (options.depth or 1)
    if width is None:
        return [Maze(bits[None]), *_without_row_padding(bits)]
    rows = []
    for stride in dict.fromkeys((width, -(-width // 8) * 8)):
        count = height or len(bits) // stride
        if 0 < count * stride <= len(bits) and (height or len(bits) - count * stride < 8):
            cells = bits[: count * stride].reshape(count, stride)[:, :width]
            rows.append(reshaped(Maze(cells), 1, cells.size))
    return rows


def _without_row_padding(bits: NDArray[np.uint8]) -> list[Maze]:
    """For each whole number of bytes to a row, the bits without the columns that are all zero."""
    rows = []
    for stride in range(8, min(len(bits) // 4, 4096) + 1, 8):
        if len(bits) % stride == 0:
            grid = bits.reshape(-1, stride)
            unused = int(grid[:, :-9:-1].any(axis=0).argmax())
            if unused:
                rows.append(Maze(grid[:, :-unused].reshape(1, -1)))
    return rows[:4]
