"""The default font: the ROM's 8x8 letters as masks."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from retro.machine import rom

CELL = 8


@cache
def _sheet(turned: bool) -> NDArray[np.bool_]:
    """Indexed by row, character and column."""
    glyphs = np.rot90(rom.glyphs(CELL), turned, axes=(1, 2))
    return np.ascontiguousarray(glyphs.swapaxes(0, 1), bool)


def mask(text: bytes, size: int, *, turned: bool, vertical: bool) -> NDArray[np.bool_]:
    """The lit pixels. Turned letters lie on their left side, and vertical text runs upwards."""
    letters = _sheet(turned).take(np.frombuffer(text, np.uint8), 1)
    lit = letters.swapaxes(0, 1)[::-1].reshape(-1, CELL) if vertical else letters.reshape(CELL, -1)
    return lit if size == 1 else lit.repeat(size, 1).repeat(size, 0)
