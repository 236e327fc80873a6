"""The default font: 8x8 letters as masks."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from retro.machine import rom

CELL = 8


@cache
def _sheet(turned: bool) -> NDArray[np.bool_]:
    """Indexed by row, character and column."""
    glyphs = rom.glyphs(CELL).copy()
    # Borland's driver has shapes of its own for most letters: a character and its eight rows a line.
    for line in (Path(__file__).with_name("faces") / "default.txt").read_text("ascii").splitlines():
        character, rows = line.split()
        glyphs[ord(character)].flat = np.unpackbits(np.frombuffer(bytes.fromhex(rows), np.uint8))
    return np.ascontiguousarray(np.rot90(glyphs, turned, axes=(1, 2)).swapaxes(0, 1), bool)


def mask(text: bytes, size: int, turned: bool, vertical: bool) -> NDArray[np.bool_]:
    """The lit pixels. Turned letters lie on their left side, and vertical text is given from the top."""
    letters = _sheet(turned).take(np.frombuffer(text, np.uint8), 1)
    lit = letters.swapaxes(0, 1).reshape(-1, CELL) if vertical else letters.reshape(CELL, -1)
    return lit if size == 1 else lit.repeat(size, 1).repeat(size, 0)
