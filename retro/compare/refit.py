"""A closer fit, once the frame and its colours are known and saving can be repeated too."""

from dataclasses import replace
from functools import cache

import numpy as np
from PIL import Image

from retro.compare import scaling, stretch
from retro.compare.alignment import fitted_box, is_small, is_whole_scale
from retro.compare.boxes import is_screen_shaped, reach
from retro.compare.pictures import Box, Window, mean_square
from retro.compare.scaling import Scaling
from retro.compare.shot import Shot

INSET = 4  # pixels that the window's border may bleed into, with room for a side to move
FITTED = 2  # of the likeliest stretches
NUDGES = np.concatenate([np.eye(4, dtype=int), -np.eye(4, dtype=int)])


class Refit:
    def __init__(self, shot: Shot, frame: Image.Image, start: Scaling) -> None:
        self._shot, self._frame = replace(shot, image=shot.image.convert("L")), frame.convert("L")
        self._inner = Box(*start.window).inset(INSET).rounded()
        self._seen = self._shot.image.crop(self._inner)
        self.error = cache(self._error)

    def best_filter(self, way: Scaling) -> Scaling:
        """JPEG softens lines, so a softer filter than the true one looks right until JPEG is repeated."""
        if not self.error(way):
            return way
        return min([way, *scaling.ways(way.box, self._frame.size, way.narrow)], key=self.error)

    def best_box(self, way: Scaling) -> Scaling:
        """The sides may be a pixel off or between pixels, and the screen may have been scaled twice."""
        grey, frame, has_edges = self._shot.image, self._frame, self._shot.has_edges
        is_certain = way.box == self._shot.whole or is_whole_scale(way.box, frame.size) or is_small(frame)
        if has_edges and is_certain:
            whole = self._shot.whole
            if is_screen_shaped(whole) and way.box.distance(whole) <= 1:
                way = min(way, self.best_filter(replace(way, box=whole)), key=self.error)
            return min([way, *stretch.ways(grey, frame, way, self.error)], key=self.error)

        def fitted(start: Scaling) -> Scaling:
            return replace(start, box=fitted_box(grey, frame, start, 1 if has_edges else reach(start.box)))

        smooth = replace(way, filter=scaling.BILINEAR)
        rounded = replace(way, box=Box(*way.box.rounded()))
        starts = self.best_filter(rounded), *(replace(rounded, filter=each) for each in scaling.BLOCKY)
        on_pixels = self.best_filter(min(map(self._nudged, starts), key=self.error))
        between = self.best_filter(fitted(smooth))
        twice = stretch.ways(grey, frame, min(between, on_pixels, key=self.error), self.error)
        return min([way, on_pixels, between, *twice, *map(fitted, twice[:FITTED])], key=self.error)

    def _nudged(self, way: Scaling) -> Scaling:
        for nudge in NUDGES:
            if self._shot.whole.holds(box := Box(*(way.box + nudge).tolist())):
                way = min(way, replace(way, box=box), key=self.error)
        return way

    def _error(self, way: Scaling) -> float:
        saved = self._shot.as_saved(way.apply(self._frame), way.window)
        inner: Window = tuple(np.subtract(self._inner, way.window[:2] * 2).tolist())
        return mean_square(self._seen, saved.crop(inner))
