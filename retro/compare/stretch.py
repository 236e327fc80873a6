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


def ways(shot: Image.Image, frame: Image.Image, way: Scaling) -> list[Scaling]:
    """`way` by the likeliest sizes in between: of any shape, and of the box's. Both pictures are grey."""
    seen, frame = shot.crop(way.window), way.shown(frame)
    source = way.source(frame.size, way.window)
    widths = _likenesses(seen, frame, source.left, source.right)
    seen, frame = (image.transpose(Transpose.TRANSPOSE) for image in (seen, frame))
    heights = _likenesses(seen, frame, source.top, source.bottom)
    free = max(widths, key=widths.__getitem__), max(heights, key=heights.__getitem__)
    shape = way.box.height / way.box.width
    in_shape = [
        (width, height)
        for width in widths
        for height in range(round(width * shape) - 1, round(width * shape) + 2)
        if height in heights
    ]
    kept = max(in_shape, key=lambda size: widths[size[0]] + heights[size[1]], default=free)
    return [replace(way, filter=partial(_twice, size)) for size in dict.fromkeys([kept, free])]


def _twice(between: Size, image: Image.Image, size: Size, source: Box) -> Image.Image:
    part = np.divide(source, image.size * 2) * (between * 2)
    return image.resize(between, Resampling.NEAREST).resize(size, Resampling.BICUBIC, tuple(part))


def _likenesses(seen: Image.Image, frame: Image.Image, left: float, right: float) -> dict[int, float]:
    """How well each width in between explains the shot's columns, up to 1."""
    seen, frame = (
        image.convert("F").resize((image.width, STRIPS), Resampling.BOX) for image in (seen, frame)
    )
    steps, source = np.diff(np.asarray(seen)), Box(left, 0, right, STRIPS)
    steps = steps / np.sqrt((steps**2).sum() + 1)

    def likeness(width: int) -> float:
        expected = np.diff(np.asarray(_twice((width, STRIPS), frame, seen.size, source)))
        return float((steps * expected).sum() / np.sqrt((expected**2).sum() + 1))

    widths = range(max(frame.width, seen.width), min(MAX_STRETCH * frame.width, MAX_SHRINK * seen.width) + 1)
    return {width: likeness(width) for width in [frame.width, *widths]}
