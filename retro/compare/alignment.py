"""Fitting a frame into the shot: its box to a fraction of a pixel, and the filter that scaled it."""

from dataclasses import replace
from functools import cache

import numpy as np
from PIL import Image, ImageChops, ImageStat

from retro.compare import scaling
from retro.compare.boxes import Boxes, reach
from retro.compare.frames import TEXT_SIZES
from retro.compare.pictures import Box, is_blank, planes, smooth
from retro.compare.scaling import Scaling

STEPS = 5
CLEARLY_BETTER = 0.9
SETTLED = 0.02  # pixels


def align(shot: Image.Image, frame: Image.Image, box: Box, boxes: Boxes) -> Scaling:
    """Both pictures are grey, and their contrast may differ."""

    @cache
    def error(way: Scaling) -> float:
        return _unexplained(shot.crop(way.window), way.apply(frame))

    def best(first: Scaling, others: list[Scaling]) -> Scaling:
        """A choice stands unless another is clearly better, since the earlier ones are plainer."""
        rival = min(others, key=error, default=first) if error(first) else first
        return rival if error(rival) < CLEARLY_BETTER * error(first) else first

    def best_filter(way: Scaling) -> Scaling:
        return min(scaling.ways(way.box, frame.size, way.narrow), key=error)

    plain = Scaling(box, scaling.NEAREST)
    if error(plain) == 0 or (box == (0, 0, *shot.size) and is_blank(frame)):
        return plain
    way = Scaling(box, scaling.BILINEAR)
    for side in range(4):
        way = best(way, [replace(way, box=other) for other in boxes.alternatives(way.box, side)])
    if is_blank(frame):
        return way
    starts = [way, replace(way, narrow=True)] if frame.size in TEXT_SIZES else [way]
    # At a whole scale the box is beyond doubt, and a drawing that is a pixel off is a difference.
    if way.box == box and box.width % frame.width == box.height % frame.height == 0:
        return best_filter(min(starts, key=error))
    fitted = min((replace(start, box=_fitted_box(shot, frame, start)) for start in starts), key=error)
    start = replace(fitted, box=way.box)
    chosen = best_filter(best(start, [replace(fitted, box=Box(*fitted.box.rounded()))]))
    # Nearest-neighbour scaling can look like a shift of half a pixel.
    crisp = [replace(start, filter=filter) for start in starts for filter in scaling.CRISP]
    chosen = min([chosen, *crisp], key=error)
    return (
        best(chosen, [best_filter(fitted)])
        if error(chosen) and fitted.box.distance(chosen.box) > 0.1
        else chosen
    )


def mean_square(one: Image.Image, other: Image.Image) -> float:
    counts = np.reshape(ImageChops.difference(one, other).histogram(), (-1, 256)).sum(0)
    return float(counts @ np.arange(256) ** 2 / counts.sum())


def _unexplained(seen: Image.Image, expected: Image.Image) -> float:
    """The mean square error once brightness and contrast are made equal, or a blur could pose as a tint."""
    one, other = ImageStat.Stat(seen), ImageStat.Stat(expected)
    spread = mean_square(seen, expected) - (one.mean[0] - other.mean[0]) ** 2
    shared = (one.var[0] + other.var[0] - spread) / 2
    return round(one.var[0] - shared**2 / max(other.var[0], 1e-9), 4)


def _fitted_box(shot: Image.Image, frame: Image.Image, start: Scaling) -> Box:
    """Gauss-Newton on the four sides, from the frame's own detail. Sides that it says little about stay."""
    box = np.array(start.box, float)
    limit = reach(start.box)
    lowest, highest = np.maximum(box - limit, 0), np.minimum(box + limit, shot.size * 2)
    step = max(1, round(start.box.width / frame.width))
    for blur in (2, *[1] * STEPS):
        way = Scaling(Box(*box.tolist()), scaling.BILINEAR, start.narrow)
        pair = shot.crop(way.window), way.apply(frame)
        seen, expected = (smooth(planes(image.reduce(step))[0], blur)[3:-3, 3:-3] for image in pair)
        expected += np.median(seen[::8, ::8] - expected[::8, ::8])
        both = (seen + expected) / (4 * step)
        across, down = both[1:-1, 2:] - both[1:-1, :-2], both[2:, 1:-1] - both[:-2, 1:-1]
        ys, xs = at = np.nonzero(abs(across) + abs(down) > 2 / step)
        if not xs.size:
            break
        x, y = (xs + 4.5) * step / way.box.width, (ys + 4.5) * step / way.box.height
        slopes = np.array([across[at] * (1 - x), down[at] * (1 - y), across[at] * x, down[at] * y])
        gaps = (expected - seen)[1:-1, 1:-1][at]
        weighted = slopes / (1 + (gaps / (4 * np.median(abs(gaps)) + 1)) ** 2)
        moves = np.linalg.solve(weighted @ slopes.T + 100 * np.eye(4), weighted @ gaps)
        box = np.clip(box + moves, lowest, highest)
        if abs(moves).max() < SETTLED * step:
            break
    return Box(*box.tolist())
