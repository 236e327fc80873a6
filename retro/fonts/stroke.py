"""Stroke fonts, and their letters at a size and direction."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[int, int]
Line = tuple[Point, Point]


class Glyph(NamedTuple):
    """Lines from the start of the baseline, y upwards, and where the pen is left for the next letter."""

    lines: list[Line]
    advance: Point


@dataclass(frozen=True, eq=False)
class StrokeFont:
    height: int
    widths: bytes  # of all 256 codes, for textwidth; the pen follows each glyph's own advance
    glyph: Callable[[int], Glyph]


MISSING = Glyph([], (0, 0))


class Scale(NamedTuple):
    multx: int
    divx: int
    multy: int
    divy: int

    def x(self, length: int) -> int:
        return int(length * self.multx / self.divx)

    def y(self, length: int) -> int:
        return int(length * self.multy / self.divy)


def on_screen(glyph: Glyph, scale: Scale, vertical: bool) -> Glyph:
    """The glyph in pixels, y downwards. Borland truncates every point and every advance by itself."""

    def place(point: Point) -> Point:
        along, up = scale.x(point[0]), scale.y(point[1])
        return (-up, -along) if vertical else (along, -up)

    return Glyph([(place(start), place(end)) for start, end in glyph.lines], place(glyph.advance))
