"""Colours that are wrong wherever they occur.

On thin lines that is within each pixel's noise, and would even be taken for the picture's typical noise.
Averaged over all of a colour's places, noise all but cancels. So does what a palette loses.
"""

import numpy as np
from PIL import Image

from retro.compare import drift
from retro.compare.measures import YCBCR
from retro.compare.noise import Views
from retro.compare.pictures import Mask, least_squares

MAX_SHIFT = 13
DOUBT = 60  # and this much more for a colour that fills only one pixel of the reduced picture
RIDGE = 0.001


def wrong(frame: Image.Image, views: Views) -> Mask:
    """The frame's pixels of each colour that has moved further than JPEG would move it."""
    seen, expected, after_jpeg = map(drift.reduced, (views.seen, views.expected, views.after_jpeg))
    used, covers = drift.covers(frame)
    moved, by_jpeg = (
        least_squares(covers, np.ones_like(covers[0]), drift.spread(image - expected), RIDGE) @ YCBCR.T
        for image in (seen, after_jpeg)
    )
    unexplained = np.linalg.norm(moved - moved.clip(np.minimum(by_jpeg, 0), np.maximum(by_jpeg, 0)), axis=1)
    # Colours that always lie side by side tell little of each other.
    variance = np.linalg.inv(np.einsum("in,jn->ij", covers, covers) + RIDGE * np.eye(len(used))).diagonal()
    return np.isin(np.asarray(frame), used[unexplained > MAX_SHIFT + DOUBT * np.sqrt(variance)])
