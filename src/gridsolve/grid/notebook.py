"""Whatever has a picture shows it in a notebook."""

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from PIL.Image import Image


class _HasPicture(Protocol):
    def picture(self) -> "Image": ...


class ShownInNotebook:
    __slots__ = ()

    def _repr_png_(self: _HasPicture) -> bytes:
        from gridsolve.grid.drawing import png_bytes

        return png_bytes(self.picture())
