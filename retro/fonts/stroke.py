"""What a stroke font is, whether built in or read from a file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[int, int]


class Glyph(NamedTuple):
    """Lines from the start of the baseline, y upwards, and where the pen is left for the next letter."""

    lines: list[tuple[Point, Point]]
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
