"""Circles, ellipses, arcs and slices. Angles are degrees, anticlockwise from three o'clock."""

from itertools import pairwise

import numpy as np

from retro.bgi import paint
from retro.bgi.lines import join
from retro.bgi.state import SOLID_DASHES, arguments, state
from retro.bgi.structs import arccoordstype
from retro.clib import values
from retro.raster import ellipses, polygons

__all__ = [
    "arc", "circle", "ellipse", "fillellipse", "getarccoords", "getaspectratio", "pieslice", "sector",
    "setaspectratio",
]  # fmt: skip


def circle(x: float, y: float, radius: float) -> None:
    """Draw a circle."""
    x, y, radius = arguments("circle", x, y, radius)
    _arc(x, y, 0, 360, radius, _yradius(radius))


def arc(x: float, y: float, stangle: float, endangle: float, radius: float) -> None:
    """Draw part of a circle."""
    x, y, stangle, endangle, radius = arguments("arc", x, y, stangle, endangle, radius)
    _arc(x, y, stangle, endangle, radius, _yradius(radius))


def ellipse(x: float, y: float, stangle: float, endangle: float, xradius: float, yradius: float) -> None:
    """Draw an ellipse, or part of one."""
    _arc(*arguments("ellipse", x, y, stangle, endangle, xradius, yradius))


def fillellipse(x: float, y: float, xradius: float, yradius: float) -> None:
    """Fill and outline an ellipse."""
    x, y, xradius, yradius = arguments("fillellipse", x, y, xradius, yradius)
    ys, firsts, lasts = ellipses.spans(xradius & 0xFFFF, yradius & 0xFFFF)
    paint.spans(ys + y + state.top, firsts + x + state.left, lasts + x + state.left)
    _arc(x, y, 0, 360, xradius, yradius)


def pieslice(x: float, y: float, stangle: float, endangle: float, radius: float) -> None:
    """Fill and outline a slice of a circle."""
    x, y, stangle, endangle, radius = arguments("pieslice", x, y, stangle, endangle, radius)
    sector(x, y, stangle, endangle, radius, _yradius(radius))


def sector(x: float, y: float, stangle: float, endangle: float, xradius: float, yradius: float) -> None:
    """Fill and outline a slice of an ellipse, from the smaller angle to the larger."""
    x, y, start, end, xradius, yradius = arguments("sector", x, y, stangle, endangle, xradius, yradius)
    xradius, yradius = xradius & 0xFFFF, yradius & 0xFFFF
    start, end = sorted((start % 360, end % 360 if end != 360 else 360))
    if start == end:
        join([(x, y), (x, y)])
        return
    for low, high in pairwise([start, *range(start // 90 * 90 + 90, end, 90), end]):
        xs, ys = ellipses.arc(low, high, xradius, yradius)
        paint.spans(
            *polygons.spans(np.append(xs, 0) + x + state.left, np.append(ys, 0) + y + state.top, state.clip)
        )
        rim = list(zip((xs + x).tolist(), (ys + y).tolist(), strict=True))
        while len(rim) > 1 and rim[0] == rim[1]:
            del rim[0]
        join(rim)
    state.arc_centre = x, y
    state.arc_ends = ellipses.rim_point(start, xradius, yradius), ellipses.rim_point(end, xradius, yradius)
    for dx, dy in state.arc_ends:
        join([(x, y), (x + dx, y + dy)])


def _yradius(radius: int) -> int:
    xasp, yasp = state.aspect
    return radius * xasp // (yasp or 1)


def _arc(x: int, y: int, start: int, end: int, xradius: int, yradius: int) -> None:
    state.arc_centre = x, y
    if start == end and not state.thick:
        return
    xradius, yradius = xradius & 0xFFFF, yradius & 0xFFFF
    state.arc_ends = ellipses.rim_point(start, xradius, yradius), ellipses.rim_point(end, xradius, yradius)
    x, y = x + state.left, y + state.top
    if state.thick:
        rim = ellipses.rim_points(start, end if end > start else end + 360, xradius, yradius)
        for (x1, y1), (x2, y2) in pairwise(rim):
            paint.line(x + x1, y + y1, x + x2, y + y2, SOLID_DASHES)
    else:
        xs, ys = ellipses.arc(start, end, xradius, yradius)
        paint.dots(xs + x, ys + y)


def getarccoords() -> arccoordstype:
    """The centre and the two ends of the last curve."""
    (x, y), ((x1, y1), (x2, y2)) = state.arc_centre, state.arc_ends
    return arccoordstype(*values.ints("getarccoords", x, y, x + x1, y + y1, x + x2, y + y2))


def setaspectratio(xasp: float, yasp: float) -> None:
    """Make the height of circles xasp / yasp of their width."""
    xasp, yasp = arguments("setaspectratio", xasp, yasp)
    state.aspect = xasp, yasp


def getaspectratio() -> tuple[int, int]:
    """xasp and yasp, whose ratio is that of a circle's height to its width."""
    return state.aspect
