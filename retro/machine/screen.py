"""What the monitor shows: video memory turned into pixels and a palette."""

from functools import cache
from typing import NamedTuple

import numpy as np

from retro.machine import rom
from retro.machine.video import Pixels, Video

BLINK = 0x80


class Screen(NamedTuple):
    width: int
    height: int
    data: bytes
    palette: bytes

    @property
    def pixels(self) -> Pixels:
        return np.frombuffer(self.data, np.uint8).reshape(self.height, self.width)


def scan(video: Video, *, cursor: bool = False, blinked_off: bool = False) -> Screen:
    pixels = video.pixels(video.visual_page) if video.pages else _text(video, cursor, blinked_off)
    return Screen(pixels.shape[1], pixels.shape[0], pixels.tobytes(), video.palette.rgb())


def _text(video: Video, cursor: bool, blinked_off: bool) -> Pixels:
    characters, attributes = video.cells[..., 0], video.cells[..., 1, None, None]
    lit = _wide_glyphs(video.mode.cell_height)[characters]
    if blinked_off:
        lit *= attributes < BLINK
    if cursor:
        row, column = video.row, video.column
        lit[row : row + 1, column : column + 1, video.cursor_lines] = 1
    ink, paper = attributes & 15, attributes >> 4 & 7
    colours: Pixels = lit * (ink ^ paper) ^ paper
    return colours.swapaxes(1, 2).reshape(video.mode.height, -1)


@cache
def _wide_glyphs(height: int) -> Pixels:
    """Text cells have a ninth column, which repeats the eighth so that box lines join."""
    wide = np.pad(rom.glyphs(height), ((0, 0), (0, 0), (0, 1)))
    wide[0xC0:0xE0, :, 8] = wide[0xC0:0xE0, :, 7]
    return wide
