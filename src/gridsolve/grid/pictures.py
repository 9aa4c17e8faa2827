"""Picture files into pixels, within the limits."""

import io
import warnings
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from gridsolve.grid.errors import GridsolveError, InputError
from gridsolve.grid.limits import check_cells

if TYPE_CHECKING:
    from PIL.Image import Image


def picture_format(data: bytes) -> str | None:
    """Pillow's name for the format that `data` opens with, found without importing Pillow."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "PNG"
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if data.startswith((b"GIF87a", b"GIF89a")):
        return "GIF"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "WEBP"
    if data.startswith(b"BM") and data[6:10] == bytes(4):
        return "BMP"
    if data.startswith((b"II*\x00\x08", b"MM\x00*")):
        return "TIFF"
    return None


def open_picture(data: bytes) -> "Image":
    """The decoded picture, in its own mode and the way up that its camera meant."""
    from PIL import Image, ImageOps

    name = picture_format(data)
    if name is None:
        raise InputError("this is not a PNG, JPEG, GIF, WebP, BMP or TIFF picture")
    Image.preinit()
    if name not in Image.OPEN:
        Image.init()
    try:
        with warnings.catch_warnings(action="ignore"):
            # Not Image.open: its own size limit is lower than ours, and global to the process.
            picture = Image.OPEN[name][0](io.BytesIO(data), "")
            check_cells(*picture.size)
            picture.load()
            if name == "JPEG":
                ImageOps.exif_transpose(picture, in_place=True)
    except (GridsolveError, MemoryError):
        raise
    except Exception as error:  # Decoders fail in many ways on damaged files.
        raise InputError(f"the {name} picture is damaged: {error}") from None
    return picture


def rgb_pixels(picture: "Image", behind: str = "white") -> NDArray[np.uint8]:
    """Pixels `[y, x, channel]` as they are seen: what is transparent shows the colour `behind`."""
    from PIL import Image

    if picture.mode.startswith("I;16"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        backdrop = Image.new("RGBA", picture.size, behind)
        picture = Image.alpha_composite(backdrop, picture.convert("RGBA"))
    return np.asarray(picture.convert("RGB"))
