"""Hostile files, given to the real command in a process with 2 GiB of address space."""

import bz2
import gzip
import io
import lzma
import os
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from gridsolve import LimitError
from gridsolve.mines import Board, load

CAPPED_COMMAND = (
    "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30));"
    "from gridsolve.cli.main import run; sys.exit(run(sys.argv[1:]))"
)


def bomb(compress):
    """3 GB, as one small member many times."""
    return compress(b"?" * 10**6) * 3000


def png_claiming(side):
    chunks = [b"IHDR" + struct.pack(">II5B", side, side, 1, 0, 0, 0, 0), b"IDAT", b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def jpeg_claiming(side):
    file = io.BytesIO()
    Image.new("RGB", (16, 16)).save(file, "JPEG")
    before, marker, after = file.getvalue().partition(b"\xff\xc0")
    return before + marker + after[:3] + struct.pack(">HH", side, side) + after[7:]


def npy_claiming(side):
    header = repr({"descr": "|u1", "fortran_order": False, "shape": (side, side)}).encode()
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header


HOSTILE = {
    "gz": (lambda: bomb(gzip.compress), "--max-bytes"),
    "xz": (lambda: bomb(lzma.compress), "--max-bytes"),
    "bz2": (lambda: bomb(bz2.compress), "--max-bytes"),
    "png": (lambda: png_claiming(2**31 - 1), "pixels"),
    "png just under the limit on cells": (lambda: png_claiming(15_800), "pixels"),
    "jpeg": (lambda: jpeg_claiming(15_800), "pixels"),
    "npy": (lambda: npy_claiming(10**9), "--max-cells"),
    "mine": (lambda: b"999999999x999999999x5\nHH", "--max-cells"),
    "mbf": (lambda: b"\xff\xff\xff\xff\0\0", "binary"),
    "tatham": (lambda: b"15000x15000:0,0,u00", "hex digits"),
    "puzzlink": (lambda: b"mines/15000/15000/z", "too short"),
    "brackets": (lambda: b"[" * 200_000, "nested"),
    "one line": (lambda: b"1,a " * 25_000_000, "characters long"),
}


@pytest.mark.memory_cap
@pytest.mark.parametrize("name", HOSTILE)
def test_refused_in_one_line(name):
    make, complaint = HOSTILE[name]
    done = subprocess.run(
        [sys.executable, "-c", CAPPED_COMMAND, "mines", "solve", "-", "--max-bytes", "200000000"],
        input=make(),
        capture_output=True,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
        check=False,
    )
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)
    assert complaint in done.stderr.decode()


@pytest.mark.parametrize("read", [lambda: load(b"1?\n"), lambda: Board.parse("1?")])
def test_want_of_memory_is_an_error_of_the_library(monkeypatch, read):
    def exhausted(*arguments):
        raise MemoryError

    monkeypatch.setattr("gridsolve.mines.formats.symbols.translate", exhausted)
    with pytest.raises(LimitError, match="memory"):
        read()
