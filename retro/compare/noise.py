"""Telling true differences from what scaling and saving leave behind."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from retro.compare.pictures import Floats, Mask, planes, smooth

TILE = 8
YCBCR = np.array([[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]], np.float32)

# An error is measured in four ways: in single pixels, in blurred brightness, in colour blurred more, and in
# the mean of a tile. Each table has a figure for each. Check any change with tests/measure_compare.py.
ROUNDING = (8, 3, 3, 8)
MAX_FLOOR = (52, 7.5, 8, 12)
MAX_GRAIN = (40, 6, 6, 4)
MAX_SMEAR = (0.5, 0.07, 0.12, 0)
MAX_PALETTE = (80, 9, 24, 16)
MAX_LOSS = 1.5
LEAST_JPEG = (0, 0, 2, 0)  # grey places tell nothing of what colours have lost
MARGINS = {
    "floor": (1, 1, 1, 1),  # any noise at all brings odd stray pixels
    "jpeg": (2.5, 0.9, 1.5, 1),  # what JPEG does at this very place
    "blocks": (0.05, 0.035, 0.02, 0.02),  # and might do at any edge, if its blocks lay otherwise
    "palette": (2.5, 1.3, 1, 1.3),  # the distance to the nearest colour that the shot has
    "grain": (2, 1, 3, 1),  # noise in flat areas, as from dithering
    "smear": (1, 1.2, 5, 0),  # edges that the fitted filter does not quite explain
}
BUSY = 24  # the contrast of a tile with something in it
RINGING = 12
ALL_WRONG = 0.85  # if the typical error is this much of the contrast, it tells nothing of the noise


class Views(NamedTuple):
    """The shot's screen, and what it should be: as it is, after JPEG, and in the shot's palette."""

    seen: Image.Image
    expected: Image.Image
    after_jpeg: Image.Image
    in_palette: Image.Image


def beyond_noise(views: Views, *, is_jpeg: bool) -> Mask:
    """Where the shot is further from what it should be than noise can explain.

    How much noise there is comes from the typical tile, which a true difference is not, within fixed limits.
    """
    clean = planes(views.expected)
    contrast = (_around(_tiles(clean)) + _around(_tiles(255 - clean)) - 255).max(0)
    busy = contrast > BUSY
    errors = _measures(planes(views.seen) - clean)
    found = _around(_tiles(errors))
    jpeg, palette = (
        0 * found if image is views.expected else _around(_tiles(_measures(planes(image) - clean)))
        for image in (views.after_jpeg, views.in_palette)
    )
    # A file of any format may once have been a JPEG.
    telling = (jpeg[0] > RINGING) & (jpeg >= _column(LEAST_JPEG))
    shares = [share[at] for share, at in zip(found / (jpeg + 1), telling, strict=True)]
    loss = np.maximum(np.concatenate([_typical(share[None], MAX_LOSS) for share in shares]), is_jpeg)
    # A clean picture lacks a colour only because the screen did.
    level = 4 * _typical(found[:, busy if busy.any() else ~busy], np.inf, 0.75)
    palette = np.minimum(palette, _column(MAX_PALETTE) * np.minimum(level[0] / MAX_PALETTE[0], 1))
    rest = np.maximum(found - jpeg * is_jpeg - palette, 0)
    if _typical(found[:1, busy] / contrast[busy], np.inf) > ALL_WRONG:
        loss, rest = np.minimum(loss, is_jpeg), 0 * rest
    sources = {
        "floor": _column(ROUNDING) + np.minimum(np.inf if is_jpeg else level, _column(MAX_FLOOR)),
        "jpeg": loss * jpeg,
        "blocks": loss * contrast,
        "palette": palette,
        "grain": _typical(rest[:, ~busy], MAX_GRAIN),
        "smear": _typical(rest[:, busy] / contrast[busy], MAX_SMEAR) * contrast,
    }
    allowed = np.sum(
        np.broadcast_arrays(*(_column(MARGINS[name]) * sources[name] for name in MARGINS)), 0, "f"
    )
    beyond: Mask = np.logical_or.reduce(errors > _pixels(allowed, errors))
    return beyond


def _measures(gaps: Floats) -> Floats:
    luma, *chroma = np.einsum("ij,jyx->iyx", YCBCR, gaps)
    means = abs(_tiles(gaps, np.add)).max(0, keepdims=True) / TILE**2
    blurred = abs(smooth(luma)), abs(smooth(np.array(chroma), 3)).max(0)
    return np.array([abs(gaps).max(0), *blurred, _pixels(means, gaps)[0]])


def _tiles(values: Floats, combine: np.ufunc = np.maximum) -> Floats:
    count, height, width = values.shape
    values = np.pad(values, ((0, 0), (0, -height % TILE), (0, -width % TILE)))
    rows = combine.reduce(values.reshape(count, -1, TILE, values.shape[2]), 2)
    tiles: Floats = combine.reduce([rows[..., start::TILE] for start in range(TILE)])
    return tiles


def _pixels(tiles: Floats, like: Floats) -> Floats:
    return tiles.repeat(TILE, 2).repeat(TILE, 1)[:, : like.shape[1], : like.shape[2]]


def _around(tiles: Floats) -> Floats:
    """The largest of each tile and its neighbours."""
    tiles = np.pad(tiles, ((0, 0), (1, 1), (1, 1)), "edge")
    rows = np.maximum.reduce([tiles[:, :-2], tiles[:, 1:-1], tiles[:, 2:]])
    around: Floats = np.maximum.reduce([rows[..., :-2], rows[..., 1:-1], rows[..., 2:]])
    return around


def _typical(values: Floats, limit: ArrayLike, share: float = 0.5) -> Floats:
    return _column(np.minimum(np.quantile(values, share, 1) if values.size else np.zeros(len(values)), limit))


def _column(figures: ArrayLike) -> Floats:
    return np.asarray(figures, np.float32)[:, None, None]
