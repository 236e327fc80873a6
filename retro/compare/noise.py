"""Telling true differences from what scaling and saving leave behind."""

import numpy as np
from numpy.typing import ArrayLike

from retro.compare.copies import Copies
from retro.compare.measures import Measures, around, pixels, tiles
from retro.compare.pictures import Floats, Mask, planes

# Each table has a figure for each of the `Measures`. Check any change with tests/measure_compare.py.
MAX_FLOOR = (52, 7.5, 8, 12, 2)
MAX_GRAIN = (40, 6, 6, 4, 3)
MAX_SMEAR = (0.5, 0.07, 0.12, 0, 0.01)
MAX_PALETTE = (80, 9, 24, 16, 4)
MAX_LOSS = 1.5
LEAST_JPEG = (0, 0, 2, 0, 0)  # grey places tell nothing of what colours have lost
MARGINS = {
    "rounding": (8, 4.5, 5.5, 9, 3.8),
    "floor": (0.9, 0.8, 0.55, 1.1, 0.15),  # any noise at all brings odd stray pixels
    "jpeg": (4.3, 1.1, 1.5, 1, 0.5),  # what JPEG does at this very place
    "blocks": (0.05, 0.032, 0.016, 0.025, 0.003),  # and might do at any edge, if its blocks lay otherwise
    "palette": (3.3, 2.5, 0.5, 1.9, 0.7),  # the distance to the nearest colour that the shot has
    "strays": (40, 1, 1, 0, 0.2),  # a dithered pixel may take any colour near its own
    "dither": (0.3, 0.5, 0.4, 0.3, 0.7),  # and what is left if they are mixed
    "detail": (0.2, 0.15, 0.1, 0, 0.05),  # no filter is repeated exactly
    "rim": (5, 2, 2, 1, 1.25),  # JPEG rings at the window's border too
    "grain": (2, 1.7, 2.2, 1.4, 0.7),  # noise in flat areas, as from dithering
    "smear": (1.4, 1.8, 2, 0, 1.5),  # edges that the fitted filter does not quite explain
}
BUSY = 24  # the contrast of a tile with something in it
RINGING = 12
ALL_WRONG = 0.85  # if the typical error is this much of the contrast, it tells nothing of the noise
FAULT_TILES = 30  # a short word and its neighbours
LEAST_KEPT = 0.4
RIM = 2  # where the window's border may pass for the drawing, at half size
LEAST_SHOWN = 0.3  # of the drawing's strength


def beyond_noise(copies: Copies) -> tuple[Mask, float]:
    """Where the shot is further from what it should be than noise can explain, and by what factor at most."""
    errors, sources = _errors_and_sources(copies)
    allowed = np.sum(
        np.broadcast_arrays(*(_column(MARGINS[name]) * sources[name] for name in MARGINS)), 0, "f"
    )
    excess = float((tiles(errors) / allowed).max())
    return np.logical_or.reduce(errors > pixels(allowed, errors)) if excess > 1 else _absent(copies), excess


def _errors_and_sources(copies: Copies) -> tuple[Floats, dict[str, Floats]]:
    """How much noise there is comes from the typical tile, which a true difference is not, within limits."""
    is_jpeg, is_indexed = bool(copies.shot.jpeg), copies.shot.indexed
    measures = Measures(planes(copies.expected))
    contrast = measures.contrasts()
    busy = contrast[0] > BUSY
    errors = measures.of(planes(copies.seen))
    found = around(tiles(errors))
    jpeg, palette, dither = (
        0 * found if image == copies.expected else around(tiles(measures.of(planes(image))))
        for image in (copies.after_loss, copies.in_palette, copies.dithered)
    )
    telling = (jpeg[0] > RINGING) & (jpeg >= _column(LEAST_JPEG))
    shares = [share[at] for share, at in zip(found / (jpeg + 1), telling, strict=True)]
    loss = np.maximum(np.concatenate([_typical(share[None], MAX_LOSS) for share in shares]), is_jpeg)
    # A clean picture in true colour lacks a colour only because the screen did.
    level = 4 * _typical(found[:, busy if busy.any() else ~busy], np.inf, 0.75)
    palette = np.minimum(palette, _column(MAX_PALETTE) * np.clip(level[0] / MAX_PALETTE[0], is_indexed, 1))
    rest = np.maximum(found - jpeg * is_jpeg - palette, 0)
    if _typical(found[:1, busy] / contrast[:1, busy], np.inf) > ALL_WRONG:
        loss, rest = np.minimum(loss, is_jpeg), 0 * rest
    return errors, {
        "rounding": _column([1]),
        "floor": np.minimum(np.inf if is_jpeg else level, _column(MAX_FLOOR)),
        "jpeg": loss * jpeg,
        "blocks": loss * contrast,
        "palette": palette,
        "strays": _column([is_indexed]),
        "dither": np.minimum(dither, _column(MAX_PALETTE)),
        "detail": measures.details(),
        "rim": np.pad(0 * found[:, 1:-1, 1:-1], ((0, 0), (1, 1), (1, 1)), constant_values=1) * loss,
        "grain": _typical(rest[:, ~busy], MAX_GRAIN),
        "smear": _typical(rest[:, busy] / np.maximum(contrast[:, busy], BUSY), MAX_SMEAR) * contrast,
    }


def _absent(copies: Copies) -> Mask:
    """All of the drawing if the shot lacks it: a faint one would be within the noise of any empty place."""
    seen, expected = (
        planes(image.reduce(2))[:, RIM:-RIM, RIM:-RIM] for image in (copies.seen, copies.expected)
    )
    ground = expected.mean((1, 2), keepdims=True, dtype=float)
    is_shown = ((expected - ground) * seen).sum() >= LEAST_SHOWN * ((expected - ground) ** 2).sum()
    if is_shown:
        return np.zeros(copies.seen.size[::-1], bool)
    drawing = abs(planes(copies.expected) - ground).max(0)
    absent: Mask = drawing > drawing.max() / 2
    return absent


def _typical(values: Floats, limit: ArrayLike, share: float = 0.5) -> Floats:
    """In a small drawing a fault may touch most tiles, so the worst are left out."""
    share *= max(1 - FAULT_TILES / max(values.shape[1], 1), LEAST_KEPT)
    return _column(np.minimum(np.quantile(values, share, 1) if values.size else np.zeros(len(values)), limit))


def _column(figures: ArrayLike) -> Floats:
    return np.asarray(figures, np.float32)[:, None, None]
