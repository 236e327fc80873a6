"""The text cursor, which a shot may show and a frame never does."""

import heapq
import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from retro.compare.frames import CELL_HEIGHT, CELL_WIDTH
from retro.compare.pictures import Floats, Window, planes
from retro.compare.regions import Region
from retro.compare.scaling import Scaling
from retro.compare.shot import Shot

# Top and bottom lines: the underlines of several cards, half and full blocks, then those of 50-row screens.
LINES = ((13, 15), (14, 16), (13, 16), (12, 16), (8, 16), (0, 16), (0, 15), (5, 7), (6, 8))
LIFT = 2  # an underline is so low that it may seem to be in the next row
MIDDLES = 14, 8  # of an underline and of a block
DARK_GREY = 8  # as a block it is too like a blurred letter
TINT = 32  # the cursor's colour may be nowhere else in the frame, so its drift is unknown
LARGEST = 48  # a cursor's difference, blur included
SUSPECTS = 3
GUESSES = 10
EXPLAINED = 0.5  # the share of the error around it that a cursor must account for


def drawn_in(
    frame: Image.Image, colours: Floats, shot: Shot, way: Scaling, places: list[Region]
) -> Image.Image | None:
    """The frame with the cursor that best explains one of the differences, if any does."""
    inks = np.delete(colours, np.s_[DARK_GREY : DARK_GREY + 1], 0)
    small = [place for place in places if max(place.width, place.height) <= LARGEST]
    middles = [_middle(frame, shot, way, place) for place in small[:SUSPECTS]]
    cells = [_cell(x, y) for x, y in middles]
    if not shot.has_edges:  # a box that was reckoned from a few words is far out at the screen's other end
        cells += [(round(x - CELL_WIDTH / 2), round(y - drop)) for x, y in middles[:1] for drop in MIDDLES]
    trials = (trial for cell in cells for trial in _trials(frame, inks, shot, way, *cell))
    explained, painted = max(trials, key=lambda trial: trial[0], default=(0, frame))
    return painted if explained > EXPLAINED else None


def _middle(frame: Image.Image, shot: Shot, way: Scaling, place: Region) -> tuple[float, float]:
    x, y, width, height, _ = place
    window = way.showing(frame.size, (x - 2, y - 2, x + width + 2, y + height + 2))
    weights = ((planes(shot.image.crop(window)) - planes(way.apply(frame, window))) ** 4).sum(0) + 1
    down, across = ((np.indices(weights.shape) + 0.5) * weights).sum((1, 2)) / weights.sum()
    source = way.source(frame.size, window)
    rows, columns = weights.shape
    return source.left + source.width * across / columns, source.top + source.height * down / rows


def _cell(x: float, y: float) -> tuple[int, int]:
    """The corner of the cell that holds a point."""
    return int(x // CELL_WIDTH) * CELL_WIDTH, int(max(y - LIFT, 0) // CELL_HEIGHT) * CELL_HEIGHT


def _trials(
    frame: Image.Image, inks: Floats, shot: Shot, way: Scaling, x: int, y: int
) -> Iterator[tuple[float, Image.Image]]:
    """The likeliest cursors in a cell, each with the share of the error that it explains."""
    window = way.showing(frame.size, (x - 1, y - 1, x + CELL_WIDTH + 1, y + CELL_HEIGHT + 1))
    seen = planes(shot.image.crop(window))

    def gaps(image: Image.Image) -> Floats:
        return seen - planes(shot.as_saved(way.apply(image, window), window))

    guesses = []
    for (top, bottom), width in itertools.product(LINES, (CELL_WIDTH, CELL_WIDTH - 1)):
        bar = x, y + top, x + width, y + bottom
        dark = gaps(_with_bar(frame, bar, (0, 0, 0)))
        cover = (dark - gaps(_with_bar(frame, bar, (255, 255, 255)))) / 255
        wanted = (dark * cover).sum((1, 2)) / ((cover**2).sum((1, 2)) + 1e-6)
        ink = inks[((inks - wanted) ** 2).sum(1).argmin()]
        for colour in (ink, wanted.clip(ink - TINT, ink + TINT)):
            guesses.append((((dark - cover * colour[:, None, None]) ** 2).sum(), bar, colour))
    # A filter's overshoot is cut off at white, so the guesses are only rough.
    before = (gaps(frame) ** 2).sum() + 1
    for _, bar, colour in heapq.nsmallest(GUESSES, guesses, key=lambda guess: guess[0]):
        painted = _with_bar(frame, bar, colour)
        yield 1 - float((gaps(painted) ** 2).sum() / before), painted


def _with_bar(frame: Image.Image, bar: Window, colour: ArrayLike) -> Image.Image:
    painted = frame.copy()
    painted.paste(tuple(np.clip(colour, 0, 255).round().astype(int).tolist()), bar)
    return painted
