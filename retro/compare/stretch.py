"""A screen that was stretched without smoothing, and whose picture was then scaled again.

The stretch moved each edge to the nearest whole pixel, in a pattern that tells its size.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image
from PIL.Image import Resampling, Transpose

from retro.compare import scaling
from retro.compare.pictures import Box, Size, planes
from retro.compare.scaling import Filter, Scaling

MAX_STRETCH = 3  # beyond it, a pixel more or less hardly shows
MAX_SHRINK = 2
GUESSES = 3


def ways(
    shot: Image.Image, frame: Image.Image, way: Scaling, error: Callable[[Scaling], float]
) -> list[Scaling]:
    """`way` by the likeliest sizes in between: of the box's shape, and of any. Both pictures are grey."""
    even = replace(way, filter=scaling.BICUBIC)
    gaps = Image.fromarray(planes(shot.crop(way.window))[0] - planes(even.apply(frame))[0])
    frame = way.shown(frame)
    source = way.source(frame.size, way.window)
    widths = _likenesses(gaps, frame, source)
    gaps, frame = (image.transpose(Transpose.TRANSPOSE) for image in (gaps, frame))
    heights = _likenesses(gaps, frame, Box(source.top, source.left, source.bottom, source.right))
    free = max(widths, key=widths.__getitem__), max(heights, key=heights.__getitem__)
    shape = way.box.height / way.box.width
    in_shape = [
        (width, height)
        for width in widths
        for height in range(round(width * shape) - 1, round(width * shape) + 2)
        if height in heights
    ]
    in_shape.sort(key=lambda size: -widths[size[0]] - heights[size[1]])

    def by(first: Filter, size: Size) -> Scaling:
        return replace(way, filter=partial(_twice, first, size))

    plain = {by(scaling.NEAREST, size): size for size in dict.fromkeys([*in_shape[:GUESSES], free])}
    return sorted([*plain, by(scaling.TIES_BACK, plain[min(plain, key=error)])], key=error)


def _twice(first: Filter, between: Size, image: Image.Image, size: Size, source: Box) -> Image.Image:
    part = np.divide(source, image.size * 2) * (between * 2)
    return first(image, between, Box(0, 0, *image.size)).resize(size, Resampling.BICUBIC, tuple(part))


def _likenesses(gaps: Image.Image, frame: Image.Image, source: Box) -> dict[int, float]:
    """How well each width in between explains the shot's gaps from an evenly scaled frame."""
    steps = np.diff(planes(frame)[0])
    at_edges = np.subtract((0.5, 0, frame.width - 0.5, frame.height), source[:2] * 2)
    at_edges *= (gaps.width / source.width, gaps.height / source.height) * 2
    seen = gaps.transform(steps.shape[::-1], Image.Transform.EXTENT, at_edges.tolist(), Resampling.BICUBIC)
    pulls, weights = -(steps * np.asarray(seen)).sum(0), (steps**2).sum(0) + 1
    most = min(MAX_STRETCH * frame.width, MAX_SHRINK * gaps.width)
    widths = np.array([frame.width, *range(max(frame.width, gaps.width), most + 1)])
    edges = np.arange(1, frame.width)
    stretched = np.outer(widths / frame.width, edges)
    moves = np.ceil(stretched - 0.5) - stretched
    # A box that is slightly off moves the edges too, but along a straight line.
    for trend in (np.ones(edges.size), edges - np.average(edges, weights=weights)):
        moves -= np.outer((moves * weights * trend).sum(1) / (weights * trend**2).sum(), trend)
    likenesses = (moves * pulls).sum(1) / np.sqrt((moves**2 * weights).sum(1) + 1)
    return dict(zip(widths.tolist(), likenesses.tolist(), strict=True))
