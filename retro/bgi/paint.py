"""Geometry put on the active page: given in the viewport's coordinates, clipped, in the current styles."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from retro.bgi.constants import EMPTY_FILL, grNoScanMem
from retro.bgi.state import SOLID_DASHES, SOLID_PATTERN, state
from retro.machine.video import GRAPHICS_480, WIDTH
from retro.raster import lines, polygons
from retro.raster.ellipses import Dots
from retro.raster.lines import Line, Point
from retro.raster.polygons import Band

_MAX_CORNERS = 1024  # Borland has room for about 680


def strokes(edges: Iterable[Line], dashes: int) -> None:
    """Lines of the current thickness, in the write mode. The dashes start afresh in each."""
    if state.thick:
        edges = [thin for edge in edges for thin in lines.widen(*edge)]
    x, y, clip, ink = state.left, state.top, state.clip, state.ink
    for x1, y1, x2, y2 in edges:
        ends = lines.clip(x1 + x, y1 + y, x2 + x, y2 + y, clip)
        if not ends:
            continue
        if dashes == SOLID_DASHES and not state.xor:
            # From the upper end, Pillow picks the same pixels as Borland.
            state.draw.draw_lines(ends if ends[1] <= ends[3] else ends[2:] + ends[:2], ink, 1)
        else:
            xs, ys = lines.points(*ends)
            offsets = (ys * WIDTH + xs)[_dashed(dashes)[: len(xs)]]
            state.flat[offsets] = state.flat[offsets] ^ ink if state.xor else ink


@lru_cache(16)
def _dashed(dashes: int) -> NDArray[np.bool_]:
    return np.resize([bool(dashes >> bit & 1) for bit in range(16)], WIDTH)


def dots(x: int, y: int, offsets: Dots) -> None:
    """Pixels about a point. They take no notice of the write mode."""
    places = offsets + complex(x + state.left, y + state.top)
    if state.viewport_clips:  # Pillow clips to the screen
        left, top, right, bottom = state.clip
        xs, ys = places.real, places.imag
        places = places[(xs >= left) & (xs <= right) & (ys >= top) & (ys <= bottom)]
    state.draw.draw_points(places, state.ink)


@lru_cache(48)
def brush(pattern: bytes, ink: int) -> bytearray:
    """A whole page of a pattern. Patterns are fixed to the screen, so to fill is to copy from here."""
    tile = np.unpackbits(np.frombuffer(pattern, np.uint8)).reshape(8, 8) * ink
    return bytearray(np.tile(tile, WIDTH // 8).tobytes()) * (GRAPHICS_480.height // 8)


def box(x1: int, y1: int, x2: int, y2: int) -> None:
    """A filled box. Borland clips its diagonal first, and gives up if that misses."""
    x, y = state.left, state.top
    x1, y1, x2, y2 = x1 + x, y1 + y, x2 + x, y2 + y
    left, top, right, bottom = state.clip
    if not (left <= x1 <= x2 <= right and top <= y1 <= y2 <= bottom):
        if not lines.clip(x1, y1, x2, y2, state.clip):
            return
        x1, x2 = max(min(x1, x2), left), min(max(x1, x2), right)
        y1, y2 = max(min(y1, y2), top), min(max(y1, y2), bottom)
    if state.pattern == SOLID_PATTERN:
        state.draw.draw_rectangle((x1, y1, x2, y2), state.fill_ink, 1)
    else:
        area = slice(y1, y2 + 1), slice(x1, x2 + 1)
        source = np.frombuffer(brush(state.pattern, state.fill_ink), np.uint8).reshape(-1, WIDTH)
        state.pixels[area] = source[area]


def band(x: int, y: int, rows: Band) -> None:
    """Filled rows about a point."""
    first_row, starts, ends = rows
    x, y = x + state.left, y + state.top + first_row
    left, top, right, bottom = state.clip
    if y < top:
        y, starts, ends = top, starts[top - y :], ends[top - y :]
    left, right = left - x, right - x
    page, source = state.page, brush(state.pattern, state.fill_ink)
    for centre, start, end in zip(range(y * WIDTH + x, bottom * WIDTH + x + 1, WIDTH), starts, ends):  # noqa: B905
        if start > end:
            start, end = end, start
        if start < left:
            start = left
        if end > right:
            end = right
        if start <= end:
            start += centre
            end += centre + 1
            page[start:end] = source[start:end]


def has_room(corners: list[Point]) -> bool:
    """Refuse a polygon that would take too long, as Borland refuses one that overflows its buffer."""
    if len(corners) > _MAX_CORNERS:
        state.error = grNoScanMem
    return len(corners) <= _MAX_CORNERS


def polygon(edges: list[Line]) -> None:
    """The inside of a polygon. EMPTY_FILL leaves it as it is, though it erases other shapes."""
    if state.fill_settings[0] != EMPTY_FILL:
        for rows in polygons.inside(edges, state.clip[1] - state.top, state.clip[3] - state.top):
            band(0, 0, rows)
