"""Ellipses and their arcs, about the origin, with y running down."""

import math
from functools import lru_cache

import numpy as np

from retro.raster.lines import Numbers

Point = tuple[int, int]

# Borland's table holds 32768ths, rounded down. The nudge keeps the sine of 30 degrees at a half.
_SINES = [int(32768 * math.sin(math.radians(angle)) * (1 + 1e-12)) for angle in range(360)]


def rim_point(angle: int, xradius: int, yradius: int) -> Point:
    return xradius * _SINES[(angle + 90) % 360] >> 15, -(yradius * _SINES[angle % 360] >> 15)


def rim_points(start: int, end: int, xradius: int, yradius: int) -> list[Point]:
    """A point a degree. Thick curves and the fills of slices go by these, and not by the outline."""
    return [rim_point(angle, xradius, yradius) for angle in range(start, end + 1)]


@lru_cache(512)
def quarter(xradius: int, yradius: int) -> tuple[Numbers, Numbers]:
    xradius, yradius = xradius or 1, yradius or 1
    scale = 100 * max(xradius, yradius) ** 2
    a, b = scale // xradius**2, scale // yradius**2
    x, y, error = 0, yradius, b * yradius**2 - scale
    found = []
    while not found or a * x < b * y:
        found.append((x, y))
        error += a * (2 * x + 1)
        x += 1
        if error >= b * (2 * y - 1) // 2:
            error -= b * (2 * y - 1)
            y -= 1
    while y >= 0:
        found.append((x, y))
        error -= b * (2 * y - 1)
        y -= 1
        if -error >= a * (2 * x + 1) // 2:
            error += a * (2 * x + 1)
            x += 1
    xs, ys = np.array(found).T
    return xs, ys


def outline(xradius: int, yradius: int) -> tuple[Numbers, Numbers]:
    xs, ys = quarter(xradius, yradius)
    return np.outer(xs, (1, -1, 1, -1)).ravel(), np.outer(ys, (1, 1, -1, -1)).ravel()


def _bearing(x: int | Numbers, y: int | Numbers) -> Numbers:
    y = -y
    return np.where(
        y >= 0, np.where(x >= 0, y - x, 2000 - x - y), np.where(x < 0, 4000 + x - y, 6000 + x + y)
    )


def arc(start: int, end: int, xradius: int, yradius: int) -> tuple[Numbers, Numbers]:
    first, last = rim_point(start, xradius, yradius), rim_point(end, xradius, yradius)
    sweep = end - start & 0xFFFF
    if sweep < 2 or (first == last and sweep < 350):
        return np.array(last[:1]), np.array(last[1:])
    xs, ys = outline(xradius, yradius)
    bearings, low, high = _bearing(xs, ys), _bearing(*first), _bearing(*last)
    on = (bearings >= low) & (bearings <= high) if low < high else (bearings >= low) | (bearings <= high)
    return xs[on], ys[on]


def spans(xradius: int, yradius: int) -> tuple[Numbers, Numbers, Numbers]:
    xs, ys = quarter(xradius, yradius)
    reach = np.zeros(ys[0] + 1, np.intp)
    reach[ys] = xs
    reach = np.concatenate((reach[:0:-1], reach))
    return np.arange(-ys[0], ys[0] + 1), -reach, reach
