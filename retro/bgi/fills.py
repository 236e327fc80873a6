"""Bars, filled polygons and flood fills."""

import numpy as np

from retro.bgi import paint
from retro.bgi.constants import MAXCOLORS
from retro.bgi.lines import Corners, corners, join, rectangle
from retro.bgi.state import SOLID_PATTERN, arguments, state
from retro.machine.video import WIDTH
from retro.raster import polygons
from retro.raster.flood import flood

__all__ = ["bar", "bar3d", "fillpoly", "floodfill"]


def bar(left: float, top: float, right: float, bottom: float) -> None:
    """Fill a box, with no outline."""
    left, top, right, bottom = arguments("bar", left, top, right, bottom)
    left, right = sorted((left, right))
    top, bottom = sorted((top, bottom))
    paint.box(left + state.left, top + state.top, right + state.left, bottom + state.top)


def bar3d(left: float, top: float, right: float, bottom: float, depth: float, topflag: float) -> None:
    """Fill and outline a box, and draw its right side and, if `topflag` is not 0, its top."""
    left, top, right, bottom, depth, topflag = arguments("bar3d", left, top, right, bottom, depth, topflag)
    left, right = sorted((left, right))
    top, bottom = sorted((top, bottom))
    if right - left > 1 and bottom - top > 1:
        bar(left + 1, top + 1, right - 1, bottom - 1)
    rectangle(left, top, right, bottom)
    if depth:
        rise = (depth * 3 & 0xFFFF) >> 2
        join([(right, bottom), (right + depth, bottom - rise), (right + depth, top - rise)])
        if topflag:
            join([(right + depth, top - rise), (left + depth, top - rise), (left, top)])
            join([(right, top), (right + depth, top - rise)])


def fillpoly(numpoints: float, polypoints: Corners) -> None:
    """Fill a polygon, and outline it unless the colour is 0."""
    points = corners("fillpoly", numpoints, polypoints)
    if points:
        xs, ys = np.array(points).T
        paint.spans(*polygons.spans(xs + state.left, ys + state.top, state.clip))
        if state.color:
            join([*points, points[0]])


def floodfill(x: float, y: float, border: float) -> None:
    """Fill outwards from a point, up to pixels of the value `border`."""
    x, y, border = arguments("floodfill", x, y, border)
    x, y = x + state.left, y + state.top
    left, top, right, bottom = state.clip
    if left <= x <= right and top <= y <= bottom:
        brush = paint.brush(state.pattern, state.fill_ink)
        flood(state.page, WIDTH, brush, x, y, border & MAXCOLORS, state.clip, state.pattern == SOLID_PATTERN)
