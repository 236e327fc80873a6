"""Single pixels and rectangles of them."""

from functools import lru_cache
from typing import TypeVar

import numpy as np

from retro.bgi.constants import AND_PUT, MAXCOLORS, NOT_PUT, OR_PUT, XOR_PUT
from retro.bgi.state import arguments, state
from retro.errors import RetroError
from retro.machine.video import WIDTH
from retro.raster import planes
from retro.raster.lines import Numbers

__all__ = ["getimage", "getpixel", "imagesize", "putimage", "putpixel"]

_Place = TypeVar("_Place", int, Numbers)

_MAX_SIDE = 1024  # of an image, which is cut to that
_MAX_KEPT_BYTES = 0xFFFF
_BUFFERS = bytes, bytearray, memoryview
_OPERATORS = {XOR_PUT: np.bitwise_xor, OR_PUT: np.bitwise_or, AND_PUT: np.bitwise_and}
_unpack = lru_cache(256)(planes.unpack)  # sprites are put again and again


def putpixel(x: float, y: float, color: float) -> None:
    """Set one pixel."""
    # Per-pixel programs spend their time here, so the usual case makes no further call.
    if not (
        type(x) is int
        and type(y) is int
        and type(color) is int
        and 0 <= x < state.columns
        and 0 <= y < state.rows
    ):
        x, y, color = arguments("putpixel", x, y, color)
        left, top, right, bottom = state.clip
        if not (left <= x + state.left <= right and top <= y + state.top <= bottom):
            return
    state.page[state.origin + y * WIDTH + x] = color & MAXCOLORS


def getpixel(x: float, y: float) -> int:
    """The value of one pixel. Nothing is clipped: past the end of a row lies the next."""
    if type(x) is int and type(y) is int and 0 <= x < state.columns and 0 <= y < state.rows:
        return state.page[state.origin + y * WIDTH + x]
    x, y = arguments("getpixel", x, y)
    offset = _address(x + state.left, y + state.top)
    return state.page[offset] if offset < len(state.page) else 0


def _address(x: _Place, y: _Place) -> _Place:
    """Borland reads wherever the 16-bit sum points, in a window of 64 KB at eight pixels a byte."""
    return (y * WIDTH + (x & 0xFFFF)) % 0x80000


def imagesize(left: float, top: float, right: float, bottom: float) -> int:
    """The bytes that getimage returns for this box, or 0xFFFF if that is 64 KB or more."""
    left, top, right, bottom = arguments("imagesize", left, top, right, bottom)
    return min(planes.size(abs(right - left) + 1, abs(bottom - top) + 1), 0xFFFF)


def getimage(left: float, top: float, right: float, bottom: float) -> bytes:
    """A copy of a box of pixels, in Borland's layout."""
    left, top, right, bottom = arguments("getimage", left, top, right, bottom)
    x, y = min(left, right) + state.left, min(top, bottom) + state.top
    width, height = abs(right - left) + 1, abs(bottom - top) + 1
    if 0 <= x <= WIDTH - width and 0 <= y <= state.height - height:
        return planes.pack(state.pixels[y : y + height, x : x + width])
    rows, columns = np.ogrid[y : y + min(height, _MAX_SIDE), x : x + min(width, _MAX_SIDE)]
    offsets = _address(columns, rows)
    return planes.pack(state.flat.take(offsets, mode="clip") * (offsets < len(state.page)))


def putimage(left: float, top: float, bitmap: bytes | bytearray | memoryview, op: float) -> None:
    """Draw what getimage returned. Nothing is drawn if it crosses the screen's left, top or right edge."""
    x, y, op = arguments("putimage", left, top, op)
    if not isinstance(bitmap, _BUFFERS):
        raise TypeError(f"putimage() takes the bytes from getimage, not {type(bitmap).__name__}")
    try:
        image = (_unpack if len(bitmap) <= _MAX_KEPT_BYTES else planes.unpack)(bytes(bitmap))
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
