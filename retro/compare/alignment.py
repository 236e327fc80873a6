"""Fitting a frame into the shot: its box to a fraction of a pixel, and the filter that scaled it."""

import math
from dataclasses import replace
from functools import cache, cached_property, lru_cache

import numpy as np
from PIL import Image

from retro.compare import scaling
from retro.compare.boxes import Boxes, is_screen_shaped, reach
from retro.compare.frames import TEXT_SIZES
from retro.compare.pictures import Box, Size, Window, drawing, least_squares, mean_product, planes, smooth
from retro.compare.scaling import Scaling

STEPS = 5
CLEARLY_BETTER = 0.85
BETTER_EDGE = 0.98
SMALL = 0.2  # of the frame's width: such a drawing tells little about the scale
SETTLED = 0.02  # pixels
ON_PIXEL = 0.05


def align(shot: Image.Image, frame: Image.Image, box: Box, boxes: Boxes | None) -> Scaling:
    """Both pictures are grey, and their contrast may differ. With no `boxes`, the box has no edges."""

    @lru_cache(maxsize=1)
    def seen(window: Window) -> _Levels:
        return _Levels(shot.crop(window))

    @cache
    def error(way: Scaling) -> float:
        return seen(way.window).unexplained_by(_Levels(way.apply(frame)))

    def best(first: Scaling, others: list[Scaling], share: float = CLEARLY_BETTER) -> Scaling:
        """A choice stands unless another is clearly better, since the earlier ones are plainer."""
        rival = min(others, key=error, default=first) if error(first) else first
        return rival if error(rival) < share * error(first) else first

    def best_filter(way: Scaling) -> Scaling:
        return min(scaling.ways(way.box, frame.size, way.narrow), key=error)

    def on_best_edges(way: Scaling) -> Scaling:
        if not boxes:
            return way
        # A fill pattern fits again a pixel away, and then no side gains by moving alone.
        way = best(way, [replace(way, box=other) for other in boxes.shaped_near(way.box)], BETTER_EDGE)
        for side in range(4):
            others = boxes.alternatives(way.box, side)
            way = best(way, [replace(way, box=other) for other in others], BETTER_EDGE)
        return way

    def variants(way: Scaling) -> list[Scaling]:
        return [replace(way, narrow=narrow) for narrow in sorted({False, frame.size in TEXT_SIZES})]

    def best_crisp(box: Box) -> Scaling:
        return min((way for filter in scaling.CRISP for way in variants(Scaling(box, filter))), key=error)

    def at_whole_scale(box: Box) -> Scaling:
        unblended = shot.crop(box.rounded()).getcolors(len(frame.getcolors() or []) + 1)
        return (
            best_crisp(box)
            if unblended
            else best_filter(min(variants(Scaling(box, scaling.BILINEAR)), key=error))
        )

    whole = Box(0, 0, *shot.size)
    if boxes and is_whole_scale(whole, frame.size) and box.distance(whole) <= reach(whole):
        return at_whole_scale(whole)
    crisp = best_crisp(box)
    if error(crisp) == 0:
        return crisp
    rough = on_best_edges(Scaling(box, scaling.BILINEAR))
    if (
        boxes
        and is_whole_scale(box, frame.size)
        and box == rough.box
        and at_whole_scale(box).filter in scaling.CRISP
    ):
        return at_whole_scale(box)
    crisp = min((best_crisp(on_best_edges(way).box) for way in [*variants(crisp), rough]), key=error)
    limit = _leeway(frame, rough.box, whole, has_edges=boxes is not None)
    fits = (replace(way, box=fitted_box(shot, frame, way, limit)) for way in variants(rough))
    fitted = min(fits, key=error)
    on_pixels = best(replace(fitted, box=rough.box), [replace(fitted, box=Box(*fitted.box.rounded()))])
    chosen = min(crisp, best_filter(on_pixels), key=error)
    if error(chosen) == 0 or fitted.box.distance(chosen.box) < 0.1:
        return chosen
    return best(chosen, [best_filter(fitted)])


def is_whole_scale(box: Box, size: Size) -> bool:
    """Such a box is beyond doubt if its edges show, so a drawing that is a pixel off is a difference."""
    return box.width % size[0] == box.height % size[1] == 0


class _Levels:
    def __init__(self, image: Image.Image) -> None:
        self._values = np.asarray(image)
        self._mean = float(self._values.sum(0, np.uint32).mean() / image.height)

    def unexplained_by(self, other: "_Levels") -> float:
        """The error once brightness and contrast are equal, or a blur could pose as a tint.

        By its amount alone the emptiest box would win, and by its share of the variance alone a box that
        takes in the window's border would be no worse than a near one. So it is their geometric mean.
        """
        share = round(1 - self._covariance(other) ** 2 / max(self._spread * other._spread, 1e-12), 7)
        return share * math.sqrt(max(self._spread, 1e-12))

    @cached_property
    def _spread(self) -> float:
        return self._covariance(self)

    def _covariance(self, other: "_Levels") -> float:
        return mean_product(self._values, other._values) - self._mean * other._mean


def _leeway(frame: Image.Image, box: Box, whole: Box, *, has_edges: bool) -> float:
    """How far a side may move. A box that was reckoned from the ink is rougher than one with edges."""
    if not has_edges:
        return 2 * reach(box)
    return 1 if is_small(frame) or (box == whole and is_screen_shaped(whole)) else reach(box)


def is_small(frame: Image.Image) -> bool:
    """A box that was fitted freely would follow a small drawing to wherever it had moved."""
    ys, xs = np.nonzero(drawing(frame))
    return not xs.size or bool(max(np.ptp(xs), np.ptp(ys)) <= SMALL * frame.width)


def fitted_box(shot: Image.Image, frame: Image.Image, start: Scaling, limit: float) -> Box:
    """Gauss-Newton on the four sides, from the frame's own detail. Sides that it says little about stay."""
    box = np.array(start.box, float)
    lowest, highest = np.maximum(box - limit, 0), np.minimum(box + limit, shot.size * 2)
    step = max(1, round(start.box.width / frame.width))
    for blur in (2, *[1] * STEPS):
        way = replace(start, box=Box(*box.tolist()))
        pair = shot.crop(way.window), way.apply(frame)
        seen, expected = (smooth(planes(image.reduce(step))[0], blur)[3:-3, 3:-3] for image in pair)
        both = (seen + expected) / (4 * step)
        across, down = both[1:-1, 2:] - both[1:-1, :-2], both[2:, 1:-1] - both[:-2, 1:-1]
        # What is far from any of the frame's own detail, such as a cursor, should not pull.
        near = (expected[1:-1, 2:] != expected[1:-1, :-2]) | (expected[2:, 1:-1] != expected[:-2, 1:-1])
        ys, xs = at = np.nonzero((abs(across) + abs(down) > 2 / step) & near)
        if not xs.size:
            break
        x, y = (xs + 4.5) * step / way.box.width, (ys + 4.5) * step / way.box.height
        sides = across[at] * (1 - x), down[at] * (1 - y), across[at] * x, down[at] * y
        # Brightness and contrast are fitted too, or they would pass for a change of scale.
        slopes = np.array([*sides, expected[1:-1, 1:-1][at], np.ones(xs.size)])
        gaps = (expected - seen)[1:-1, 1:-1][at]
        trust = 1 / (1 + (gaps / (4 * np.median(abs(gaps)) + 1)) ** 2)
        moves = least_squares(slopes, trust, gaps[None], 100)[:4, 0]
        box = np.clip(box + moves, lowest, highest)
        if abs(moves).max() < SETTLED * step:
            break
    # Only pixels that lie wholly in the box are judged, so a hair's breadth would hide a whole row.
    return Box(*np.where(abs(box - box.round()) < ON_PIXEL, box.round(), box).tolist())
