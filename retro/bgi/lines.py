"""Pixels and straight lines."""

from retro.bgi.state import arguments, state

__all__ = ["line", "putpixel", "setcolor"]


def setcolor(color: float) -> None:
    (state.color,) = arguments("setcolor", color)
    state.ink = state.color & 15


def putpixel(x: float, y: float, color: float) -> None:
    x, y, color = arguments("putpixel", x, y, color)
    left, top, right, bottom = state.clip
    if left <= x + state.left <= right and top <= y + state.top <= bottom:
        state.pixels[y + state.top, x + state.left] = color & 15


def thin_line(x1: int, y1: int, x2: int, y2: int) -> None:
    """A solid line one pixel wide, in screen coordinates, clipped as Borland clips."""
    if y1 > y2:
        x1, y1, x2, y2 = x2, y2, x1, y1
    state.draw.draw_lines((x1, y1, x2, y2), state.ink, 1)


def line(x1: float, y1: float, x2: float, y2: float) -> None:
    x1, y1, x2, y2 = arguments("line", x1, y1, x2, y2)
    thin_line(x1 + state.left, y1 + state.top, x2 + state.left, y2 + state.top)
