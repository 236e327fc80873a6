"""Polygons: their edges, and the spans inside them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from retro.raster.lines import Line, Point

Band = tuple[int, Sequence[int], Sequence[int]]  # the first row, and the two ends of each row in either order


def edges(points: Iterable[Point], *, close_to: Point | None = None) -> list[Line]:
    """Lines from each point to the next. A return to the first closes a figure, and the next starts anew."""
    found = []
    first: Point | None = None
    for point in points:
        if first is None:
            first = last = point
        elif point != first or last != first:
            found.append(last + point)
            last = point
            if point == first:
                first = None
    if first and close_to:
        found.append(last + close_to)
    return found


def crossings(x: int, dx: int, dy: int, start: int, stop: int) -> list[int]:
    """Where an edge from x crosses a range of rows, counted from its top. The rounding is towards x."""
    if not dx or not dy:
        return [x] * (stop - start)
    origin = x * dy + (dy - 1 if dx < 0 else 0)
    return [scaled // dy for scaled in range(origin + start * dx, origin + stop * dx, dx)]


def inside(lines: list[Line], top: int, bottom: int) -> Iterator[Band]:
    """The inside by the even-odd rule, between two rows. An edge does not count in its lowest row."""
    downwards = [(x1, y1, x2, y2) if y1 < y2 else (x2, y2, x1, y1) for x1, y1, x2, y2 in lines if y1 != y2]
    levels = sorted({min(max(y, top), bottom + 1) for line in downwards for y in line[1::2]})
    waiting = sorted(downwards, key=lambda line: -line[1])
    active: list[Line] = []
    for upper, lower in pairwise(levels):  # the same edges cross all the rows from one level to the next
        while waiting and waiting[-1][1] <= upper:
            active.append(waiting.pop())
        active = [line for line in active if line[3] > upper]
        sides = [crossings(x1, x2 - x1, y2 - y1, upper - y1, lower - y1) for x1, y1, x2, y2 in active]
        ordered = iter(sides) if len(sides) == 2 else zip(*map(sorted, zip(*sides, strict=True)), strict=True)
        for left, right in zip(ordered, ordered, strict=False):
            yield upper, left, right
