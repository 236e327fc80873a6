"""Single pixels and rectangles of them."""

from functools import lru_cache

import numpy as np

from retro.bgi.constants import AND_PUT, MAXCOLORS, NOT_PUT, OR_PUT, XOR_PUT
from retro.bgi.state import arguments, state
from retro.errors import RetroError
from retro.machine.video import WIDTH
from retro.raster import planes

__all__ = ["getimage", "getpixel", "imagesize", "putimage", "putpixel"]


def putpixel(x: float, y: float, color: float) -> None:
    """Set one pixel."""
    x, y, color = arguments("putpixel", x, y, color)
    left, top, right, bottom = state.clip
    if left <= x + state.left <= right and top <= y + state.top <= bottom:
        state.pixels[y + state.top, x + state.left] = color & 15


def getpixel(x: float, y: float) -> int:
    """The value of one pixel. Nothing is clipped: past the end of a row lies the next."""
    x, y = arguments("getpixel", x, y)
    offset = (y + state.top) * WIDTH + x + state.left
    return state.page[offset] if 0 <= offset < len(state.page) else 0


def imagesize(left: float, top: float, right: float, bottom: float) -> int:
    """The bytes that getimage returns for this box, or 0xFFFF if that is 64 KB or more."""
    left, top, right, bottom = arguments("imagesize", left, top, right, bottom)
    return min(planes.size(abs(right - left) + 1, abs(bottom - top) + 1), 0xFFFF)


def getimage(left: float, top: float, right: float, bottom: float) -> bytes:
    """A copy of a box of pixels, in Borland's layout."""
    left, top, right, bottom = arguments("getimage", left, top, right, bottom)
    x, y = min(left, right) + state.left, min(top, bottom) + state.top
    return planes.pack(state.pixels[y : y + abs(bottom - top) + 1, x : x + abs(right - left) + 1])


_unpack = lru_cache(64)(planes.unpack)
_OPERATORS = {XOR_PUT: np.bitwise_xor, OR_PUT: np.bitwise_or, AND_PUT: np.bitwise_and}


def putimage(left: float, top: float, bitmap: bytes | bytearray | memoryview, op: float) -> None:
    """Draw what getimage returned. An image that crosses the screen's left, top or right edge is not drawn."""
    x, y, op = arguments("putimage", left, top, op)
    try:
        image = _unpack(bytes(bitmap))
    except ValueError as error:
        raise RetroError(f"putimage(): {error}") from None
    x, y = x + state.left, y + state.top
    height, width = image.shape
    if x < 0 or y < 0 or x + width > WIDTH:
        return
    target = state.pixels[y : y + height, x : x + width]
    image = image[: len(target)]
    if op in _OPERATORS:
        _OPERATORS[op](target, image, target)
    else:
        target[:] = image ^ MAXCOLORS if op == NOT_PUT else image
