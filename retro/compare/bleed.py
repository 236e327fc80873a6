"""The window's border, whose colour scaling and saving spread into the screen's outermost pixels."""

import numpy as np
from PIL import Image

from retro.compare.scaling import Scaling
from retro.compare.shot import Shot

BORDER = 3  # pixels outside the screen whose colours may come in
SHARES = 0.5 ** np.arange(5)  # how much of them, in each line from the screen's edge
OVERSHOOT = 0.15


def removed(seen: Image.Image, expected: Image.Image, shot: Shot, way: Scaling, step: int) -> Image.Image:
    """`seen` without what the border explains. Each line is `step` pixels thick."""
    left, top, right, bottom = way.window
    strips = {  # by the quarter turns that bring a side to the top
        0: (left, max(top - BORDER, 0), right, top),
        1: (right, top, min(right + BORDER, shot.image.width), bottom),
        2: (left, bottom, right, min(bottom + BORDER, shot.image.height)),
        3: (max(left - BORDER, 0), top, left, bottom),
    }
    pixels, clean, shares = np.array(seen), np.asarray(expected), SHARES.repeat(step)[:, None, None]
    for turns, strip in strips.items():
        border = np.asarray(shot.image.crop(strip))
        if border.size:
            rim, own = (np.rot90(values, turns)[: len(shares)] for values in (pixels, clean))
            pulls = np.rot90(border, turns)[:, None].astype(float) - own
            down, up = np.minimum(pulls.min(0), 0), np.maximum(pulls.max(0), 0)
            explained = np.clip(
                rim - own.astype(float), shares * down - OVERSHOOT * up, shares * up - OVERSHOOT * down
            )
            rim[:] = (rim - explained).round()
    return Image.fromarray(pixels)
