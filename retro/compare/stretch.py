"""A screen that was stretched without smoothing, and whose picture was then scaled again.

The stretch left some rows and columns thicker than others, in a pattern that tells its size.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image
from PIL.Image import Resampling, Transpose

from retro.compare.pictures import Box, Size
from retro.compare.scaling import Scaling

STRIPS = 4
MAX_STRETCH = 3  # beyond it, a pixel more or less hardly shows
MAX_SHRINK = 2


def fitted(shot: Image.Image, frame: Image.Image, way: Scaling) -> Scaling:
    """`way` by the likeliest size in between. Both pictures are grey."""
    seen, frame = shot.crop(way.window), way.shown(frame)
    source = way.source(frame.size, way.window)
    width = _width(seen, frame, source.left, source.right)
    seen, frame = (image.transpose(Transpose.TRANSPOSE) for image in (seen, frame))
    height = _width(seen, frame, source.top, source.bottom)
    return replace(way, filter=partial(_twice, (width, height)))


def _twice(between: Size, image: Image.Image, size: Size, source: Box) -> Image.Image:
    part = np.divide(source, image.size * 2) * (between * 2)
    return image.resize(between, Resampling.NEAREST).resize(size, Resampling.BICUBIC, tuple(part))


def _width(seen: Image.Image, frame: Image.Image, left: float, right: float) -> int:
    seen, frame = (
        image.convert("F").resize((image.width, STRIPS), Resampling.BOX) for image in (seen, frame)
    )
    steps, source = np.diff(np.asarray(seen)), Box(left, 0, right, STRIPS)

    def likeness(width: int) -> float:
        expected = np.diff(np.asarray(_twice((width, STRIPS), frame, seen.size, source)))
        return float((steps * expected).sum() / np.sqrt((expected**2).sum() + 1))

    widths = range(max(frame.width, seen.width), min(MAX_STRETCH * frame.width, MAX_SHRINK * seen.width) + 1)
    return max([frame.width, *widths], key=likeness)
