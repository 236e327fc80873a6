"""The video card in one mode: memory, palette and cursor. No 256-colour, CGA or monochrome graphics."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from retro.machine.palette import Palette

Pixels = NDArray[np.uint8]

WIDTH = 640
BLANK = ord(" ")
NORMAL = 7


class Mode(NamedTuple):
    columns: int
    rows: int
    cell_height: int
    pages: int = 0  # of graphics; a text mode has none

    @property
    def height(self) -> int:
        return self.rows * self.cell_height

    @property
    def cursor_lines(self) -> range:
        return range(self.cell_height - 3, self.cell_height - 1)


TEXT_80X25 = Mode(80, 25, 16)
TEXT_40X25 = Mode(40, 25, 16)
TEXT_80X50 = Mode(80, 50, 8)
GRAPHICS_200 = Mode(80, 25, 8, pages=4)
GRAPHICS_350 = Mode(80, 25, 14, pages=2)
GRAPHICS_480 = Mode(80, 30, 16, pages=1)


class Video:
    """A change of mode makes a new one, so that a host never sees half of the change."""

    def __init__(self, mode: Mode = TEXT_80X25) -> None:
        self.mode = mode
        self.palette = Palette()
        self.pages = [bytearray(WIDTH * mode.height) for _ in range(mode.pages)]  # a byte a pixel
        self.visual_page = 0
        self.cells: Pixels = np.full((mode.rows, mode.columns, 2), (BLANK, NORMAL), np.uint8)
        self.row = self.column = 0
        self.cursor_lines = mode.cursor_lines

    def move_cursor(self, row: int, column: int) -> None:
        self.row, self.column = min(row, self.mode.rows - 1), min(column, self.mode.columns - 1)

    def block(self, rows: range, columns: range) -> Pixels:
        return self.cells[rows.start : rows.stop, columns.start : columns.stop]

    def pixels(self, page: int) -> Pixels:
        """A page as rows and columns, on the same memory."""
        return np.frombuffer(self.pages[page], np.uint8).reshape(-1, WIDTH)
