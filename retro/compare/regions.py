"""Differing pixels, gathered into places that a person can be pointed to."""

import itertools
from typing import NamedTuple

import numpy as np

from retro.compare.pictures import Mask

GAP = 16  # pixels this close belong together


class Region(NamedTuple):
    """In the frame's pixels."""

    x: int
    y: int
    width: int
    height: int
    pixels: int


def regions(differs: Mask) -> list[Region]:
    """The largest come first."""
    ys, xs = np.nonzero(differs)
    labels = np.zeros(np.array(differs.shape) // GAP + 1, int)
    labels[ys // GAP, xs // GAP] = -1
    left = {(y, x) for y, x in np.argwhere(labels).tolist()}
    count = 0
    while left:
        count += 1
        group = [left.pop()]
        for y, x in group:
            labels[y, x] = count
            touching = left.intersection(itertools.product((y - 1, y, y + 1), (x - 1, x, x + 1)))
            left -= touching
            group += touching
    owners = labels[ys // GAP, xs // GAP]
    found = []
    for label in range(1, count + 1):
        x, y = xs[owners == label], ys[owners == label]
        found.append(Region(int(x.min()), int(y.min()), int(np.ptp(x)) + 1, int(np.ptp(y)) + 1, len(x)))
    return sorted(found, key=lambda region: (-region.pixels, region))
