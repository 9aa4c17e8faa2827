"""Game IDs of Mines in Simon Tatham's puzzle collection: `9x9:4,4,m00b7...`."""

import re

import numpy as np

from gridsolve.grid.cells import check_cell
from gridsolve.grid.errors import InputError
from gridsolve.mines.formats.dealt import check_size, dealt
from gridsolve.mines.formats.reading import Given, Reading

_SIZE = r"(?ai)(?<![0-9])([0-9]{1,9})x([0-9]{1,9})(?:n[0-9]{1,9})?[a-z]?"
_ID = _SIZE + r"(?::|%3A)(?:([0-9]{1,9}),([0-9]{1,9}),|(?=[mur][0-9a-f]))([mur]?)(\w*)"
_SEED = _SIZE + r"(?:#|%23)[0-9]"
_REACH = 2000


def is_game_id(text: str) -> bool:
    opening = text[:_REACH]
    is_alone = len(text.split(None, 1)) == 1 and "n" in opening
    return bool(re.search(_ID, opening) or (is_alone and re.search(_SEED, opening)))


def read_game_id(text: str, given: Given) -> Reading:
    match = re.search(_ID, text)
    if match is None or match[5].lower() == "r":
        raise InputError(
            "this Tatham ID holds no layout: click once in the game, then copy Game > Specific"
        )
    width, height = int(match[1]), int(match[2])
    check_size(width, height)
    cells, digits = width * height, match[6]
    if len(digits) != -(-cells // 4) or not re.fullmatch(r"[0-9a-fA-F]+", digits):
        raise InputError(f"a Tatham ID of {width} x {height} ends in {-(-cells // 4)} hex digits")
    bitmap = bytes.fromhex(digits + "0" * (len(digits) % 2))
    if match[5].lower() == "m":
        bitmap = _unmasked(bitmap, cells)
    mines = np.unpackbits(np.frombuffer(bitmap, np.uint8), count=cells).reshape(height, width)
    if match[3] is None:
        return dealt(mines.astype(bool))
    x, y = check_cell((int(match[3]), int(match[4])), mines.shape, "the first click")
    return dealt(mines.astype(bool), (x, y))


def _unmasked(bitmap: bytes, bits: int) -> bytes:
    """Each half was masked with a hash of the other. Undo the second, then the first."""
    first, second = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    second = _masked(second, first)
    second = second[:-1] + bytes([second[-1] & (0xFF << (-bits % 8))])
    return _masked(first, second) + second


def _masked(data: bytes, seed: bytes) -> bytes:
    import hashlib

    seeded = hashlib.sha1(seed, usedforsecurity=False)
    mask = bytearray()
    while len(mask) < len(data):
        block = seeded.copy()
        block.update(str(len(mask) // seeded.digest_size).encode())
        mask += block.digest()
    return bytes(byte ^ key for byte, key in zip(data, mask, strict=False))
