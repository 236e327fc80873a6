"""Colours that are wrong wherever they occur.

On thin lines that is within each pixel's noise, and would even be taken for the picture's typical noise.
Averaged over all of a colour's places, noise all but cancels. So does what a palette loses.
"""

import numpy as np
from PIL import Image

from retro.compare import drift
from retro.compare.measures import YCBCR
from retro.compare.pictures import Mask, least_squares

MAX_SHIFT = 13
DOUBT = 60  # and this much more for a colour that fills only one pixel of the reduced picture
RIDGE = 0.001


def wrong(frame: Image.Image, seen: Image.Image, expected: Image.Image, jpegs: list[Image.Image]) -> Mask:
    """The frame's pixels of each colour that has moved further than it does in any of the `jpegs`."""
    (used, covers), clean = drift.covers(frame), drift.reduced(expected)
    gaps = (drift.spread(drift.reduced(image) - clean) for image in (seen, *jpegs))
    moved, *allowed = (least_squares(covers, np.ones_like(covers[0]), gap, RIDGE) @ YCBCR.T for gap in gaps)
    explained = moved.clip(np.min(allowed, 0, initial=0), np.max(allowed, 0, initial=0))
    unexplained = np.linalg.norm(moved - explained, axis=1)
    # Colours that always lie side by side tell little of each other.
    variance = np.linalg.inv(np.einsum("in,jn->ij", covers, covers) + RIDGE * np.eye(len(used))).diagonal()
    return np.isin(np.asarray(frame), used[unexplained > MAX_SHIFT + DOUBT * np.sqrt(variance)])
