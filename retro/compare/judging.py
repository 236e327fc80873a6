"""One frame against the shot: age it in the same way, and see what is left."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageChops

from retro.compare import cursor, drift, hues, letters, noise, scaling
from retro.compare.copies import Copies
from retro.compare.drift import Drift
from retro.compare.frames import TEXT_SIZES, Frame, image_of, palette_of, unblended_colours
from retro.compare.pictures import Floats, Mask, Size, drawing
from retro.compare.ranking import tinted
from retro.compare.regions import Region, regions
from retro.compare.scaling import Scaling
from retro.compare.shot import Shot

SAME_COLOUR = 8
MAX_STRAYS = 100
DITHER = 56  # one step of the web palette, and a little


@dataclass(frozen=True)
class Verdict:
    shot: Shot
    frame: Frame
    scaling: Scaling
    differs: Mask  # the frame's pixels
    regions: list[Region]
    excess: float | None  # the worst error over what noise may do there, if there is noise
    drift: int  # the furthest that a colour's red, green or blue has moved
    cursor: bool

    @property
    def match(self) -> bool:
        return not self.regions

    @property
    def lossless(self) -> bool:
        """Each of the shot's pixels is one of the screen's."""
        return self.excess is None

    @property
    def scale(self) -> tuple[float, float]:
        height, width = self.differs.shape
        return self.scaling.box.width / width, self.scaling.box.height / height

    @property
    def cropped(self) -> bool:
        left, top, right, bottom = self.shot.place(self.scaling.box)
        return min(left, top, self.shot.size[0] - right, self.shot.size[1] - bottom) < 0

    @property
    def exact(self) -> bool:
        """A shrunken shot lacks some of the pixels, though a text cell's ninth column is no loss."""
        across, down = self.scale
        complete = across >= (0.888 if self.scaling.narrow else 1) and down >= 1 and not self.cropped
        return self.match and self.lossless and complete


def fit_colours(shot: Shot, frame: Image.Image, way: Scaling, start: Drift) -> tuple[Drift, Floats]:
    now = start.of(palette_of(frame)).round().clip(0, 255)
    pair = shot.image.crop(way.window), shot.as_saved(way.apply(tinted(frame, now)), way.window)
    seen, expected = map(drift.reduced, pair)
    common, colours = drift.fit(frame, start, now, seen - expected)
    return common, drift.snapped(colours, pair[0])


def judge(shot: Shot, frame: Frame, way: Scaling, start: Drift) -> Verdict:
    image = image_of(frame)
    common, colours = fit_colours(shot, image, way, start)

    def verdict_on(painted: Image.Image, *, has_cursor: bool) -> Verdict:
        differs, excess = _differences(Copies(shot, painted, way), image, common, colours)
        # Noise hides the drift of a colour that there is little of.
        used = np.flatnonzero(np.array(image.histogram()) > (0 if excess is None else differs.size // 100))
        moved = round(float(abs(colours.clip(0, 255) - palette_of(image))[used].max(initial=0)))
        return Verdict(shot, frame, way, differs, regions(differs), excess, moved, has_cursor)

    painted = tinted(image, colours)
    plain = verdict_on(painted, has_cursor=False)
    if image.size in TEXT_SIZES and (marked := cursor.drawn_in(painted, colours, shot, way, plain.regions)):
        return min(plain, verdict_on(marked, has_cursor=True), key=lambda each: len(each.regions))
    return plain


def _differences(
    copies: Copies, frame: Image.Image, common: Drift, colours: Floats
) -> tuple[Mask, float | None]:
    shot, way = copies.shot, copies.way
    if copies.scaled.getcolors(1) and not copies.painted.getcolors(1):  # any empty place would match that
        return drawing(frame), np.inf
    seen = shot.image.crop(way.window)
    differs = _pixel_for_pixel(seen, copies.scaled) if way.filter in scaling.CRISP else None
    if differs is not None and not (shot.indexed and _are_strays(np.asarray(seen)[differs], colours)):
        return _in_frame(differs, frame.size), None
    differs, excess = noise.beyond_noise(copies)
    if differs.any():
        return _in_frame(differs, frame.size), excess
    differs = hues.wrong(frame, copies, colours, common.rivals(palette_of(frame)))
    return differs | letters.changed(copies) if frame.size in TEXT_SIZES else differs, excess


def _pixel_for_pixel(seen: Image.Image, expected: Image.Image) -> Mask | None:
    """Every differing pixel, unless the shot has blended or dithered colours."""
    if not unblended_colours(seen):
        return None
    gaps = np.maximum.reduce([np.asarray(band) for band in ImageChops.difference(seen, expected).split()])
    differs: Mask = gaps > SAME_COLOUR
    slightly = np.count_nonzero(differs & (gaps < DITHER))
    return None if 2 * slightly > np.count_nonzero(differs) > 0 and slightly > 20 else differs


def _are_strays(pixels: ArrayLike, colours: Floats) -> bool:
    """Dithering leaves a few pixels of colours that the screen has not."""
    odd = np.reshape(pixels, (-1, 1, 3))
    return 0 < len(odd) <= MAX_STRAYS and bool((abs(odd - colours).max(2) > SAME_COLOUR).all())


def _in_frame(mask: Mask, size: Size) -> Mask:
    """A mask of the shot's screen at the frame's size, with no mark lost."""
    marks = np.zeros(size[::-1], bool)
    ys, xs = np.nonzero(mask)
    marks[(2 * ys + 1) * size[1] // (2 * mask.shape[0]), (2 * xs + 1) * size[0] // (2 * mask.shape[1])] = True
    if mask.shape[0] < size[1] or mask.shape[1] < size[0]:
        marks |= np.asarray(Image.fromarray(mask).resize(size, Image.Resampling.NEAREST))
    return marks
