"""The ways in which a frame may have been scaled into its box."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PIL import Image, ImageFilter
from PIL.Image import Resampling

from retro.compare.frames import CELL_WIDTH
from retro.compare.pictures import Box, Size, Window

Filter = Callable[[Image.Image, Size, Box], Image.Image]


def _resize(resampling: Resampling, image: Image.Image, size: Size, source: Box) -> Image.Image:
    return image.resize(size, resampling, source)


def _nearest_by_corner(image: Image.Image, size: Size, source: Box) -> Image.Image:
    """SDL, OpenCV and our own window sample at a pixel's corner, where Pillow takes its centre."""
    x, y = (
        extent / count / 2 - 1e-4 for extent, count in zip((source.width, source.height), size, strict=True)
    )
    moved = source.left - x, source.top - y, source.right - x, source.bottom - y
    return image.transform(size, Image.Transform.EXTENT, moved)


def _two_tap(image: Image.Image, size: Size, source: Box) -> Image.Image:
    """A graphics card's bilinear filter, which skips pixels when it shrinks."""
    return image.transform(size, Image.Transform.EXTENT, source, Resampling.BILINEAR)


def _soft(image: Image.Image, size: Size, source: Box) -> Image.Image:
    """For pictures that were scaled more than once."""
    return image.filter(ImageFilter.GaussianBlur(0.6)).resize(size, Resampling.BILINEAR, source)


NEAREST, BILINEAR, *_OTHERS = (
    partial(_resize, Resampling[name])
    for name in ("NEAREST", "BILINEAR", "BICUBIC", "LANCZOS", "HAMMING", "BOX")
)
CRISP: list[Filter] = [NEAREST, _nearest_by_corner]
SMOOTH: list[Filter] = [BILINEAR, *_OTHERS, _soft]


@dataclass(frozen=True)
class Scaling:
    box: Box
    filter: Filter
    narrow: bool = False  # DOSBox shows text 640 wide, without each cell's ninth column

    @property
    def window(self) -> Window:
        """The shot's pixels that lie wholly in the box."""
        left, top, right, bottom = self.box
        return math.ceil(left), math.ceil(top), math.floor(right), math.floor(bottom)

    def source(self, size: Size, window: Window) -> Box:
        """The part of a frame of this size that a window of the shot shows."""
        box = self.box
        shares = np.subtract(window, (box.left, box.top) * 2) / ((box.width, box.height) * 2)
        return Box(*(shares * (size * 2)).tolist())

    def apply(self, frame: Image.Image, window: Window | None = None) -> Image.Image:
        if self.narrow:
            frame = Image.fromarray(np.delete(np.asarray(frame), np.s_[CELL_WIDTH - 1 :: CELL_WIDTH], 1))
        left, top, right, bottom = window = window or self.window
        return self.filter(frame, (right - left, bottom - top), self.source(frame.size, window))


def ways(box: Box, size: Size, narrow: bool) -> list[Scaling]:
    """The plainest come first."""
    shrunk = box.width < size[0] or box.height < size[1]
    return [Scaling(box, filter, narrow) for filter in CRISP + SMOOTH + [_two_tap] * shrunk]
