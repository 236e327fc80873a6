"""What the monitor shows: a snapshot of the video card, and its pixels."""

from functools import cache
from typing import NamedTuple

import numpy as np

from retro.machine import rom
from retro.machine.mouse import ARROW, Mouse
from retro.machine.video import WIDTH, Mode, Pixels, Video

BLINK = 0x80


class Screen(NamedTuple):
    """Cheap to take and to compare; the work is in making its pixels."""

    mode: Mode
    memory: bytes  # the visual page, or the text cells
    palette: bytes
    cursor: tuple[int, int, range]  # row, column and lit lines
    pointer: tuple[int, int] | None

    @classmethod
    def of(cls, video: Video, mouse: Mouse) -> "Screen":
        memory = bytes(video.pages[video.visual_page]) if video.pages else video.cells.tobytes()
        cursor = video.row, video.column, video.cursor_lines
        return cls(video.mode, memory, video.palette.rgb(), cursor, mouse.pointer)

    @property
    def blank(self) -> bool:
        pixels = self._replace(pointer=None).pixels()
        return not (pixels.any() if self.mode.pages else np.ptp(pixels))

    def pixels(self, *, cursor: bool = False, blinked_off: bool = False) -> Pixels:
        memory = np.frombuffer(self.memory, np.uint8).copy()
        if self.mode.pages:
            return self._graphics(memory.reshape(-1, WIDTH))
        return self._text(memory.reshape(self.mode.rows, self.mode.columns, 2), cursor, blinked_off)

    def _graphics(self, pixels: Pixels) -> Pixels:
        if self.pointer:
            x, y = self.pointer
            under = pixels[y : y + len(ARROW), x : x + ARROW.shape[1]]
            arrow = ARROW[: under.shape[0], : under.shape[1]]
            np.copyto(under, arrow, "unsafe", where=arrow >= 0)
        return pixels

    def _text(self, cells: Pixels, cursor: bool, blinked_off: bool) -> Pixels:
        if self.pointer:
            x, y = self.pointer
            row, column = y // 8, x * self.mode.columns // WIDTH
            cells[row : row + 1, column : column + 1, 1] ^= 0x77
        characters, attributes = cells[..., 0], cells[..., 1, None, None]
        lit = _wide_glyphs(self.mode.cell_height)[characters]
        if blinked_off:
            lit *= attributes < BLINK
        if cursor:
            row, column, lines = self.cursor
            lit[row : row + 1, column : column + 1, lines.start : lines.stop] = 1
        ink, paper = attributes & 15, attributes >> 4 & 7
        colours: Pixels = lit * (ink ^ paper) ^ paper
        return colours.swapaxes(1, 2).reshape(self.mode.height, -1)


@cache
def _wide_glyphs(height: int) -> Pixels:
    """Text cells have a ninth column, which repeats the eighth so that box lines join."""
    wide = np.pad(rom.glyphs(height), ((0, 0), (0, 0), (0, 1)))
    wide[0xC0:0xE0, :, 8] = wide[0xC0:0xE0, :, 7]
    return wide
