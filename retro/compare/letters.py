"""A changed letter on a text screen, which in a small, poor picture is within each pixel's noise."""

from dataclasses import replace

import numpy as np
from PIL import Image

from retro.compare.copies import Copies
from retro.compare.frames import CELL_HEIGHT, CELL_WIDTH
from retro.compare.pictures import Mask, Window, mean_square, planes
from retro.machine import rom

SUSPECTS = 2
PRINTABLE = slice(32, 127)
LEFT = 0.5  # of the error, at most, once the letter is swapped
LEAST_GAIN = 40  # squared levels for each pixel


def changed(copies: Copies) -> Mask:
    """The cell in which another letter fits far better, if there is one."""
    shot = replace(copies.shot, image=copies.shot.image.convert("L"))
    frame, way = copies.painted.convert("L"), copies.way
    marks = np.zeros(frame.size[::-1], bool)

    def error(image: Image.Image, window: Window) -> float:
        return mean_square(shot.image.crop(window), shot.as_saved(way.apply(image, window), window))

    for x, y, right, bottom in _suspects(copies):
        window = way.showing(frame.size, (x, y, right, bottom))
        (_, paper), *inks = sorted(frame.crop((x, y, right, bottom)).getcolors() or [], reverse=True)
        before, trial = error(frame, window), frame.copy()
        for glyph in rom.glyphs(CELL_HEIGHT)[PRINTABLE] if inks and before > LEAST_GAIN else []:
            trial.paste(Image.fromarray(np.where(glyph, inks[0][1], paper).astype(np.uint8)), (x, y))
            if error(trial, window) < min(LEFT * before, before - LEAST_GAIN):
                marks[y:bottom, x:right] = True
                return marks
    return marks


def _suspects(copies: Copies) -> list[Window]:
    """The cells with the largest errors."""
    seen, saved = (planes(image.convert("L"))[0] for image in (copies.seen, copies.saved[0]))
    columns, rows = copies.painted.width // CELL_WIDTH, copies.painted.height // CELL_HEIGHT
    errors = Image.fromarray((seen - saved) ** 2).resize((columns, rows), Image.Resampling.BOX)
    ys, xs = np.divmod(np.argsort(errors, None)[::-1][:SUSPECTS], columns)
    corners = zip((xs * CELL_WIDTH).tolist(), (ys * CELL_HEIGHT).tolist(), strict=True)
    return [(x, y, x + CELL_WIDTH, y + CELL_HEIGHT) for x, y in corners]
