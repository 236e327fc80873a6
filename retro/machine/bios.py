"""The BIOS's console on a text or a graphics screen, as DOSBox has it. No ANSI escapes."""

import re

import numpy as np

from retro.machine import rom
from retro.machine.video import BLANK, NORMAL, Pixels, Video

_CONTROLS = re.compile(rb"([\a\b\t\n\r])")


def scroll(video: Video, rows: range, columns: range, lines: int, attribute: int) -> None:
    """Move a block of cells up by `lines`, down if negative, or clear it with 0.

    On a graphics screen the attribute is the colour of the new lines.
    """
    if video.pages:
        height = video.mode.cell_height
        band = video.pixels(0)[rows.start * height : rows.stop * height]
        shift(band[:, columns.start * 8 : columns.stop * 8], lines * height, attribute & 15)
    else:
        shift(video.block(rows, columns), lines, (BLANK, attribute))


def shift(block: Pixels, lines: int, blank: int | tuple[int, int]) -> None:
    if lines < 0:
        block, lines = block[::-1], -lines
    if lines:
        block[:-lines] = block[lines:]
    block[-lines:] = blank


def teletype(video: Video, text: bytes, colour: int) -> None:
    """Write at the cursor. Text cells keep their attribute; `colour` is for a graphics screen."""
    columns = video.mode.columns
    for piece in _CONTROLS.split(text):
        if piece == b"\r":
            video.column = 0
        elif piece == b"\n":
            _line_feed(video)
        elif piece == b"\b":
            video.column = max(video.column - 1, 0)
        elif piece != b"\a":
            run = memoryview(b" " * (8 - video.column % 8) if piece == b"\t" else piece)
            while run:
                room = columns - video.column
                put(video, run[:room], colour)
                run = run[room:]
                if video.column == columns:
                    video.column = 0
                    _line_feed(video)


def put(video: Video, run: bytes | memoryview, colour: int) -> None:
    """Draw characters that fit on the cursor's row, and move the cursor past them."""
    row, left, right = video.row, video.column, video.column + len(run)
    codes = np.frombuffer(run, np.uint8)
    if video.pages:
        height = video.mode.cell_height
        glyphs = rom.glyphs(height).take(codes, 0).swapaxes(0, 1).reshape(height, -1)
        video.pixels(0)[row * height : (row + 1) * height, left * 8 : right * 8] = glyphs * colour
    else:
        video.cells[row, left:right, 0] = codes
    video.column = right


def _line_feed(video: Video) -> None:
    mode = video.mode
    if video.row + 1 < mode.rows:
        video.row += 1
    else:
        scroll(video, range(mode.rows), range(mode.columns), 1, 0 if video.pages else NORMAL)
