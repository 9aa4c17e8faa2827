"""Boards as people have them."""

import numpy as np

from gridsolve.grid.errors import InputError
from gridsolve.grid.source import read_source
from gridsolve.mines.board import from_reading
from gridsolve.mines.formats.reading import Reading

_TABLE = bytearray([255]) * 256
for _symbols, _code in zip("0 |1|2|3|4|5|6|7|8|?9Hx|*ABm|F|s".split("|"), range(13), strict=True):
    for _symbol in _symbols:
        _TABLE[ord(_symbol)] = _code


def load(source, *, total=None, format=None, legend=None):
    rows = read_source(source).data.replace(b"/", b"\n").splitlines()
    if rows[0].count(b"x") == 2 and rows[0].replace(b"x", b"").isdigit():
        stated = int(rows.pop(0).split(b"x")[2])
        total = stated if total is None else total
    if len(set(map(len, rows))) != 1:
        raise InputError("ragged rows")
    cells = np.frombuffer(b"".join(rows).translate(_TABLE), np.uint8).reshape(len(rows), -1)
    if cells.max() > 12:
        raise InputError("unknown character")
    return from_reading(Reading(cells, "plain"), total)


def parse(text, **options):
    return load(text.encode(), **options)
