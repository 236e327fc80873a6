"""Geometry put on the active page: in screen coordinates, clipped, and in the current colours and styles."""

from functools import lru_cache

import numpy as np

from retro.bgi.state import SOLID_DASHES, SOLID_PATTERN, state
from retro.machine.video import GRAPHICS_480, WIDTH
from retro.raster import lines
from retro.raster.lines import Numbers


def thin_line(x1: int, y1: int, x2: int, y2: int, dashes: int = SOLID_DASHES) -> None:
    """A line in the write mode."""
    ends = lines.clip(x1, y1, x2, y2, state.clip)
    if not ends:
        return
    x1, y1, x2, y2 = ends
    if dashes == SOLID_DASHES and not state.xor:
        # From the upper end, Pillow picks the same pixels as Borland.
        state.draw.draw_lines(ends if y1 <= y2 else (x2, y2, x1, y1), state.ink, 1)
        return
    xs, ys = lines.points(*ends)
    offsets = (ys * WIDTH + xs)[dashes >> (np.arange(len(xs)) & 15) & 1 == 1]
    state.flat[offsets] = state.flat[offsets] ^ state.ink if state.xor else state.ink


def line(x1: int, y1: int, x2: int, y2: int, dashes: int) -> None:
    """A line of the current thickness."""
    for ends in lines.widen(x1, y1, x2, y2) if state.thick else [(x1, y1, x2, y2)]:
        thin_line(*ends, dashes)


def dots(xs: Numbers, ys: Numbers) -> None:
    left, top, right, bottom = state.clip
    inside = (xs >= left) & (xs <= right) & (ys >= top) & (ys <= bottom)
    state.flat[(ys * WIDTH + xs)[inside]] = state.ink


@lru_cache(48)
def brush(pattern: bytes, ink: int) -> bytearray:
    """A whole page of a pattern. Patterns are fixed to the screen, so to fill is to copy from here."""
    tile = np.unpackbits(np.frombuffer(pattern, np.uint8)).reshape(8, 8) * ink
    return bytearray(np.tile(tile, WIDTH // 8).tobytes()) * (GRAPHICS_480.height // 8)


def box(left: int, top: int, right: int, bottom: int) -> None:
    clip = state.clip
    left, top, right, bottom = (
        max(left, clip[0]),
        max(top, clip[1]),
        min(right, clip[2]),
        min(bottom, clip[3]),
    )
    if left > right or top > bottom:
        return
    area = slice(top, bottom + 1), slice(left, right + 1)
    if state.pattern == SOLID_PATTERN:
        state.pixels[area] = state.fill_ink
    else:
        state.pixels[area] = np.frombuffer(brush(state.pattern, state.fill_ink), np.uint8).reshape(-1, WIDTH)[
            area
        ]


def spans(ys: Numbers, firsts: Numbers, lasts: Numbers) -> None:
    left, top, right, bottom = state.clip
    firsts, lasts = np.maximum(firsts, left), np.minimum(lasts, right)
    inside = (ys >= top) & (ys <= bottom) & (firsts <= lasts)
    page, source = state.page, brush(state.pattern, state.fill_ink)
    for start, stop in zip(
        (ys * WIDTH + firsts)[inside].tolist(), (ys * WIDTH + lasts + 1)[inside].tolist(), strict=True
    ):
        page[start:stop] = source[start:stop]
