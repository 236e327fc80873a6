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

GAMMA = 2.2
FILTER_REACH = 8  # of the frame's pixels

Filter = Callable[[Image.Image, Size, Box], Image.Image]


def _resize(resampling: Resampling, image: Image.Image, size: Size, source: Box) -> Image.Image:
    return image.resize(size, resampling, source)


def _nearest(phase: float, image: Image.Image, size: Size, source: Box) -> Image.Image:
    """Programs disagree on where in a pixel to sample, and on which way a tie goes."""
    columns, rows = (
        np.minimum(start + (np.arange(count) + phase) * extent / count, last - 1).astype(int)
        for start, extent, count, last in zip(
            source[:2], (source.width, source.height), size, image.size, strict=True
        )
    )
    return Image.fromarray(np.asarray(image).take(columns, 1).take(rows, 0))


def _in_linear_light(image: Image.Image, size: Size, source: Box) -> Image.Image:
    """Careful editors shrink so, which keeps thin bright lines brighter."""
    image, source = _near(image, source)
    light = (np.arange(256, dtype=np.float32) / 255) ** GAMMA
    bands = (Image.fromarray(light[np.asarray(band)]).resize(size, box=source) for band in image.split())
    levels = (255 * np.asarray(band).clip(0, 1) ** (1 / GAMMA) + 0.5 for band in bands)
    return Image.merge(image.mode, [Image.fromarray(band.astype(np.uint8)) for band in levels])


def _two_tap(image: Image.Image, size: Size, source: Box) -> Image.Image:
    """A graphics card's bilinear filter, which skips pixels when it shrinks."""
    return image.transform(size, Image.Transform.EXTENT, source, Resampling.BILINEAR)


def _soft(image: Image.Image, size: Size, source: Box) -> Image.Image:
    """For pictures that were scaled more than once."""
    image, source = _near(image, source)
    return image.filter(ImageFilter.GaussianBlur(0.6)).resize(size, Resampling.BILINEAR, source)


def _near(image: Image.Image, source: Box) -> tuple[Image.Image, Box]:
    """Only the part that a filter reads, which saves much time on a cursor's cell."""
    part = np.clip(source.inset(-FILTER_REACH).rounded(), 0, image.size * 2).tolist()
    return image.crop(tuple(part)), Box(*np.subtract(source, part[:2] * 2).tolist())


NEAREST, BILINEAR, BICUBIC, _LANCZOS, _HAMMING, _BOX = (
    partial(_resize, Resampling[name])
    for name in ("NEAREST", "BILINEAR", "BICUBIC", "LANCZOS", "HAMMING", "BOX")
)
TIES_BACK = partial(_nearest, 0.5 - 1e-5)  # as ImageMagick samples
CRISP: list[Filter] = [NEAREST, TIES_BACK, *(partial(_nearest, phase) for phase in (1e-5, -1e-5, 0.5 + 1e-5))]
SMOOTH: list[Filter] = [BILINEAR, BICUBIC, _LANCZOS, _HAMMING, _BOX, _soft]
BLOCKY = NEAREST, _BOX  # these fit in their very box only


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

    def showing(self, size: Size, part: Window) -> Window:
        """The shot's pixels that show a part of a frame of this size."""
        box = self.box
        sides = np.divide(part, size * 2) * ((box.width, box.height) * 2) + (box.left, box.top) * 2
        return Box(*np.clip(sides, self.window[:2] * 2, self.window[2:] * 2).tolist()).rounded()

    def shown(self, frame: Image.Image) -> Image.Image:
        """The frame before it is scaled."""
        if not self.narrow:
            return frame
        step = CELL_WIDTH / (CELL_WIDTH - 1)
        size = round(frame.width / step), frame.height
        return frame.transform(size, Image.Transform.AFFINE, (step, 0, -0.5, 0, 1, 0))

    def apply(self, frame: Image.Image, window: Window | None = None) -> Image.Image:
        frame = self.shown(frame)
        left, top, right, bottom = window = window or self.window
        return self.filter(frame, (right - left, bottom - top), self.source(frame.size, window))


def ways(box: Box, size: Size, narrow: bool) -> list[Scaling]:
    """The plainest come first. Only a smooth filter can put a box between pixels."""
    shrunk = box.width < size[0] or box.height < size[1]
    filters = CRISP * (box == box.rounded()) + SMOOTH + [_two_tap, _in_linear_light] * shrunk
    return [Scaling(box, filter, narrow) for filter in filters]
