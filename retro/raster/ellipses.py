"""Ellipses and their arcs, about the origin, with y running down."""

import math
from bisect import bisect_left, bisect_right
from functools import lru_cache
from operator import neg, sub

import numpy as np
from numpy.typing import NDArray

from retro.raster.lines import Point
from retro.raster.polygons import Band, crossings

Dots = NDArray[np.complex64]  # x + yj: one addition moves them all, and Pillow reads them as they lie

_MAX_RADIUS = 6553
_MAX_KEPT_RADIUS = 500

# Borland's table holds 32768ths, rounded down. The nudge keeps the sine of 30 degrees at a half.
_SINES = [int(32768 * math.sin(math.radians(angle)) * (1 + 1e-12)) for angle in range(360)]


def rim_point(angle: int, xradius: int, yradius: int) -> Point:
    """Where an angle meets the ellipse. This may be a pixel or so off the outline."""
    return xradius * _SINES[(angle + 90) % 360] >> 15, -(yradius * _SINES[angle % 360] >> 15)


def _quarter(xradius: int, yradius: int) -> tuple[list[int], list[int], list[int], list[int]]:
    """Bresenham's walk from (0, yradius) to the x axis, on a·x² + b·y² = scale with a and b rounded down.

    Returns the x and the y of each pixel, and the least and the greatest x of each row.
    """
    scale = 100 * max(xradius, yradius) ** 2
    a, b = scale // xradius**2, scale // yradius**2
    twice_a, twice_b, turn = 2 * a, 2 * b, a + b
    x, y = 0, yradius
    across, down = a, b * (2 * y - 1)  # what the next step along each axis does to the error
    xs, ys, inner, outer = [], [], [0], []
    excess = b * y * y - scale - (down + 1) // 2  # the error, counted from where a step down begins to pay
    while across - down < turn:
        xs.append(x)
        ys.append(y)
        excess += across
        across += twice_a
        if excess >= 0:
            outer.append(x)
            inner.append(x + 1)
            y -= 1
            excess += b - down
            down -= twice_b
        x += 1
    excess += (down + 1) // 2 + across // 2  # likewise for a step across
    steep = []
    ys += range(y, -1, -1)
    for loss in range(down, -b - 1, -twice_b):
        steep.append(x)
        excess -= loss
        if excess <= 0:
            x += 1
            excess += across + a
            across += twice_a
    return xs + steep, ys, inner + steep[1:], outer + steep


class Ellipse:
    """A thin outline. A radius of 0 is drawn as 1."""

    def __init__(self, xradius: int, yradius: int) -> None:
        self._xs, self._ys, self._inner, self._outer = _quarter(xradius or 1, yradius or 1)
        self._ranks = list(map(sub, self._xs, self._ys))
        self._side = len(self._xs) - 1  # the pixels from one axis to the next
        walk = self._xs + self._ys
        walk[::2], walk[1::2] = self._xs, self._ys
        lower_right = np.fromiter(walk, np.int32, len(walk)).astype(np.float32).view(np.complex64)
        lower, upper = lower_right[:-1], lower_right[:0:-1].conj()
        # Anticlockwise from three o'clock, twice round so that every arc is a slice.
        self.laps: Dots = np.concatenate((upper, -lower, -upper, lower) * 2)
        self.outline = self.laps[: 4 * self._side]

    def between(self, first: Point, last: Point) -> slice:
        """The part of `laps` from one point round to another. Borland orders a quadrant by |x| - |y|."""
        start, stop = self._place(*first), self._place(*last)
        return slice(start[2], stop[3] if start < stop else min(stop[3], start[2]) + 4 * self._side)

    def _place(self, x: int, y: int) -> tuple[int, int, int, int]:
        """A point's quadrant and rank in it, and how many pixels lie before it, without and with itself."""
        ranks, side, rank = self._ranks, self._side, abs(x) - abs(y)
        # A pixel on an axis belongs to the upper half and to the right half.
        low, high = x < 0, side + (y <= 0)
        before, upto = bisect_left(ranks, rank, low, high), bisect_right(ranks, rank, low, high)
        quadrant = (x < 0) if y <= 0 else 3 - (x < 0)
        if quadrant & 1:
            return quadrant, rank, quadrant * side + before, quadrant * side + upto
        end = (quadrant + 1) * side + 1
        return quadrant, -rank, end - upto, end - before

    def inside(self) -> Band:
        """The whole inside, with the outline."""
        reach = self._outer + self._outer[-2::-1]
        return -self._ys[0], list(map(neg, reach)), reach

    def wedge(self, quadrant: int, part: slice) -> Band:
        """The inside of the polygon that the centre makes with some pixels of one quadrant.

        It has just two sides, one of them a radius, so unlike other polygons it needs no sorting.
        """
        steep, flat = part.start - quadrant * self._side, part.stop - 1 - quadrant * self._side
        if not quadrant & 1:
            steep, flat = self._side - flat, self._side - steep
        x1, y1, x2, y2 = self._xs[steep], self._ys[steep], self._xs[flat], self._ys[flat]
        row1, row2 = self._ys[0] - y1, self._ys[0] - y2
        rim = self._outer[row1:row2] if quadrant < 2 else self._inner[row2:row1:-1]
        if quadrant in (1, 2):
            x1, x2, rim = -x1, -x2, list(map(neg, rim))
        if quadrant < 2:
            return -y1, crossings(x1, -x1, y1, 0, y1), rim + crossings(x2, -x2, y2, 0, y2)
        return 0, crossings(0, x1, y1, 0, y1), crossings(0, x2, y2, 0, y2) + rim

    def as_walked(self, part: slice) -> list[Point]:
        """Pixels in the order in which Borland finds them: four at each step, so twice on an axis."""
        chosen = set(self.laps[part].tolist())
        steps = zip(self._xs, self._ys, strict=True)
        mirrored = (point for x, y in steps for point in ((x, y), (-x, y), (x, -y), (-x, -y)))
        return [point for point in mirrored if complex(*point) in chosen]


_kept = lru_cache(512)(Ellipse)


def ellipse(xradius: int, yradius: int) -> Ellipse | None:
    """None if it is so large that Borland's 32-bit scale overflows, and nothing is seen."""
    if xradius <= _MAX_KEPT_RADIUS and yradius <= _MAX_KEPT_RADIUS:
        return _kept(xradius, yradius)
    return Ellipse(xradius, yradius) if max(xradius, yradius) <= _MAX_RADIUS else None


def is_dot(start: int, end: int, first: Point, last: Point) -> bool:
    """Whether Borland draws an arc as just its last point."""
    sweep = end - start & 0xFFFF
    return sweep < 2 or (first == last and sweep < 350)
