"""How a shot's colours may have drifted from the frame's."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from retro.compare.frames import palette_of, unblended_colours
from retro.compare.pictures import Floats, least_squares, planes, smooth
from retro.machine.palette import Palette

VGA = np.frombuffer(Palette().rgb(), np.uint8).reshape(16, 3)
_HUES = np.array([[number >> bit & 1 for bit in (2, 1, 0)] for number in range(8)])
CONSOLE = np.concatenate([128 * _HUES[:7], [[192] * 3, [128] * 3], 255 * _HUES[1:]])  # the Windows console's

LEVELS = np.array([0, 85, 170, 255])
# Small enough that no colour can pass for another, since the levels are 85 apart.
MAX_SHIFTS = np.array([[24], [32], [24], [28]])
CONSOLE_SHARE = 0.25  # of them, since its own levels lie between those
GREY_TINT = 5  # at black, and more as it gets lighter
MAX_OWN_SHIFT = 10
THIN = 0.15  # how much a colour counts that is only in lines and patterns, where saving shifts it
FIT_SIZE = 160, 120


@dataclass(frozen=True)
class Drift:
    """What happened to all colours alike: the console's palette or not, then a curve for each channel."""

    console: bool = False
    shifts: Floats = field(default_factory=lambda: np.zeros((len(LEVELS), 3), np.float32))
    insists: bool = False  # on its palette, when a fit starts from it

    def of(self, palette: Floats) -> Floats:
        base = _base(palette, self.console)
        bent: Floats = base + np.einsum("cnl,lc->nc", _shares(base), self.shifts)
        return bent

    def rivals(self, palette: Floats) -> list[Floats]:
        """For each colour, how the others that a program might have used in its place would look."""
        choice = np.concatenate([palette, VGA])
        # A wrong colour bends the fit, and one that insists may be on the wrong palette too.
        drifts = [self, Drift(self.console), *[Drift(not self.console)] * self.insists]
        others = (choice[(choice != colour).any(1)] for colour in palette)
        return [np.concatenate([drift.of(each) for drift in drifts]) for each in others]


def fit(frame: Image.Image, start: Drift, now: Floats, error: Floats) -> tuple[Drift, Floats]:
    """The drift, and the frame's colours under it.

    `error` is the shot less the frame in the colours `now`, at a reduced size.
    """
    palette, (seen, weights) = palette_of(frame), _seen_colours(frame, now, error)
    fits = []
    for console in [start.console] if start.insists else [False, True]:
        base = _base(palette, console)
        shifts = [
            least_squares(shares.T, weights, gap[None], 0.01 * THIN)[:, 0]
            for shares, gap in zip(_shares(base), (seen - base).T, strict=True)
        ]
        most = MAX_SHIFTS * (CONSOLE_SHARE if console else 1)
        drift = Drift(console, np.clip(np.transpose(shifts), -most, most), start.insists)
        unexplained = weights @ ((seen - drift.of(palette)) ** 2 + 0.05 * (seen - base) ** 2).sum(1)
        fits.append((unexplained, console, drift))
    drift = min(fits)[2]
    common = drift.of(palette)
    own = np.clip(seen - common, -MAX_OWN_SHIFT, MAX_OWN_SHIFT) * (weights > 0)[:, None]
    return drift, _with_true_greys(common + own, palette)


def snapped(colours: Floats, screen: Image.Image) -> Floats:
    """An unblended screen tells its colours outright, where the fit only guesses at a rare one."""
    seen = np.array(unblended_colours(screen), np.float32)
    if not seen.size:
        return colours
    gaps = abs(colours[:, None] - seen).max(2)
    return np.where(gaps.min(1, keepdims=True) <= MAX_OWN_SHIFT, seen[gaps.argmin(1)], colours)


def reduced(image: Image.Image) -> Floats:
    return planes(image.resize(FIT_SIZE, Image.Resampling.BOX))


def spread(values: Floats) -> Floats:
    return smooth(values)[:, 1:-1, 1:-1].reshape(len(values), -1)


def covers(frame: Image.Image) -> tuple[NDArray[np.intp], Floats]:
    """The colour numbers in use, and each one's share of every reduced and spread pixel."""
    used, numbers = np.flatnonzero(frame.histogram()), Image.fromarray(np.asarray(frame))
    masks = (numbers.point([255 * (n == number) for n in range(256)]) for number in used)
    return used, spread(np.concatenate([reduced(mask) for mask in masks])) / np.float32(255)


def _with_true_greys(colours: Floats, palette: Floats) -> Floats:
    """Or a drawing that is all dark grey could drift halfway to any colour."""
    levels = colours.mean(1, keepdims=True)
    most = np.where(np.ptp(palette, axis=1, keepdims=True), np.inf, GREY_TINT + levels / 16)
    kept: Floats = colours.clip(levels - most, levels + most).astype(np.float32)
    return kept


def _seen_colours(frame: Image.Image, now: Floats, error: Floats) -> tuple[Floats, Floats]:
    """Each colour as the shot has it, by least squares, and how far that can be trusted, from 0 to 1."""
    (used, shares), gaps = covers(frame), spread(error)
    shifts = np.zeros((len(used), 3), np.float32)
    for leeway in (60, 20, 10, 6):  # true differences should not tint the fit
        trust = (1 + ((gaps - np.einsum("ic,in->cn", shifts, shares)) ** 2).sum(0) / leeway**2) ** -2
        shifts[:] = least_squares(shares, trust, gaps, 0.001)
    seen, weights = now.copy(), np.zeros(len(now), np.float32)
    seen[used] += shifts
    evidence = (shares**2 * trust).sum(1)
    flat = (shares**16 * trust).sum(1)
    weights[used] = THIN * evidence / (evidence + 5) + (1 - THIN) * flat / (flat + 5)
    return seen, weights


def _base(palette: Floats, console: bool) -> Floats:
    same = (palette[:, None] == VGA).all(2) & console
    return np.where(same.any(1, keepdims=True), CONSOLE[same.argmax(1)], palette).astype(np.float32)


def _shares(palette: Floats) -> Floats:
    """How much each level's shift moves each colour: by channel, colour and level."""
    shares: Floats = np.maximum(1 - abs(palette.T[..., None] - LEVELS) / 85, 0)
    return shares
