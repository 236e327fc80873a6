"""Colours that are wrong wherever they occur.

On thin lines that is within each pixel's noise, and would even be taken for the picture's typical noise.
Averaged over all of a colour's places, noise all but cancels.
"""

import numpy as np
from PIL import Image

from retro.compare import drift
from retro.compare.copies import Copies
from retro.compare.measures import ycbcr
from retro.compare.pictures import Floats, Mask, least_squares, planes, smooth

MAX_SHIFT = 13
DOUBT = 60  # and this much more for a colour that fills only one pixel of the reduced picture
RIDGE = 0.001
SUSPECTS = 3
WEAKENED = 1.6  # saving may have left only part of a change
BLUR = 3  # so that it matters little which filter scaled the shot
CHANGED = 0.15  # of the most that another ink changes
LEFT = 0.5  # of the error, at most, once the colour is swapped
LEAST_GAIN = 6000  # squared levels: a few dozen pixels of a thin line


def wrong(frame: Image.Image, copies: Copies, colours: Floats, rivals: list[Floats]) -> Mask:
    """The pixels of each colour that has moved too far, or for which one of its `rivals` fits far better."""
    (used, covers), clean = drift.covers(frame), drift.reduced(copies.expected)
    gaps = (drift.spread(drift.reduced(image) - clean) for image in (copies.seen, *copies.saved))
    moved, *allowed = (least_squares(covers, np.ones_like(covers[0]), gap, RIDGE).T for gap in gaps)
    moved, allowed = ycbcr(moved), [ycbcr(each) for each in allowed]
    explained = moved.clip(np.min(allowed, 0, initial=0), np.max(allowed, 0, initial=0))
    unexplained = np.linalg.norm(moved - explained, axis=0)
    # Colours that always lie side by side tell little of each other.
    variance = np.linalg.inv(np.einsum("in,jn->ij", covers, covers) + RIDGE * np.eye(len(used))).diagonal()
    numbers = np.asarray(frame)
    if (far := unexplained > MAX_SHIFT + DOUBT * np.sqrt(variance)).any():
        return np.isin(numbers, used[far])
    suspects = [
        (distance, number, ink)
        for number, move in zip(used.tolist(), (moved - allowed[0]).T, strict=True)
        for ink, distance in _heading_for(rivals[number], colours[number], move).items()
    ]
    swapped = (
        number
        for _, number, ink in sorted(suspects)[:SUSPECTS]
        if _fits_better(copies.repainted(numbers == number, ink), copies)
    )
    return np.isin(numbers, next(swapped, []))


def _heading_for(rivals: Floats, colour: Floats, move: Floats) -> dict[tuple[int, ...], float]:
    """The rivals that a move brings a colour nearer to than to itself, and how near, as a share."""
    found = {}
    for whole_move in (WEAKENED * move, move):
        distances = np.linalg.norm(ycbcr((rivals - colour).T).T - whole_move, axis=1)
        if distances.min() < (length := np.linalg.norm(whole_move)):
            ink = rivals[distances.argmin()].round().clip(0, 255).astype(int)
            found[tuple(ink.tolist())] = float(distances.min() / length)
    return found


def _fits_better(rival: Copies, own: Copies) -> bool:
    change = smooth(abs(planes(rival.expected) - planes(own.expected)).max(0), BLUR)
    changed, seen = change > CHANGED * change.max(), planes(own.seen)

    def error(copies: Copies) -> float:
        """How much was lost on the way is not known, so the kindest guess counts."""
        guesses = (*copies.saved, *[copies.in_palette] * copies.shot.indexed)
        first, *others = (ycbcr(smooth(planes(guess) - seen, BLUR)[:, changed]) for guess in guesses)
        mixed = [(first + other) / 2 for other in others]
        return min(float(np.square(gaps).sum()) for gaps in (first, *others, *mixed))

    before, after = error(own), error(rival)
    return after < LEFT * before and before - after > LEAST_GAIN
