"""Measuring and drawing text."""

import numpy as np

from retro.bgi.constants import HORIZ_DIR, LEFT_TEXT
from retro.bgi.lines import thin_line
from retro.bgi.state import arguments, state
from retro.bgi.textstyle import style
from retro.clib import values
from retro.clib.values import Text
from retro.fonts import bitmap
from retro.fonts.stroke import StrokeFont, on_screen

__all__ = ["outtext", "outtextxy", "textheight", "textwidth"]


def textwidth(textstring: Text) -> int:
    """The length of the text in pixels, whichever way it runs."""
    arguments("textwidth")
    return _width(values.string("textwidth", textstring))


def textheight(textstring: Text) -> int:
    """The height of the font in pixels, whatever the text."""
    arguments("textheight")
    values.string("textheight", textstring)
    return _height()


def outtextxy(x: float, y: float, textstring: Text) -> None:
    """Draw text at a point."""
    x, y = arguments("outtextxy", x, y)
    _draw(x, y, values.string("outtextxy", textstring))


def outtext(textstring: Text) -> None:
    """Draw text at the current position, which moves on if the text is horizontal and left-justified."""
    arguments("outtext")
    text = values.string("outtext", textstring)
    _draw(state.x, state.y, text)
    if style.direction == HORIZ_DIR and style.horiz == LEFT_TEXT:
        (state.x,) = values.ints("outtext", state.x + _width(text))


def _width(text: bytes) -> int:
    if style.font:
        return style.scale.x(sum(text.translate(style.font.widths)))
    return len(text) * bitmap.CELL * style.zoom


def _height() -> int:
    return style.scale.y(style.font.height) if style.font else bitmap.CELL * style.zoom


def _draw(x: int, y: int, text: bytes) -> None:
    width, height = (_height(), _width(text)) if style.vertical else (_width(text), _height())
    left = state.left + x - (0, width // 2 - 1, width)[style.horiz]
    bottom = state.top + y + (0, height // 2, height)[style.vert]
    if style.font:
        _draw_strokes(style.font, left + width * style.vertical, bottom, text)
    else:
        if style.vertical and style.horiz == LEFT_TEXT:
            left -= width
        _draw_bitmap(left, bottom - height, text)


def _draw_strokes(font: StrokeFont, x: int, y: int, text: bytes) -> None:
    for code in text:
        lines, (right, down) = on_screen(font.glyph(code), style.scale, style.vertical)
        for (x1, y1), (x2, y2) in lines:
            thin_line(x + x1, y + y1, x + x2, y + y2)
        x += right
        y += down


def _draw_bitmap(x: int, y: int, text: bytes) -> None:
    """Letters are whole or left out. The screen's left and top edges count here, and not the viewport's."""
    cell = bitmap.CELL * style.zoom
    _, _, right, bottom = state.clip
    across, down = (right + 1 - x) // cell, (bottom + 1 - y) // cell  # how many letters there is room for
    if x < 0 or across < 1 or down < 1:
        return
    if style.vertical:
        above = max(0, -(y // cell))
        text = text[::-1][above:down]
        y += above * cell
    else:
        text = text[:across]
    if y >= 0 and text:
        lit = bitmap.mask(text, style.zoom, turned=style.turned, vertical=style.vertical)
        height, width = lit.shape
        np.putmask(state.pixels[y : y + height, x : x + width], lit, state.ink)
