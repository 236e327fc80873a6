"""Borland's image buffer: width - 1 and height - 1 as words, then each row as four bit planes."""

import struct

import numpy as np
from numpy.typing import NDArray

_HEADER = struct.Struct("<HH")
_SLACK = 2  # bytes at the end that imagesize counts and nothing uses
_BITS = np.array([[8], [4], [2], [1]], np.uint8)


def size(width: int, height: int) -> int:
    return _HEADER.size + height * len(_BITS) * ((width + 7) // 8) + _SLACK


def pack(pixels: NDArray[np.uint8]) -> bytes:
    height, width = pixels.shape
    planes = np.packbits(pixels[:, None] & _BITS, axis=2)
    return _HEADER.pack(width - 1, height - 1) + planes.tobytes() + bytes(_SLACK)


def unpack(buffer: bytes) -> NDArray[np.uint8]:
    """Raises ValueError if the buffer is shorter than its header says."""
    if len(buffer) < _HEADER.size:
        raise ValueError(f"the image has {len(buffer)} bytes, too few for its header")
    width, height = (side + 1 for side in _HEADER.unpack_from(buffer))
    end = size(width, height) - _SLACK
    if len(buffer) < end:
        raise ValueError(f"a {width}x{height} image takes {end} bytes, but this one has {len(buffer)}")
    planes = np.frombuffer(buffer, np.uint8)[_HEADER.size : end].reshape(height, len(_BITS), -1)
    pixels: NDArray[np.uint8] = (np.unpackbits(planes, axis=2, count=width) * _BITS).sum(1, np.uint8)
    return pixels
