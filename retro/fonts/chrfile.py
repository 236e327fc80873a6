"""The reader of Borland's .CHR stroke fonts."""

import struct
from pathlib import Path

from retro.errors import RetroError
from retro.fonts.stroke import MISSING, Glyph, Point, StrokeFont

SIGNATURE = b"PK\b\b"
# The size of the preamble and of the font after it are 16-bit numbers.
LARGEST_FILE = 0x20000
# Borland's busiest glyph has about 100.
MOST_STEPS = 1000
# The mark "+", glyph count, first code, where the strokes start, top of the capitals, foot of the descenders.
HEADER = struct.Struct("<cHxBHxbxb5x")
END, FILL, MOVE, DRAW = range(4)


def load(path: Path) -> StrokeFont:
    try:
        with path.open("rb") as file:
            return parse(file.read(LARGEST_FILE))
    except OSError as error:
        raise RetroError(f"cannot read the font {path}: {error.strerror}") from error
    except ValueError as error:
        raise RetroError(f"the font {path} is damaged: {error}") from error


def parse(data: bytes) -> StrokeFont:
    """Raises ValueError with what is wrong."""
    if not data.startswith(SIGNATURE):
        raise ValueError("it does not start as a .CHR file does")
    try:
        (preamble,) = struct.unpack_from("<H", data.partition(b"\x1a")[2])
        mark, count, first, strokes, top, bottom = HEADER.unpack_from(data, preamble)
        if mark != b"+" or not 0 < count <= 256 - first or top <= bottom:
            raise ValueError("its header is not a stroke font's")
        *offsets, widths = struct.unpack_from(f"<{count}H{count}s", data, preamble + HEADER.size)
        glyphs = {code: _glyph(data, preamble + strokes + at) for code, at in enumerate(offsets, first)}
    except struct.error:
        raise ValueError("it ends too soon") from None
    all_widths = (bytes(first) + widths).ljust(256, b"\0")
    return StrokeFont(top - bottom, all_widths, lambda code: glyphs.get(code, MISSING))


def _glyph(data: bytes, start: int) -> Glyph:
    """A step is two bytes: x and y as signed 7-bit numbers, with the operation in the two top bits."""
    lines: list[tuple[Point, Point]] = []
    pen = (0, 0)
    for at in range(start, start + 2 * MOST_STEPS, 2):
        x, y = struct.unpack_from("BB", data, at)
        operation = x >> 7 << 1 | y >> 7
        point = (x & 63) - (x & 64), (y & 63) - (y & 64)
        if operation == END:
            return Glyph(lines, pen)
        if operation == DRAW:
            lines.append((pen, point))
        if operation != FILL:  # which Turbo C passes over
            pen = point
    raise ValueError(f"a glyph has no end in {MOST_STEPS} steps")
