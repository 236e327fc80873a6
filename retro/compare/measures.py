"""The ways in which one picture's distance from another is measured, at each pixel."""

import numpy as np

from retro.compare.pictures import Floats, smooth

TILE = 8
YCBCR = np.array([[0.299, 0.587, 0.114], [-0.169, -0.331, 0.5], [0.5, -0.419, -0.081]], np.float32)
SHARED = 0.7  # how far strokes that both pictures have make up for those that one lacks


class Measures:
    """Single pixels, blurred brightness, colour blurred more, the mean of a tile, and unshared strokes."""

    def __init__(self, clean: Floats) -> None:
        self._clean = clean
        self._strokes = _strokes(smooth(ycbcr(clean)[0]))

    def of(self, picture: Floats) -> Floats:
        gaps = picture - self._clean
        luma, *chroma = ycbcr(gaps)
        brightness, colour = smooth(luma), abs(smooth(np.array(chroma), 3)).max(0)
        means = pixels(abs(tiles(gaps, np.add)).max(0, keepdims=True) / TILE**2, gaps)[0]
        return np.array([abs(gaps).max(0), abs(brightness), colour, means, self._unshared(brightness)])

    def contrasts(self) -> Floats:
        """By measure and tile, what there is nearby to be smeared. Grey has no colour to smear."""
        plain, colour = (
            _range(self._clean),
            2 * _range(ycbcr(self._clean)[1:] + 128),
        )
        return np.array([plain, plain, colour, plain, plain])

    def details(self) -> Floats:
        """By measure and tile, what a blur would change nearby."""
        return around(tiles(self.of(smooth(self._clean))))

    def _unshared(self, gaps: Floats) -> Floats:
        """Ageing weakens or widens a stroke but leaves it in place, so even a dim one that is not shows."""
        extra = _strokes(gaps)
        energy = np.square(extra) - np.float32(SHARED) * (self._strokes + extra) * self._strokes
        unshared: Floats = np.sqrt(np.maximum(_local_mean(energy), 0))
        return unshared


def ycbcr(rgb: Floats) -> Floats:
    """Brightness and two colour differences, along the first axis."""
    mixed: Floats = np.einsum("ij,j...->i...", YCBCR, rgb)
    return mixed


def tiles(values: Floats, combine: np.ufunc = np.maximum) -> Floats:
    count, height, width = values.shape
    values = np.pad(values, ((0, 0), (0, -height % TILE), (0, -width % TILE)))
    rows = combine.reduce(values.reshape(count, -1, TILE, values.shape[2]), 2)
    combined: Floats = combine.reduce([rows[..., start::TILE] for start in range(TILE)])
    return combined


def around(by_tile: Floats) -> Floats:
    """The largest of each tile and its neighbours."""
    padded = np.pad(by_tile, ((0, 0), (1, 1), (1, 1)), "edge")
    rows = np.maximum.reduce([padded[:, :-2], padded[:, 1:-1], padded[:, 2:]])
    largest: Floats = np.maximum.reduce([rows[..., :-2], rows[..., 1:-1], rows[..., 2:]])
    return largest


def _range(levels: Floats) -> Floats:
    widest: Floats = (around(tiles(levels)) + around(tiles(256 - levels)) - 256).max(0)
    return widest


def pixels(by_tile: Floats, like: Floats) -> Floats:
    return by_tile.repeat(TILE, 2).repeat(TILE, 1)[:, : like.shape[1], : like.shape[2]]


def _strokes(brightness: Floats) -> Floats:
    return brightness - _local_mean(brightness)


def _local_mean(values: Floats) -> Floats:
    """Of 9 by 9 pixels, about a letter."""
    values = np.pad(values, 4, "reflect")
    for step in (1, 3):
        values = values[: -2 * step] + values[step:-step] + values[2 * step :]
        values = values[:, : -2 * step] + values[:, step:-step] + values[:, 2 * step :]
    return values / np.float32(81)
