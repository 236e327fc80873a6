"""The VGA BIOS fonts: code page 437 at 8x8, 8x14 and 8x16 (public domain, from SeaBIOS)."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@cache
def glyphs(height: int) -> NDArray[np.uint8]:
    """Ones and zeros, indexed by character, row and column."""
    rows = np.fromfile(Path(__file__).with_name("roms") / f"8x{height}.bin", np.uint8)
    return np.unpackbits(rows).reshape(256, height, 8)
