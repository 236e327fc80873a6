"""A changed letter on a text screen, which in a small, poor picture is within each pixel's noise."""

from dataclasses import replace

import numpy as np
from PIL import Image

from retro.compare.copies import Copies
from retro.compare.frames import CELL_HEIGHT, CELL_WIDTH
from retro.compare.pictures import Mask, Window, mean_square, planes
from retro.machine import rom

SUSPECTS = 3
DIM = 20.0  # added to each contrast, since even the dimmest letter has noise
PRINTABLE = slice(32, 127)
LEFT = 0.6  # of the error, at most, once the letter is swapped
LEAST_GAIN = 12  # squared levels for each pixel


def changed(copies: Copies) -> Mask:
    """The cell in which another letter fits far better, if there is one."""
    shot = replace(copies.shot, image=copies.shot.image.convert("L"))
    frame, way = copies.painted.convert("L"), copies.way
    marks = np.zeros(frame.size[::-1], bool)

    def error(image: Image.Image, window: Window) -> float:
        return mean_square(shot.image.crop(window), shot.as_saved(way.apply(image, window), window))

    for x, y, right, bottom in _suspects(copies, frame):
        window = way.showing(frame.size, (x, y, right, bottom))
        ink, paper = np.argsort(frame.crop((x, y, right, bottom)).histogram())[-2:]
        before, trial = error(frame, window), frame.copy()
        for glyph in rom.glyphs(CELL_HEIGHT)[PRINTABLE] if before > LEAST_GAIN else []:
            trial.paste(Image.fromarray(np.where(glyph, ink, paper).astype(np.uint8)), (x, y))
            if error(trial, window) < min(LEFT * before, before - LEAST_GAIN):
                marks[y:bottom, x:right] = True
                return marks
    return marks


def _suspects(copies: Copies, frame: Image.Image) -> list[Window]:
    """The letters with the largest errors for their contrast."""
    cells = np.asarray(frame).reshape(-1, CELL_HEIGHT, frame.width // CELL_WIDTH, CELL_WIDTH)
    contrasts = np.ptp(cells, axis=(1, 3))
    seen, saved = (planes(image.convert("L"))[0] for image in (copies.seen, copies.saved[0]))
    errors = Image.fromarray((seen - saved) ** 2).resize(contrasts.shape[::-1], Image.Resampling.BOX)
    ys, xs = at = np.nonzero(contrasts)
    worst = np.argsort(-np.asarray(errors)[at] / (contrasts[at] + DIM))[:SUSPECTS]
    corners = zip((xs[worst] * CELL_WIDTH).tolist(), (ys[worst] * CELL_HEIGHT).tolist(), strict=True)
    return [(x, y, x + CELL_WIDTH, y + CELL_HEIGHT) for x, y in corners]
