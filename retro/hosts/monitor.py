"""The monitor: every mode fills the same 4:3 glass."""

import numpy as np

from retro.machine.video import Pixels

WIDTH, HEIGHT = 640, 480


def stretch(pixels: Pixels, width: int = WIDTH, height: int = HEIGHT) -> Pixels:
    """Repeat or drop whole rows and columns. Text at 640 wide loses just each cell's ninth column."""
    rows = np.arange(height) * pixels.shape[0] // height
    columns = np.arange(width) * pixels.shape[1] // width
    stretched: Pixels = pixels.take(columns, 1).take(rows, 0)
    return stretched
