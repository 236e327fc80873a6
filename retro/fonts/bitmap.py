"""The default font: 8x8 letters as masks."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL._imaging import map_buffer

from retro.machine import rom

CELL = 8


@cache
def _sheet(turned: bool) -> NDArray[np.uint8]:
    """255 or 0, by row, character and column."""
    glyphs = rom.glyphs(CELL).copy()
    # Borland's driver has shapes of its own for most letters: a character and its eight rows a line.
    for line in (Path(__file__).with_name("faces") / "default.txt").read_text("ascii").splitlines():
        character, rows = line.split()
        glyphs[ord(character)].flat = np.unpackbits(np.frombuffer(bytes.fromhex(rows), np.uint8))
    return np.ascontiguousarray(np.rot90(glyphs, turned, axes=(1, 2)).swapaxes(0, 1)) * np.uint8(255)


def mask(text: bytes, size: int, turned: bool, vertical: bool) -> Any:
    """For draw_bitmap. Turned letters lie on their left side; vertical text is given from the top."""
    lit = _sheet(turned).take(np.frombuffer(text, np.uint8), 1)
    width, height = CELL * len(text), CELL
    if vertical:
        lit, width, height = lit.swapaxes(0, 1).copy(), height, width
    if size > 1:
        lit = lit.reshape(height, width).repeat(size, 1).repeat(size, 0)
    # This is Image.frombuffer without its wrapper, which costs as much as the rest of outtextxy.
    return map_buffer(lit, (width * size, height * size), "raw", 0, ("L", 0, 1))
