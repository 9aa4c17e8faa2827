"""gzip, zlib, xz, bzip2 and zstd, unpacked without ever holding more than the limit."""

import io
from collections.abc import Iterator

from gridsolve.grid.clock import checkpoint
from gridsolve.grid.errors import GridsolveError, InputError
from gridsolve.grid.limits import check_bytes

PIECE = 1 << 22
# Past this size the output is first measured, not kept, so that a bomb costs no memory.
KEEP_UNMEASURED = 1 << 27
MAGIC = {"gzip": b"\x1f\x8b\x08", "xz": b"\xfd7zXZ\x00", "zstd": b"\x28\xb5\x2f\xfd"}
BZIP2_BLOCK = b"1AY&SY"


def compression_of(data: bytes) -> str | None:
    """The method whose magic number opens `data`. zlib has none: see `may_be_zlib`."""
    if data.startswith(b"BZh") and data[4:10] == BZIP2_BLOCK:
        return "bzip2"
    return next((method for method, magic in MAGIC.items() if data.startswith(magic)), None)


def may_be_zlib(data: bytes) -> bool:
    """Whether `data` opens with a valid zlib header, as one random start in 500 also does."""
    return len(data) > 6 and data[0] & 0x8F == 8 and int.from_bytes(data[:2]) % 31 == 0


def decompress(data: bytes, method: str) -> bytes:
    size = 0
    kept = []
    for piece in _pieces(data, method):
        size += len(piece)
        check_bytes(size)
        if size <= KEEP_UNMEASURED:
            kept.append(piece)
    if size <= KEEP_UNMEASURED:
        return b"".join(kept)
    kept.clear()
    whole = io.BytesIO()
    whole.writelines(_pieces(data, method))
    return whole.getvalue()


def _pieces(data: bytes, method: str) -> Iterator[bytes]:
    try:
        for piece in _UNPACKERS[method](data):
            checkpoint()
            yield piece
    except (GridsolveError, MemoryError):
        raise
    except Exception as error:  # Each library has its own error type for damaged data.
        raise InputError(f"the {method} data is damaged or cut short: {error}") from None


def _drain(stream: io.BufferedIOBase) -> Iterator[bytes]:
    with stream:
        while piece := stream.read(PIECE):
            yield piece


def _gzip(data: bytes) -> Iterator[bytes]:
    import gzip

    return _drain(gzip.GzipFile(fileobj=io.BytesIO(data)))


def _xz(data: bytes) -> Iterator[bytes]:
    import lzma

    return _drain(lzma.LZMAFile(io.BytesIO(data)))


def _bzip2(data: bytes) -> Iterator[bytes]:
    import bz2

    return _drain(bz2.BZ2File(io.BytesIO(data)))


def _zlib(data: bytes) -> Iterator[bytes]:
    import zlib

    stream = zlib.decompressobj()
    step = PIECE // 1024  # Deflate grows data at most about a thousandfold.
    for start in range(0, len(data), step):
        yield stream.decompress(data[start : start + step])
        if stream.eof:
            return
    raise EOFError("it ends before its end marker")


def _zstd(data: bytes) -> Iterator[bytes]:
    import zstandard

    # A stream reader would take a frame that is cut short for a whole one.
    unpacker = zstandard.ZstdDecompressor()
    frame = unpacker.decompressobj()
    step = PIECE // 8192  # Four bytes of zstd can stand for 128 KiB.
    for start in range(0, len(data), step):
        rest = data[start : start + step]
        while rest:
            if frame.eof:
                frame = unpacker.decompressobj()
            yield frame.decompress(rest)
            rest = frame.unused_data if frame.eof else b""
    if not frame.eof:
        raise EOFError("it ends before its end marker")


_UNPACKERS = {"gzip": _gzip, "xz": _xz, "bzip2": _bzip2, "zlib": _zlib, "zstd": _zstd}
